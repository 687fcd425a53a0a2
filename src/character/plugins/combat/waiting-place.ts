import { boxOf, distance, gap, placeOf, type Point } from '../../../core/geometry.ts';
import { shareAlong } from '../../../core/maths.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { along, distanceToSegment, radiusOf } from './geometry.ts';
import { charactersNear } from './neighbours.ts';

/** A companion looks for a place to wait up to so many cells further off than it follows. */
export const WAITS_BEYOND = 2.5;
/** A gap narrower than this, in cells, is a doorway or a passage. */
const DOORWAY = 2.5;
/** The leader's way is where it will be within so many seconds. */
const FORESIGHT = 1;
/** What counts against a place to wait, beside each cell that it is too far from the leader. */
const COST = { step: 0.25, hurried: 4, unseen: 3 };
const AXES = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
];

/** Whether walls stand close on two opposite sides of a place. */
function isNarrow({ space, kind }: Character, place: Point): boolean {
  const probe = { ...placeOf(place), w: 0.1, h: 0.1 };
  const reach = (way: Point, length: number): number =>
    distance(probe, space.sweep(probe, { x: way.x * length, y: way.y * length }, kind.travel.mask));
  return AXES.some((way) => reach(way, DOORWAY) + reach(way, -DOORWAY) + probe.w < DOORWAY);
}

/** In a doorway, or in front of one. */
function isAtDoorway(character: Character, place: Point): boolean {
  const { self, space } = character;
  const around = AXES.flatMap((way) => [1, -1].map((side) => along(place, way, side * (0.6 + radiusOf(self)))));
  return [place, ...around].some((one) => space.lineOfSight(place, one) && isNarrow(character, one));
}

function isInWay({ self }: Character, leader: Thing, place: Point): boolean {
  const ahead = along(leader, leader.velocity, FORESIGHT);
  const room = Math.SQRT2 * (radiusOf(self) + radiusOf(leader));
  return shareAlong(leader, ahead, place) > 0 && distanceToSegment(leader, ahead, place) < room;
}

/** Of two who are not solid and stand in one place, the younger moves. */
export function isOnAnother(character: Character): boolean {
  const { self } = character;
  return charactersNear(character, 2 * radiusOf(self)).some(
    (other) => other.index < self.index && gap(self, other) < -0.1,
  );
}

export function obstructionAt(character: Character, leader: Thing, place: Point): boolean {
  return isInWay(character, leader, place) || isAtDoorway(character, place) || isOnAnother(character);
}

export function isGoodWait(character: Character, leader: Thing, place: Point, most: number): boolean {
  return distance(place, leader) <= most && !isInWay(character, leader, place);
}

/** The best place by its leader that is in nobody's way: near the leader, in its sight, and not far to go. */
export function placeToWait(
  character: Character,
  leader: Thing,
  near: number,
  from: Point = character.self,
): Point | null {
  const { self, space, filter } = character;
  const most = near + WAITS_BEYOND;
  const bodies = [leader, ...charactersNear(character, 2 * most)];
  // With its leader coming at it, the nearest place will do.
  const perStep = isInWay(character, leader, from) ? COST.hurried : COST.step;
  let best: { spot: Point; cost: number } | null = null;
  const weigh = (place: Point & { steps: number }): boolean => {
    if (place.steps > 3 * most || (best !== null && perStep * place.steps >= best.cost)) return true;
    const body = boxOf(self, place);
    if (!isGoodWait(character, leader, place, most) || bodies.some((other) => gap(body, other) <= 0.15)) return false;
    const beyond = Math.max(0, distance(place, leader) - near);
    const cost = perStep * place.steps + beyond + (space.lineOfSight(place, leader) ? 0 : COST.unseen);
    if ((best === null || cost < best.cost) && !isAtDoorway(character, place)) best = { spot: placeOf(place), cost };
    return false;
  };
  const isLeaders = (place: Point): boolean => space.cells.at(place) === space.cells.at(leader);
  space.flood(filter, from, weigh, from === self ? isLeaders : undefined);
  return (best as { spot: Point } | null)?.spot ?? null;
}
