import type { Point } from '../core/geometry.ts';
import { canSweep, type Walls } from '../nav/sweep.ts';
import type { RuleAction } from '../rules/actions.ts';
import { inReach, isReady, whyItFails, whyNotOffered } from '../rules/attempt.ts';
import type { Thing } from '../rules/thing.ts';
import type { Character } from './character.ts';
import type { World } from './world.ts';

/** The action with which someone may try to clear a shut thing from the way, if one is on offer. */
function openingAction(world: World, opener: Thing, door: Thing): RuleAction | undefined {
  const { rules } = world.scenario;
  const action = rules.actions.get(world.kindOf(door).openWith ?? '');
  return action && whyNotOffered(rules, action, world.situationOf(opener, door)) === undefined ? action : undefined;
}

export function canOpen(world: World, opener: Thing, door: Thing): boolean {
  const action = openingAction(world, opener, door);
  return action !== undefined && whyItFails(action, world.situationOf(opener, door)) === undefined;
}

/** The cells of the shut things that someone cannot open. */
export function barredCells(world: World, opener: Thing): Point[] {
  return [...world.barriers.shut].flatMap(([door, cells]) => (canOpen(world, opener, door) ? [] : cells));
}

/** `ground`, and the shut things that someone cannot open. */
export function barredWalls(world: World, opener: Thing, ground: Walls): Walls {
  const { width } = world.scenario.level;
  const barred = new Set(barredCells(world, opener).map(({ x, y }) => y * width + x));
  return barred.size === 0 ? ground : { isSolid: (x, y) => ground.isSolid(x, y) || barred.has(y * width + x) };
}

/** Where a character believes that it cannot go. */
export function knownWalls({ stage, self, wayfinder }: Character): Walls {
  return barredWalls(stage.world, self, wayfinder.grid);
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
  const action = openingAction(world, self, door);
  const doing = world.situationOf(self, door);
  if (!action || !inReach(action, doing) || !isReady(action, doing)) return false;
  intents.push({ type: 'use', id: self.id, action: action.name, target: door.id });
  return true;
}
