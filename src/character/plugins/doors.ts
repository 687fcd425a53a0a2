import type { Point } from '../../core/geometry.ts';
import { canSweep } from '../../nav/sweep.ts';
import { inReach, isReady, whyItFails, whyNotOffered } from '../../rules/attempt.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Character } from '../tasks/character.ts';
import type { World } from '../world/world.ts';

/** Whether someone may try the action that clears a shut thing from the way. */
function mayTry(world: World, opener: Thing, door: Thing): boolean {
  const action = world.openingAction(door);
  return (
    action !== undefined && whyNotOffered(world.scenario.rules, action, world.situationOf(opener, door)) === undefined
  );
}

export function canOpen(world: World, opener: Thing, door: Thing): boolean {
  const action = world.openingAction(door);
  return (
    action !== undefined &&
    mayTry(world, opener, door) &&
    whyItFails(action, world.situationOf(opener, door)) === undefined
  );
}

/** The shut thing that a character would run into on its way to a point. */
export function doorAhead({ stage, self }: Character, to: Point): Thing | undefined {
  const { barriers } = stage.world;
  let door: Thing | undefined;
  if (barriers.shut.size > 0) canSweep({ isSolid: (x, y) => (door = barriers.shutAt(x, y)) !== undefined }, self, to);
  return door;
}

/** Asks to open a door, and says whether it asked: the door must be in reach, and the action on offer. */
export function tryDoor({ stage: { world }, self, intents }: Character, door: Thing): boolean {
  const action = world.openingAction(door);
  const doing = world.situationOf(self, door);
  if (!action || !mayTry(world, self, door) || !inReach(action, doing) || !isReady(action, doing)) return false;
  intents.push({ type: 'use', id: self.id, action: action.name, target: door.id });
  return true;
}
