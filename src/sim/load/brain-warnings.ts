import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import type { Entity } from '../../character/cast/host/percepts.ts';
import { USUAL } from '../../character/scenario/character-kind.ts';
import { levelOf } from '../../character/scenario/level-of.ts';
import type { WordUse } from '../../character/tasks/word-use.ts';
import type { Problem } from '../../core/errors.ts';
import { Cursor, isMap, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { inherit } from '../../rules/inherit.ts';
import type { Vocabulary } from '../../rules/terms.ts';

type Kinds = NonNullable<ScenarioDefinition['kinds']>;

/** A cursor whose problems nobody reads. */
export const unheard = (): Cursor => new Cursor(sourceFromData(null));

/** Words in brains that are unlikely to do what their author meant. `things` are those of tick 0. */
export function brainWarnings(
  definition: ScenarioDefinition,
  uses: readonly WordUse[],
  things: readonly Entity[],
): Problem[] {
  const kinds = inherit(definition.kinds ?? {}, unheard());
  return uses.flatMap((use) => [
    ...patrolWithNoRoute(use, definition, kinds, things),
    ...cappedSpeed(use, kinds),
    ...stopOutOfReach(use, definition),
  ]);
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

/** A `goTo` that ends further from a thing than the next step's action on it reaches. */
function stopOutOfReach({ word, given, at }: WordUse, definition: ScenarioDefinition): Problem[] {
  const [list, index] = at.path.slice(-3);
  const within = given.get('within');
  if (word !== 'goTo' || !within || (list !== 'steps' && list !== 'seq')) return [];
  const next = [...at.path.slice(0, -2), Number(index) + 1].reduce<unknown>(
    (data, key) => (data as Record<string, unknown> | null | undefined)?.[key],
    definition,
  );
  return Object.entries(isMap(next) ? next : {}).flatMap(([action, written]) => {
    const [gap, reach] = [constantOf(within.value), constantOf(definition.actions?.[action]?.reach)];
    if (!(gap > reach) || (isMap(written) ? written.target : written) !== given.get('to')?.value) return [];
    const message = `"goTo" stops ${gap} away, but the reach of "${action}" is ${reach}. Lower "within".`;
    return { ...within.at.position(), message };
  });
}
