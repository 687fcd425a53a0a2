import { distance, type Point } from '../../core/geometry.ts';
import type { Value } from '../../rules/thing.ts';
import type { Character } from '../tasks/character.ts';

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

export function beliefsOf({ memory, view, stage }: Character): Belief[] {
  return memory.save().map(({ id, kind, attributes, source, seenAt, ...place }) => ({
    id,
    kind,
    ...stage.world.scenario.frame.toGame(place),
    attributes: { ...attributes },
    source,
    age: (view.tick - seenAt) / view.hz,
  }));
}

export function inSightOf({ memory, state }: Character): string[] {
  return memory.save().flatMap(({ id, seenAt, source }) => (seenAt >= state.lookedAt && source === 'sight' ? id : []));
}

/** Lets a character start out knowing its neighbourhood. */
export function familiarise({ self, kind, memory, stage: { world } }: Character): void {
  for (const name of kind.familiar > 0 ? kind.interests : []) {
    for (const thing of world.ofKindNear(name, self, kind.familiar)) {
      if (thing !== self && distance(self, thing) <= kind.familiar && !world.isConcealed(thing, self))
        memory.see(thing, world.tick, world.scenario.hidden, 'start');
    }
  }
}
