import type { Cast } from '../../character/cast/cast.ts';
import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import type { Entity } from '../../character/cast/host/percepts.ts';
import { spawnWarnings } from '../../character/cast/start/spawn-warnings.ts';
import { USUAL } from '../../character/scenario/character-kind.ts';
import { levelOf } from '../../character/scenario/level-of.ts';
import type { WordUse } from '../../character/tasks/word-use.ts';
import { formatProblem, type Problem } from '../../core/errors.ts';
import { Cursor, isMap, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { inherit } from '../../rules/inherit.ts';
import { offsetOfName } from '../../rules/syntax.ts';
import type { FunctionWord, Vocabulary } from '../../rules/terms.ts';
import type { Situation } from '../../rules/thing.ts';
import { namesKind, verdictVocabulary } from '../../rules/verdict-vocabulary.ts';
import { unsuppliedRecipes } from './recipe-warnings.ts';

/** A scenario that loads. */
export interface Reviewed {
  definition: ScenarioDefinition;
  uses: readonly WordUse[];
  /** At tick 0. Null when there is no level. */
  cast: Cast | null;
  at: Cursor;
}

type Kinds = NonNullable<ScenarioDefinition['kinds']>;

const unheard = (): Cursor => new Cursor(sourceFromData(null));

/** What loads and runs, but is unlikely to do what its author meant. */
export function scenarioWarnings(reviewed: Reviewed): Problem[] {
  const { definition, uses, cast, at } = reviewed;
  const kinds = inherit(definition.kinds ?? {}, unheard());
  const things = cast?.entities() ?? [];
  const warnings = [
    ...(cast ? [...firstOfSeveral(cast, things, at), ...spawnWarnings(cast.runtime)] : []),
    ...(cast ? lettersInOtherCase(definition, cast, at) : []),
    ...(cast ? unsuppliedRecipes(definition, cast.scenario.rules, things, at) : []),
    ...[...(cast?.runtime.systems.values() ?? [])].flatMap((system) => system.warnings?.() ?? []),
    ...uses.flatMap((use) => [...patrolWithNoRoute(use, definition, kinds, things), ...cappedSpeed(use, kinds)]),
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

function patrolWithNoRoute(
  { kind, word, given, at }: WordUse,
  definition: ScenarioDefinition,
  kinds: Kinds,
  things: readonly Entity[],
): Problem[] {
  if (word !== 'patrol' || !/^\s*(self\.)?route\s*$/.test(String(given.get('route')?.value ?? 'route'))) return [];
  const effects = Object.values(definition.actions ?? {}).flatMap((action) => Object.keys(action.effects ?? {}));
  if (effects.some((name) => /(^|\.)route$/.test(name))) return [];
  const own = things.filter((thing) => thing.kind === kind);
  const lacking = own.filter(({ attributes: { route } }) => !Array.isArray(route) || route.length === 0);
  if (own.length > 0 ? lacking.length === 0 : mayGetRoute(kind, definition, kinds)) return [];
  const who =
    lacking.length === own.length
      ? `kind "${kind}" has`
      : `${lacking[0].id}${lacking.length > 1 ? ` and ${lacking.length - 1} more of its kind have` : ' has'}`;
  const mend = `Give one in the level's "spawn", or write "place: { ${kind}: { route: { points: 3 } } }".`;
  return [
    { ...at.position(at.path.at(-1) === word ? 'key' : 0), message: `${who} no route, so "patrol" fails. ${mend}` },
  ];
}

/** For a kind that the level lacks. One that others are sorts of may be there only to lend them its brain. */
function mayGetRoute(kind: string, definition: ScenarioDefinition, kinds: Kinds): boolean {
  const sources = [...Object.values(levelOf(definition).spawn ?? {}), ...Object.values(definition.things ?? {})];
  return (
    kinds[kind]?.attributes?.route !== undefined ||
    definition.place?.[kind]?.route !== undefined ||
    sources.some((one) => isMap(one) && one.kind === kind && 'route' in one) ||
    Object.values(kinds).some((other) => other?.is === kind)
  );
}

const NO_NAMES: Vocabulary<null> = { names: [], members: new Map(), functions: new Map(), name: () => undefined };

/** NaN for an expression whose value depends on the game. */
function constantOf(written: unknown): number {
  const at = unheard();
  const evaluate = compileExpression<null, number>(written, 'number', NO_NAMES, at);
  return at.hasProblems ? NaN : evaluate(null);
}

function cappedSpeed({ kind, word, given }: WordUse, kinds: Kinds): Problem[] {
  const speed = given.get('speed');
  // The top speed of a body seen from the side is its physics'.
  if (!speed || kinds[kind]?.physics !== undefined) return [];
  const [asked, top] = [constantOf(speed.value), constantOf(kinds[kind]?.speed ?? USUAL.speed)];
  if (!(asked > top)) return [];
  const message = `"${word}" asks for speed ${asked}, but kind "${kind}" goes no faster than ${top}. Raise the kind's "speed".`;
  return [{ ...speed.at.position(), message }];
}
