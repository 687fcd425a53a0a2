import { boxOf, distance, gap, placeOf, type Point } from '../../../core/geometry.ts';
import { clamp, direction } from '../../../core/maths.ts';
import type { Character } from '../../tasks/character.ts';
import { moveTo, turnTo } from '../../tasks/moving.ts';
import { along, towards } from './geometry.ts';
import { charactersNear } from './neighbours.ts';
import { elbowRoom, type Ring } from './rings.ts';
import { combatOf } from './system.ts';

/** Further outside its circle than so many cells, it takes a route there. */
export const FAR = 2;
/** A ring turns round no more often than this, in seconds. */
const TURN_SECONDS = 1;
/** How far ahead it looks for a wall, in cells. */
const FEELER = 0.5;
/** The same from the middle of one who goes from cell to cell, and so cannot graze a wall. */
const CELL_FEELER = 0.7;
/** Its speed towards the circle, for each cell that it is off. */
const PULL = 3;
/** In company it keeps some speed in hand, to close a gap. */
const CRUISE = 0.7;

/** One who has got no further than so many cells in so many seconds walks to a stretch of the circle that is open. */
export const STUCK = { cells: 0.6, seconds: 1.5 };
const BEARINGS = Array.from({ length: 24 }, (_, index) => direction(15 * index));

/** However fast it is, it goes round by no more than this in a second. */
const MOST_RADIANS = 4;

/** It stands anywhere that is clear of the circles, and no further out than its crowd needs. */
export function standBy(
  character: Character,
  ring: Ring,
  target: Point,
  { radius, top, away }: Record<'radius' | 'top' | 'away', number>,
): 'running' {
  const { self, locomotion } = character;
  const step = elbowRoom(self);
  const furthest = Math.sqrt(radius * radius + (ring.berths.size * step * step) / Math.PI);
  const isOnItsWay = locomotion.status(self) === 'moving';
  if (away > furthest + (isOnItsWay ? 0 : FAR)) return approach(character, target, furthest, top);
  if (away < radius - (isOnItsWay ? 0 : step / 2)) {
    const out = towards(target, self, self.facing);
    locomotion.steer(self, { x: out.x * top * CRUISE, y: out.y * top * CRUISE }, 'smooth');
    combatOf(character).strafe(character, target);
  } else turnTo(character, target);
  return 'running';
}

/** The nearest place on the circle, or a smaller one, from which it can go on round, best the way that the ring goes. */
export function openStretch(character: Character, centre: Point, radius: number, way: number): Point | null {
  const { self, space, kind, locomotion } = character;
  const others = charactersNear(character, 2 * radius + FAR);
  const out = towards(centre, self, self.facing);
  for (const own of [radius, Math.max(0.6 * radius, radius - 0.9 * FAR)]) {
    const open = BEARINGS.flatMap((bearing) => {
      const body = { ...along(centre, bearing, own), w: self.w, h: self.h };
      const ahead = along(body, { x: -bearing.y, y: bearing.x }, 2 * FEELER * way);
      const isFree = distance(self, body) > 2 * STUCK.cells && others.every((other) => gap(body, other) > 0);
      const isOnwards = (out.x * bearing.y - out.y * bearing.x) * way > 0;
      const isOpen = isFree && space.isClear(body, ahead, kind.travel.mask) && space.lineOfSight(body, centre);
      return isOpen ? [{ ...placeOf(body), cost: distance(self, body) * (isOnwards ? 1 : 2) }] : [];
    });
    const found = open.sort((a, b) => a.cost - b.cost).find((one) => locomotion.canReach(self, one));
    if (found) return placeOf(found);
  }
  return null;
}

export function approach(character: Character, target: Point, within: number, speed: number): 'running' {
  if (moveTo(character, target, { within, speed, nearest: true }) !== 'running') turnTo(character, target);
  return 'running';
}

/** One tick of going round, as far from the centre as it should be. */
export function circle(
  character: Character,
  ring: Ring,
  centre: Point,
  { radius, top, room }: Record<'radius' | 'top' | 'room', number>,
): void {
  const { self, space, kind, view, locomotion, runtime } = character;
  const here = boxOf(self);
  const out = towards(centre, here, self.facing);
  const clockwise = { x: -out.y, y: out.x };
  const off = radius - distance(here, centre);

  const isOpen = (way: Point, length: number): boolean =>
    space.isClear(here, along(here, way, length), kind.travel.mask);
  const middle = boxOf({ x: 0, y: 0, w: 0, h: 0 }, here);
  const canGoOn = (way: number): boolean =>
    locomotion.isFromAbove && locomotion !== runtime.ground
      ? space.isClear(middle, along(middle, clockwise, way * CELL_FEELER), kind.travel.mask)
      : isOpen(clockwise, way * FEELER);
  const cruise = ring.berths.size > 1 ? CRUISE : 1;
  const fastest = Math.min(top, radius * Math.min(MOST_RADIANS, view.hz / 4));
  let round = fastest * ring.way * clamp(cruise + ring.way * room, 0, 1);
  if (round !== 0 && !canGoOn(Math.sign(round))) {
    round = 0;
    const mayTurn = ring.turnedAt === null || view.tick - ring.turnedAt >= TURN_SECONDS * view.hz;
    if (mayTurn) Object.assign(ring, { way: -ring.way, turnedAt: view.tick });
  }
  // A step along the tangent leads outwards, by this much a second.
  const drift = (round * round) / (2 * radius * view.hz);
  const pull = clamp(off * Math.min(PULL, view.hz) - drift, -top, top);
  const radial = Math.abs(off) < 0.02 || isOpen(out, pull / view.hz) ? pull : 0;
  const velocity = { x: out.x * radial + clockwise.x * round, y: out.y * radial + clockwise.y * round };
  const share = Math.min(1, top / (distance(velocity, { x: 0, y: 0 }) || 1));
  if (round === 0 && Math.abs(radial) < 0.1) return turnTo(character, centre);
  locomotion.steer(self, { x: velocity.x * share, y: velocity.y * share }, 'smooth');
  combatOf(character).strafe(character, centre);
}
