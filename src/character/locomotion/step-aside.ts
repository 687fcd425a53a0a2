import { gap, norm, type Point } from '../../core/geometry.ts';
import type { Corridor } from '../../nav/crowd/path-follower.ts';
import { fits } from '../../nav/sweep.ts';
import { routeBetween } from '../space/space.ts';
import { ARRIVED, Move } from './move-table.ts';
import type { Movers } from './movers.ts';

/** Seconds ahead of the player in which friends clear out, and for which they then keep out. */
const NOTICE = 0.6;
const KEEPS_OUT = 1.5;
/** The room, in cells, that they leave beside the player, and the most steps that they take to do it. */
const MARGIN = 0.1;
const MOST_STEPS = 12;

/** Sends a body that is in a wall or a shut door to the nearest place where it fits. Says whether it is in one. */
export function stepOut(movers: Movers, row: number): boolean {
  const { table, moves, world } = movers;
  const { walls, travel, traits } = world.archetypeAt(row);
  if (fits(walls, table.boxOf(row))) return false;
  const isFree = moves.state[row] !== Move.crossing && !world.rows[row].values.holder && traits?.speed;
  const out = isFree ? world.space.nearestStandable(table.boxOf(row), travel.mask) : null;
  if (!out) return true;
  moves.aside[row] = [out.x, out.y];
  table.cruisesUntil[row] = 0;
  moves.yieldsUntil[row] = movers.after(KEEPS_OUT);
  return true;
}

/** Sends those who stand idle in the way of a body that the player moves to the nearest place out of its line. */
export function makeWayFor(movers: Movers, player: number): void {
  const { table, moves, world } = movers;
  const speed = norm(table.preferredX[player], table.preferredY[player]);
  const [alongX, alongY] = [table.preferredX[player] / speed, table.preferredY[player] / speed];
  const from = movers.obstacleAt(player);
  for (const row of table.solidsNear(player, Math.min(speed * NOTICE, MOST_STEPS) + MARGIN)) {
    const isAfterPlayer = table.approaches(row, player) && moves.within[row] < table.w[player] + table.w[row];
    if (!movers.isWilling(row) || !movers.isStanding(row) || isAfterPlayer) continue;
    if (!movers.surroundings.isAware(world.rows[row], world.rows[player])) continue;
    const body = movers.obstacleAt(row);
    const offLine = ({ x, y }: Point): number => (y - from.y) * alongX - (x - from.x) * alongY;
    const room = ((from.w + body.w) * Math.abs(alongY) + (from.h + body.h) * Math.abs(alongX)) / 2;
    const isAhead = (body.x - from.x) * alongX + (body.y - from.y) * alongY > 0;
    if (!isAhead || Math.abs(offLine(body)) >= room - ARRIVED || !world.clearLine(from, body)) continue;
    const others = table.solidsNear(row, MOST_STEPS).map((other) => movers.obstacleAt(other));
    const isFree = (spot: Point): boolean =>
      others.every((other) => gap({ ...body, x: spot.x, y: spot.y }, other) >= 0);
    const { mask } = world.archetypeAt(row).travel;
    const nearer = offLine(body) < 0 ? -1 : 1;
    const sidestep = [nearer, -nearer]
      .map((side) => side * (room + MARGIN) - offLine(body))
      .map((step) => ({ x: body.x - alongY * step, y: body.y + alongX * step }))
      .find((spot) => isFree(spot) && world.space.isClear(body, spot, mask));
    const isOut = (spot: Point): boolean => Math.abs(offLine(spot)) >= room && isFree(spot);
    const isBack = ({ x, y }: Point): boolean => (x - body.x) * alongX + (y - body.y) * alongY < -0.75;
    const way = sidestep ? [sidestep] : wayOut(movers, row, isOut, isBack);
    moves.aside[row] = way && way.flatMap(({ x, y }) => [x, y]);
    // With nowhere to go, it backs off ahead of the player.
    moves.yieldsUntil[row] = movers.after(KEEPS_OUT);
  }
}

function wayOut(
  movers: Movers,
  row: number,
  isOut: (spot: Point) => boolean,
  shuns: (cell: Point) => boolean,
): Point[] | null {
  const { space, rows } = movers.world;
  if (!space.budget.allows(rows[row].id)) return null;
  const filter = movers.surroundings.filterOf(rows[row]);
  const here = movers.positionOf(row);

  const spot = space.flood(filter, here, (place) => place.steps > MOST_STEPS || isOut(place), shuns);
  const route = spot && isOut(spot) ? routeBetween(space, filter, here, spot) : null;
  return route?.status === 'found' && route.legs.every(({ type }) => type === 'walk') ? route.points.slice(1) : null;
}

/** One tick of going aside, at top speed. */
export function goAside(movers: Movers, row: number): void {
  const { table, moves, world, dt } = movers;
  const [x, y, ...rest] = moves.aside[row] as Corridor;
  const [across, down] = [x - table.x[row], y - table.y[row]];
  const off = norm(across, down);
  const speed = world.archetypeAt(row).traits?.speed ?? 0;
  const isThere =
    off < 1e-9 || (off < ARRIVED && rest.length === 0 && fits(world.archetypeAt(row).walls, table.boxOf(row)));
  if (isThere && rest.length > 0) {
    moves.aside[row] = rest;
    return goAside(movers, row);
  }
  if (isThere || world.tick >= moves.yieldsUntil[row] + (world.hz * MOST_STEPS) / speed) {
    moves.aside[row] = null;
    moves.yieldsUntil[row] = movers.after(KEEPS_OUT);
    if (moves.state[row] === Move.moving) movers.resume(row);
    return;
  }
  const pace = Math.min(speed, off / dt) / off;
  table.preferredX[row] = across * pace + 0;
  table.preferredY[row] = down * pace + 0;
}
