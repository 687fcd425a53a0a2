import { stringify } from 'yaml';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { outlineOf } from '../../character/game/outline.ts';
import type { GameCode } from '../../character/game/own-words.ts';
import type { Plugin } from '../../character/plugins/plugin.ts';
import type { ReadFile } from '../../core/files.ts';
import { hash } from '../../core/hash.ts';
import type { Level } from '../../level/level.ts';
import { type StoredLevel, storeLevel } from '../../level/stored-level.ts';
import type { ScenarioOptions } from '../../sim/load/examine-scenario.ts';
import { loadScenario } from '../../sim/load/load-scenario.ts';
import { origins } from '../../sim/load/origin.ts';
import { arcadeRecipes, type arcadeStep } from '../phaser/arcade-step.ts';
import type { Hello, Sources } from './protocol.ts';

/** What `loadScenario` calls data that was given no name. */
const UNNAMED = 'scenario';

/** What a game gave `loadScenario` beside its texts and code. */
export interface Settings {
  name: string;
  language?: string;
  /** Its own values and brains, as they are in the compiled definition, where code is a made-up word's name. */
  set: Record<string, unknown>;
}

/** What stays the same through every edit of a game's rules, as data. */
export interface Setup extends Settings {
  level: StoredLevel;
  /** The outline of its words. */
  words: unknown;
  plugins: string[];
  /** How each step function was made. Null for one that the game wrote. */
  physics: Record<string, Parameters<typeof arcadeStep> | null>;
}

function valueAt(data: unknown, key: string): unknown {
  return (data as Record<string, unknown> | null | undefined)?.[key];
}

function settingsOf({ name, definition }: Scenario): Settings {
  const { replaced = [] } = origins.get(definition) ?? {};
  const set = Object.fromEntries(replaced.map((path) => [path, path.split('.').reduce(valueAt, definition)]));
  return { name, language: definition.language, set };
}

export function setupOf(scenario: Scenario): Setup {
  const { level, gameWords, gamePlugins } = scenario;
  const steps = Object.entries(gameWords.physics ?? {});
  return {
    ...settingsOf(scenario),
    level: storeLevel(level),
    words: outlineOf(gameWords),
    plugins: gamePlugins.map(({ name }) => name),
    physics: Object.fromEntries(steps.map(([name, step]) => [name, arcadeRecipes.get(step) ?? null])),
  };
}

/** Data as it was written, with each closure or tree as the name that it has in the compiled definition. */
function withoutCode(written: unknown, compiled: unknown): unknown {
  if (typeof written !== 'object' && typeof written !== 'function') return written;
  if (typeof compiled === 'string') return compiled;
  if (typeof written === 'function' || written === null) return null;
  if (Array.isArray(written)) return written.map((item, index) => withoutCode(item, valueAt(compiled, `${index}`)));
  return Object.fromEntries(
    Object.entries(written).map(([key, part]) => [key, withoutCode(part, valueAt(compiled, key))]),
  );
}

/** A scenario that was given as data is written out as a file. With no name of its own, it is named by what it says. */
export function sourcesOf({ name, definition }: Scenario): Pick<Hello, 'sources' | 'naming'> {
  const { written = definition, files: bytes = [] } = origins.get(definition) ?? {};
  const files = Object.fromEntries([...bytes].map(([path, own]) => [path, new TextDecoder().decode(own)]));
  if (typeof written === 'string') return { sources: { main: written, files }, naming: 'file' };
  const text = stringify(withoutCode(written, definition), { aliasDuplicateObjects: false });
  const stem = name === UNNAMED ? `${name}-${hash(text).slice(0, 6)}` : name.replace(/[^\p{L}\p{N}_-]+/gu, '-');
  const main = `${stem}-in-game.yaml`;
  files[main] = text;
  return { sources: { main, files }, naming: 'data' };
}

export interface Parts extends Settings, Pick<ScenarioOptions, 'load3d'> {
  level: Level;
  words: GameCode;
  plugins: readonly Plugin[];
}

export function partsOf(scenario: Scenario): Parts {
  return { ...settingsOf(scenario), level: scenario.level, words: scenario.gameWords, plugins: scenario.gamePlugins };
}

/** Compiles some texts on a game's level. Links between platforms are taken from `older` where they still fit. */
export async function compileSources({ main, files }: Sources, parts: Parts, older?: Scenario): Promise<Scenario> {
  const read: ReadFile = (path) => {
    if (!Object.hasOwn(files, path)) throw new Error('there is no such file.');
    return new TextEncoder().encode(files[path]);
  };
  const scenario = await loadScenario(main, { ...parts, read });
  for (const [kind, bake] of Object.entries(older?.bake() ?? {})) {
    try {
      scenario.useBake({ [kind]: bake });
    } catch {
      // Its size or its physics was edited, so it is baked again.
    }
  }
  return scenario;
}
