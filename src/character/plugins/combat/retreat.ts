import { boxOf, distance, gap, placeOf, type Point } from '../../../core/geometry.ts';
import { direction } from '../../../core/maths.ts';
import type { Character } from '../../tasks/character.ts';
import { canGoStraight } from '../../tasks/moving.ts';
import { friendInLine } from './aim.ts';
import { along, towards } from './geometry.ts';
import { charactersNear } from './neighbours.ts';
import { combatOf } from './system.ts';

/** It looks for a place within so many steps. */
const LOOK_STEPS = 8;
/** What a place is worth for the room round it, a line of fire and being near the last, less for each step and for lateness; and a run for keeping its way, and for the room at its end. */
const WORTH = { room: 7, line: 2.5, same: 0.6, step: 0.15, late: 0.7, keepsOn: 0.15, endRoom: 2.5 };
/** Room counts up to so many cells, in each of these ways. */
const ROOMY = 4;
const WAYS = [0, 45, 90, 135, 180, 225, 270, 315].map((degrees) => direction(degrees));
/** What weighing one place costs, in the budget's units. */
const WORK = 12;

export interface Band {
  least: number;
  most: number;
  /** Once it has had to move, it goes this far inside the band, so that it does not start and stop at the edge. */
  margin: number;
}

/** From 0 to 1. A corner has little, so it is a poor place to back into. */
function roomAt({ self, space, kind }: Character, place: Point): number {
  const body = boxOf(self, place);
  let room = 0;
  for (const way of WAYS) {
    const isOpen = (length: number): boolean => space.isClear(body, along(body, way, length), kind.travel.mask);
    room += isOpen(ROOMY) ? 1 : isOpen(ROOMY / 2) ? 0.5 : 0;
  }
  return room / WAYS.length;
}

/** With `needsLine`, only a place in the band that has a line of fire will do. */
export function bestPlace(
  character: Character,
  target: Point,
  band: Band,
  last: Point | null,
  needsLine: boolean,
): Point | null {
  const { self, space, filter, locomotion } = character;
  const { least, most, margin } = band;
  const wanted = least + 1.5 * margin;
  const berth = Math.min(0.7 * distance(self, target), least);
  const { teams } = combatOf(character);
  const others = charactersNear(character, LOOK_STEPS + 1)
    .filter((other) => !('id' in target && other.id === target.id))
    .map((other) => boxOf(other));
  const candidates: { spot: Point; score: number }[] = [];
  const weigh = (place: Point & { steps: number }): boolean => {
    if (place.steps > LOOK_STEPS) return true;
    const away = distance(place, target);
    const body = boxOf(self, place);
    if ((needsLine && (away < least || away > most)) || others.some((other) => gap(body, other) < 0)) return false;
    const hasLine = space.lineOfSight(place, target) && !friendInLine(character, teams, target, place);
    if (needsLine && !hasLine) return false;
    // The target would be there first.
    const late = Math.max(0, distance(self, place) - away);
    const score =
      Math.min(away, wanted) -
      Math.max(0, away - most) +
      (hasLine ? WORTH.line : 0) +
      (last && distance(place, last) < 1.5 ? WORTH.same : 0) -
      WORTH.step * place.steps -
      WORTH.late * late;
    candidates.push({ spot: placeOf(place), score });
    return false;
  };
  if (locomotion.isFromAbove) space.flood(filter, self, weigh, (cell) => distance(cell, target) < berth);
  // One seen from the side cannot go round its target.
  else
    locomotion
      .places(self, self, LOOK_STEPS)
      .filter(({ x }) => (x - target.x) * (self.x - target.x) >= 0)
      .some(weigh);
  // Straight back is no cell's centre, and a narrow band may hold none of those.
  const back = along(target, towards(target, self, self.facing), wanted);
  if (locomotion.isFromAbove && canGoStraight(character, back)) weigh({ ...back, steps: distance(self, back) });
  // Room is the dear part, so it is measured only where it could decide.
  let best: (typeof candidates)[0] | null = null;
  for (const { spot, score } of candidates.sort((a, b) => b.score - a.score)) {
    if (best && score + WORTH.room <= best.score) break;
    const total = score + WORTH.room * roomAt(character, spot);
    space.budget.spend(WORK);
    if (!best || total > best.score) best = { spot, score: total };
  }
  return best?.spot ?? null;
}

/** It tries runs of so many strides, of so many cells each, that set off in each of these ways and bend by each of these degrees a stride. */
const RUN = { strides: 9, cells: 1.5 };
/** As a share of its own speed. */
const LEAST_PURSUIT = 0.6;
const BONUSES = WORTH.keepsOn + WORTH.line / 4 + WORTH.endRoom;
const HEADINGS = Array.from({ length: 16 }, (_, index) => direction(22.5 * index));
const BENDS = [0, 14, -14, 26, -26].map((degrees) => direction(degrees));

/**
 * Where to head so as to keep clear of a target that is coming at `pursuit` cells a second. It plays out runs against
 * that, so it swings round in good time rather than back into a wall.
 */
export function bestRun(character: Character, target: Point, band: Band, pace: number, pursuit: number): Point | null {
  const { self, space, kind } = character;
  const wanted = band.least + 1.5 * band.margin;
  // It allows for a chaser that is quicker than it looks, which shows up a dead end in time.
  const gain = RUN.cells * Math.max(pursuit / pace, LEAST_PURSUIT);
  const [out, going] = [towards(target, self, self.facing), towards({ x: 0, y: 0 }, self.velocity, { x: 0, y: 0 })];
  let best: { spot: Point; score: number } | null = null;
  for (const heading of HEADINGS.filter(({ x, y }) => x * out.x + y * out.y > -0.5)) {
    for (const bend of BENDS) {
      const body = boxOf(self);
      let [way, chaser, spot, least, sum] = [heading, placeOf(target), null as Point | null, Infinity, 0];
      for (let stride = 0; stride < RUN.strides; stride++) {
        Object.assign(body, space.sweep(body, { x: way.x * RUN.cells, y: way.y * RUN.cells }, kind.travel.mask));
        way = { x: way.x * bend.x - way.y * bend.y, y: way.x * bend.y + way.y * bend.x };
        // It will not run further off than it wants to be.
        const away = Math.min(wanted, Math.max(0, distance(chaser, body) - gain));
        chaser = along(body, towards(body, chaser), away);
        spot ??= placeOf(body);
        [least, sum] = [Math.min(least, away), sum + away];
        if (away === 0 || (best && least + wanted + BONUSES <= best.score)) break;
      }
      const line = space.lineOfSight(spot as Point, target) ? WORTH.line / 4 : 0;
      const part = least + sum / RUN.strides + line + WORTH.keepsOn * (heading.x * going.x + heading.y * going.y);
      const score: number =
        part +
        (least > 0 && !(best && part + WORTH.endRoom <= best.score) ? WORTH.endRoom * roomAt(character, body) : 0);
      if (distance(self, spot as Point) > RUN.cells / 4 && (!best || score > best.score))
        best = { spot: spot as Point, score };
    }
  }
  space.budget.spend(WORK * HEADINGS.length * BENDS.length);
  return best?.spot ?? null;
}
