import { distance, norm, placeOf, type Point } from '../../../core/geometry.ts';
import { direction, shareAlong } from '../../../core/maths.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import type { Row } from '../../world/row.ts';
import { along, distanceToSegment, levelWith } from './geometry.ts';
import type { Teams } from './teams.ts';

/** A shot must pass a friend by this many cells. */
const BERTH = 0.2;

/** Where a shot of some speed meets a target that keeps its velocity. If it cannot catch that, where the target is. */
function leadOf(from: Point, target: Thing, speed: number): Point {
  const [x, y, { x: vx, y: vy }] = [target.x - from.x, target.y - from.y, target.velocity];
  const [a, b, c] = [speed * speed - vx * vx - vy * vy, x * vx + y * vy, x * x + y * y];
  // The earlier root of a t² - 2 b t - c = 0, in the form that holds when a is 0 too.
  const seconds = c / (Math.sqrt(b * b + a * c) - b);
  const lead = seconds > 0 && seconds < Infinity ? seconds : 0;
  return along(target, target.velocity, lead);
}

/** The lead, unless the target would have to go through a wall to get there, or a wall hides it. */
export function aimAt({ self, space }: Character, target: Thing, speed: number): Point {
  const lead = leadOf(self, target, speed);
  return space.lineOfSight(target, lead) && space.lineOfSight(self, lead) ? lead : placeOf(target);
}

/** Turns an aim by up to so many degrees either way, small errors being the likelier. */
export function withError(character: Character, aim: Point, degrees: number): Point {
  if (!(degrees > 0)) return aim;
  const { self } = character;
  const turn = direction((character.random() - character.random()) * Math.min(degrees, 180));
  const [x, y] = [aim.x - self.x, aim.y - self.y];
  return levelWith(aim, self.x + x * turn.x - y * turn.y, self.y + x * turn.y + y * turn.x);
}

/** The oldest of its friends whom a shot at a place would touch on the way. */
export function friendInLine(
  character: Character,
  teams: Teams,
  to: Point,
  start: Point = character.self,
): Thing | null {
  const { table, rows } = character.runtime.world;
  const from = placeOf(start);
  const { x, y } = from;
  const [across, down] = [to.x - x, to.y - y];
  const length = norm(across, down);
  const index = table.index();
  let first: Row | null = null;
  const reach = distance(from, to) / 2 + Math.max(1, table.widest);
  for (let slot = index.near((from.x + to.x) / 2, (from.y + to.y) / 2, reach); slot-- > 0;) {
    const row = index.found[slot];
    const berth = Math.max(table.w[row], table.h[row]) / 2 + BERTH;
    // Most are well off the line as seen from above, which this shows at less cost.
    const isFar = Math.abs((table.x[row] - x) * down - (table.y[row] - y) * across) > berth * length + 1e-9;
    if (isFar || row === character.self.index || (first && first.index < row)) continue;
    const centre = placeOf(table.boxOf(row));
    if (distanceToSegment(from, to, centre) >= berth) continue;
    const share = shareAlong(from, to, centre);
    if (share > 0 && share < 1 && teams.isFriend(character, rows[row])) first = rows[row];
  }
  return first;
}
