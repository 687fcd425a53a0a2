import { distance, type Point } from '../../../core/geometry.ts';
import type { Thing, Value } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { asGiven } from './numeric-ids.ts';
import { type AnyPercept, boxFrom, checkedAttributes, inGameUnits } from './percepts.ts';

/** What a character takes a thing to be like, in the game's units. It may be wrong. */
export interface Belief extends Point {
  id: string;
  kind: string;
  /** Those that it does not know are left out. */
  attributes: Record<string, Value>;
  /** `sight`, `start`, or whoever told it. */
  source: string;
  /** In seconds. */
  age: number;
}

export function beliefsOf({ view, runtime }: Character): Belief[] {
  const { frame } = runtime.world;
  return view.memory.save().map((sighting) => ({
    id: asGiven(runtime, sighting.id),
    kind: sighting.kind,
    ...frame.toGame(sighting),
    attributes: inGameUnits(frame, sighting.attributes),
    source: sighting.source,
    age: (view.tick - sighting.seenAt) / view.hz,
  }));
}

export function inSightOf({ view, lookedAt, runtime }: Character): string[] {
  if (lookedAt < 0) return [];
  return view.memory
    .save()
    .flatMap(({ id, seenAt, source }) => (seenAt >= lookedAt && source === 'sight' ? asGiven(runtime, id) : []));
}

/** Makes a character believe a percept of a thing. What that leaves out is as in `thing`. */
export function tell(
  { memory, runtime: { world } }: Character,
  thing: Thing,
  percept: AnyPercept,
  source: string,
): void {
  const { scenario, tick } = world;
  const [box, attributes] = [boxFrom(scenario, percept, thing), checkedAttributes(scenario, percept.attributes ?? {})];
  memory.see({ ...thing, ...box }, tick, scenario.hidden, source);
  Object.assign(memory.recall(thing.id)?.attributes ?? {}, attributes);
}

/** Lets a character start out knowing its neighbourhood. */
export function familiarise({ self, kind, memory, runtime: { world } }: Character): void {
  if (kind.familiar === 0) return;
  const index = world.table.index();
  for (let slot = index.near(self.x, self.y, kind.familiar); slot-- > 0;) {
    const thing = world.rows[index.found[slot]];
    const isMinded = world.isOfInterest(kind, thing);
    if (isMinded && thing !== self && distance(self, thing) <= kind.familiar && !world.isConcealed(thing, self))
      memory.see(thing, world.tick, world.scenario.hidden, 'start');
  }
}
