import type { Point } from '../../core/geometry.ts';
import type { Status } from '../../decide/tree.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Sight } from '../../sense/sight.ts';
import type { MoveOptions } from '../locomotion/locomotion.ts';
import { clearGoal } from '../locomotion/step-aside.ts';
import { capSpeed } from '../scenario/character-kind.ts';
import type { Obstacle } from '../space/query-filter.ts';
import type { Row } from '../world/row.ts';
import type { Character } from './character.ts';
import { claimsOf } from './reservations.ts';

/** One who is this near to its standing place, in cells, is there. */
const AT_SLOT = 0.05;

/**
 * One tick of going to a goal, which may move. It succeeds on arrival, and fails with the reason when there is no way.
 * One who has claimed a slot of the goal goes to where that says to stand.
 */
export function moveTo(character: Character, goal: Point | Thing, options: MoveOptions = {}): Status {
  const { locomotion, self } = character;
  const place = 'id' in goal ? claimsOf(character.runtime).standingPlace(self.id, goal) : null;
  if (place) return takeSlot(character, goal, place, options);
  const status = locomotion.request(self, goal, options);
  return status === 'arrived'
    ? 'success'
    : status === 'failed'
      ? character.fail(locomotion.trouble(self, goal))
      : 'running';
}

/** One who idles on the place is asked to step off it. */
function takeSlot(character: Character, thing: Point, place: Point, { speed, costMultiplier }: MoveOptions): Status {
  const { locomotion, runtime, self } = character;
  const status = moveTo(character, place, { speed, within: AT_SLOT, costMultiplier });
  const { movers } = runtime.ground;
  if (status !== 'success' || locomotion !== runtime.ground || movers.moves.blocker[self.index] === null) return status;
  character.stayAwake();
  return clearGoal(movers, self.index, thing) || !movers.isInPlace(movers.moves.blocker[self.index] as Obstacle)
    ? 'running'
    : status;
}

/** A speed in cells a second, as its kind's own caps it. With none, its top speed. */
export function paceOf({ self, locomotion }: Character, speed?: number): number {
  return capSpeed(locomotion.topSpeedOf(self), speed);
}

/** Its cone of sight on this tick. */
export function sightOf({ self, runtime }: Character): Sight {
  return runtime.perception.sightOf(self.index);
}

/** Turns a character to face a place. */
export function turnTo(character: Character, { x, y }: Point): void {
  const { self, runtime } = character;
  const { table } = runtime.world;
  character.stayAwake();
  table.face(self.index, x - table.x[self.index], y - table.y[self.index]);
}

/** Whether a character's whole body can move to a place in a straight line. */
export function canGoStraight(character: Character, to: Point | null): to is Point {
  const { self, space, kind, locomotion } = character;
  return to !== null && (locomotion.canGoStraight?.(self, to) ?? space.isClear(self, to, kind.travel.mask));
}

/** Whether the tick's budget has room for it to search. If not, it should ask again on the next tick. */
export function maySearch(character: Character): boolean {
  character.stayAwake();
  return character.space.budget.allows(character.self.id);
}

/** Whether a body keeps still by choice, rather than for want of room. */
export function isStanding({ runtime }: Character, body: Row): boolean {
  return runtime.ground.movers.isStanding(body.index);
}

/** In 3D, a place with no height is given that of the floor nearest to another's. Any other is left as it is. */
export function onFloor({ space, self }: Character, place: Point, near: Point = self): Point {
  const { x, y, z } = place;
  return space.hasHeight && z === undefined ? { x, y, z: space.floorAt(x, y, near.z ?? 0) } : place;
}
