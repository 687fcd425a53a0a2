import { inputError } from '../core/errors.ts';
import { listNames, nearestName, suggest } from '../core/suggest.ts';
import { isMap } from '../rules/cursor.ts';
import { faultOfRules, type GameRules } from './game-rules.ts';
import type { ScenarioOptions } from './load/examine-scenario.ts';

/** What the tools take from a game's module. */
export interface GameModule extends Pick<ScenarioOptions, 'words' | 'plugins' | 'brains'> {
  rules?: GameRules<object>;
}

const EXPORTS = ['words', 'plugins', 'brains', 'rules'] as const;
const SECTIONS = ['conditions', 'values', 'actions', 'physics'];

function faultOf({ words = {}, plugins = [], brains = {}, rules = {} }: Record<string, unknown>): string | undefined {
  if (!isMap(words)) return `"words" must be an object with any of ${listNames(SECTIONS)}.`;
  for (const [name, section] of Object.entries(words)) {
    if (SECTIONS.includes(name)) {
      if (section !== undefined && !isMap(section)) return `"words.${name}" must be an object of words, by name.`;
    } else if (nearestName(name, SECTIONS) || !SECTIONS.some((known) => known in words))
      return `"${name}" is not a section of "words". ${suggest(name, SECTIONS)}`;
  }
  if (!Array.isArray(plugins)) return '"plugins" must be a list.';
  if (!isMap(brains)) return '"brains" must be an object of trees, by kind.';
  return faultOfRules(rules);
}

/**
 * Picks what the tools know from a module's exports, or from its default export, which may also be the words alone.
 * Throws an InputError that names `file` when there is nothing, or something of the wrong shape.
 */
export function readGameModule(exports: object, file: string): GameModule {
  const named = exports as Record<string, unknown>;
  const outer = isMap(named.default) ? named.default : {};
  // CommonJS that was compiled from a module has its default export one level down.
  const usual = isMap(outer.default) ? outer.default : outer;
  const asWords = SECTIONS.some((name) => name in usual) && !('words' in usual) ? { words: usual } : usual;
  const found = EXPORTS.map((name) => [name, named[name] ?? (asWords as typeof usual)[name]] as const);
  const game = Object.fromEntries(found.filter(([, value]) => value !== undefined));
  if (Object.keys(game).length === 0) {
    const names = Object.keys({ ...named, ...usual }).filter((name) => name !== 'default');
    const slip = names.find((name) => nearestName(name, EXPORTS));
    const hint = slip
      ? `Is "${slip}" meant to be "${nearestName(slip, EXPORTS)}"?`
      : 'Write "export const words = { … }".';
    throw inputError(file, `the game's module exports none of ${listNames(EXPORTS)}. ${hint}`);
  }
  const fault = faultOf(game);
  if (fault !== undefined) throw inputError(file, fault);
  return game;
}
