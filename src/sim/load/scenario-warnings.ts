import type { Cast } from '../../character/cast/cast.ts';
import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import type { Entity } from '../../character/cast/host/percepts.ts';
import { spawnWarnings } from '../../character/cast/start/spawn-warnings.ts';
import { levelOf } from '../../character/scenario/level-of.ts';
import type { WordUse } from '../../character/tasks/word-use.ts';
import { formatProblem, type Problem } from '../../core/errors.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { inherit } from '../../rules/inherit.ts';
import { offsetOfName } from '../../rules/syntax.ts';
import type { FunctionWord, Vocabulary } from '../../rules/terms.ts';
import type { Situation } from '../../rules/thing.ts';
import { namesKind, verdictVocabulary } from '../../rules/verdict-vocabulary.ts';
import { brainWarnings, unheard } from './brain-warnings.ts';
import { unsuppliedRecipes } from './recipe-warnings.ts';

/** A scenario that loads. */
export interface Reviewed {
  definition: ScenarioDefinition;
  uses: readonly WordUse[];
  /** At tick 0. Null when there is no level. */
  cast: Cast | null;
  at: Cursor;
}

/** What loads and runs, but is unlikely to do what its author meant. */
export function scenarioWarnings(reviewed: Reviewed): Problem[] {
  const { definition, uses, cast, at } = reviewed;
  const things = cast?.entities() ?? [];
  const warnings = [
    ...(cast ? [...firstOfSeveral(cast, things, at), ...spawnWarnings(cast.runtime)] : []),
    ...(cast ? lettersInOtherCase(definition, cast, at) : []),
    ...(cast ? unsuppliedRecipes(definition, cast.scenario.rules, things, at) : []),
    ...[...(cast?.runtime.systems.values() ?? [])].flatMap((system) => system.warnings?.() ?? []),
    ...(cast ? idleMotives(cast, things, at) : []),
    ...brainWarnings(definition, uses, things),
  ];
  return [...new Map(warnings.map((one) => [formatProblem(one), one])).values()];
}

/** Spawn rules for a letter that a text level has only in the other case, which then spawns nothing. */
function lettersInOtherCase(definition: ScenarioDefinition, { scenario }: Cast, at: Cursor): Problem[] {
  const { spawn = {} } = levelOf(definition);
  const spawned = new Set(scenario.spawns.map(({ source }) => source));
  const { objects } = scenario.level;
  return Object.keys(spawn).flatMap((letter) => {
    if (letter.length > 1 || spawn[letter] === null || objects.some(({ type }) => type === letter)) return [];
    const meant = objects.find(
      ({ type, source }) => type.toLowerCase() === letter.toLowerCase() && !spawned.has(source),
    );
    const message = `the level has no "${letter}". Did you mean "${meant?.type}"?`;
    return meant ? [{ ...at.at('level', 'spawn', letter).position('key'), message }] : [];
  });
}

/** Kinds in the level whose needs no word acts on. */
function idleMotives({ runtime, scenario }: Cast, things: readonly Entity[], at: Cursor): Problem[] {
  const kinds = inherit(scenario.definition.kinds ?? {}, unheard());
  return [...new Set(things.map(({ kind }) => kind))]
    .filter((kind) => Object.keys(kinds[kind]?.motives ?? {}).length > 0)
    .filter((kind) => runtime.brains.kinds.get(kind)?.uses.has('satisfy') === false)
    .map((kind) => ({
      ...at.at('kinds', kind).position('key'),
      message: `kind "${kind}" has motives, but nothing acts on them. Put the word "satisfy" in its brain.`,
    }));
}

/** A kind's name in `won`, `lost` or `expect` that stands for only the first of several. */
function firstOfSeveral({ scenario: { definition, rules } }: Cast, things: readonly Entity[], at: Cursor): Problem[] {
  const { declared } = rules;
  const made = [
    ...[...rules.actions.values()].flatMap(({ makes }) => makes?.kind ?? []),
    ...declared.kinds.filter((kind) => definition.kinds?.[kind]?.missile),
  ];
  const canBeSeveral = (sort: string): boolean =>
    made.some((kind) => declared.isA(kind, sort)) || things.filter(({ kind }) => declared.isA(kind, sort)).length > 1;
  const verdicts = [
    ...(['won', 'lost'] as const).map((key) => [definition[key], at.at(key)] as const),
    ...(definition.expect ?? []).flatMap((one, index) =>
      (['always', 'never', 'that'] as const).map((key) => [one[key], at.at('expect', index, key)] as const),
    ),
  ];
  const vocabulary = verdictVocabulary(declared);
  return verdicts.flatMap(([text = false, textAt]) =>
    namesReadAsOne(String(text), vocabulary)
      .filter((name) => namesKind(declared, name) && canBeSeveral(name))
      .map((name) => ({
        ...textAt.position(offsetOfName(String(text), name)),
        message: `there can be several of kind "${name}", and outside touches(…) the name means only the first. Write some(${name}, …) or every(${name}, …), in which "it" is each of them.`,
      })),
  );
}

function namesReadAsOne(text: string, vocabulary: Vocabulary<Situation>): string[] {
  const names: string[] = [];
  // The first exists whenever any does.
  const exists = { ...(vocabulary.functions.get('exists') as FunctionWord<Situation>), takesAll: true };
  const listening: Vocabulary<Situation> = {
    ...vocabulary,
    functions: new Map([...vocabulary.functions, ['exists', exists]]),
    name: (name) => (names.push(name), vocabulary.name(name)),
  };
  compileExpression(text, 'boolean', listening, unheard());
  return names;
}
