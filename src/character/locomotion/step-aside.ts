import { type Box, boxOf, gap, type MutableBox, norm, type Point } from '../../core/geometry.ts';
import type { Collider } from '../../nav/collider.ts';
import type { Corridor } from '../../nav/crowd/path-follower.ts';
import { routeBetween } from '../space/space.ts';
import { ARRIVED, Move } from './move-table.ts';
import type { Movers } from './movers.ts';

/** Seconds ahead of the player in which friends clear out, and for which they then keep out. */
const NOTICE = 0.6;
const KEEPS_OUT = 1.5;
/** The room, in cells, that they leave beside the player, and the most steps that they take to do it. */
const MARGIN = 0.1;
const MOST_STEPS = 12;
/** In cells: how far they back off ahead of the player, and the most that they go towards him. */
const BACKS_OFF = 1.5;
const TURNS_BACK = 0.75;
/** Seconds between its searches for a way out, while it backs off. */
const SEARCHES_EVERY = 0.2;

function fitsIn(walls: Collider, body: MutableBox): boolean {
  return walls.isClearBox(body, body);
}

/** Sends a body that is in a wall or a shut door to the nearest place where it fits. Says whether it is in one. */
export function stepOut(movers: Movers, row: number): boolean {
  const { table, moves, world } = movers;
  const { walls, travel } = world.archetypeAt(row);
  if (fitsIn(walls, table.boxOf(row))) return false;
  const isFree = moves.state[row] !== Move.crossing && !world.rows[row].values.holder && movers.speedOf(row) > 0;
  const out = isFree ? world.space.nearestStandable(table.boxOf(row), travel.mask) : null;
  if (!out) return true;
  // One who is under the floor or inside a stair has no step to take but up.
  if (out.z !== undefined && norm(out.x - table.x[row], out.y - table.y[row]) <= ARRIVED) table.z[row] = out.z;
  moves.aside[row] = table.corridorOf([out]);
  table.cruisesUntil[row] = 0;
  moves.yieldsUntil[row] = movers.after(KEEPS_OUT);
  return true;
}

/** The ways, from straight on, in which one may step off a spot. */
const TURNS = [
  [1, 0],
  [Math.SQRT1_2, Math.SQRT1_2],
  [Math.SQRT1_2, -Math.SQRT1_2],
  [0, 1],
  [0, -1],
  [-1, 0],
];

/**
 * For a body that has stopped short of a spot that is its own: has those who idle there step off it, away from `centre`.
 * Says whether anybody is doing so.
 */
export function clearGoal(movers: Movers, row: number, centre: Point): boolean {
  const { table, moves, world } = movers;
  if (moves.blocker[row] === null) return false;
  const spot = { ...movers.obstacleAt(row), ...movers.goalOf(row) };
  const around = table.solidsNear(row, movers.distanceToGoal(row) + 2 * spot.w);
  const bodies = [spot, movers.obstacleAt(row), ...around.map((other) => movers.obstacleAt(other))];
  let isClearing = false;
  for (const [index, other] of around.entries()) {
    const body = bodies[index + 2];
    isClearing ||= moves.aside[other] !== null;
    const isInWay = gap(body, spot) < 0 || body.id === moves.blocker[row].id;
    if (moves.aside[other] !== null || !isInWay || !movers.isWilling(other) || !movers.isStanding(other)) continue;
    const length = norm(body.x - centre.x, body.y - centre.y);
    const [x, y] = length > 0 ? [(body.x - centre.x) / length, (body.y - centre.y) / length] : [1, 0];
    const step = spot.w + body.w + MARGIN;
    const to = TURNS.map(([on, across]) => ({
      ...body,
      x: body.x + step * (x * on - y * across),
      y: body.y + step * (y * on + x * across),
    })).find(
      (end) =>
        bodies.every((one) => one === body || gap(end, one) > 0) &&
        world.space.isClear(body, end, world.archetypeAt(other).travel.mask),
    );
    if (!to) continue;
    moves.aside[other] = table.corridorOf([world.space.clamp(to, undefined, body)]);
    moves.yieldsUntil[other] = movers.after(KEEPS_OUT);
    isClearing = true;
  }
  return isClearing;
}

/** The line that the player is about to walk, as it concerns one other body. */
class Lane {
  readonly body: Box;
  readonly alongX: number;
  readonly alongY: number;
  /** How far off the line that body is out of the way. */
  readonly room: number;
  private readonly player: Box;

  constructor(player: Box, velocity: Point, body: Box) {
    const speed = norm(velocity.x, velocity.y);
    [this.player, this.body, this.alongX, this.alongY] = [player, body, velocity.x / speed, velocity.y / speed];
    this.room = ((player.w + body.w) * Math.abs(this.alongY) + (player.h + body.h) * Math.abs(this.alongX)) / 2;
  }

  ahead({ x, y }: Point): number {
    return (x - this.player.x) * this.alongX + (y - this.player.y) * this.alongY;
  }

  off({ x, y }: Point): number {
    return (y - this.player.y) * this.alongX - (x - this.player.x) * this.alongY;
  }

  holds(point: Point): boolean {
    return Math.abs(this.off(point)) < this.room - ARRIVED;
  }

  /** Whether a way leads to where the player is, or back to where he is about to be. */
  cutsOff(way: readonly Point[]): boolean {
    const limit = Math.min(this.ahead(this.body) - MARGIN, this.room + TURNS_BACK);
    return way.some((point) => this.ahead(point) < limit || gap(boxOf(this.body, point), this.player) < 0);
  }
}

/** Sends those who stand idle in the way of a body that the player moves to the nearest place out of its line. */
export function makeWayFor(movers: Movers, player: number): void {
  const { table, moves, world } = movers;
  const velocity = { x: table.preferredX[player], y: table.preferredY[player] };
  const from = movers.obstacleAt(player);
  for (const row of table.solidsNear(player, Math.min(norm(velocity.x, velocity.y) * NOTICE, MOST_STEPS) + MARGIN)) {
    const isAfterPlayer = table.approaches(row, player) && moves.within[row] < table.w[player] + table.w[row];
    if (!movers.isWilling(row) || isAfterPlayer) continue;
    const lane = new Lane(from, velocity, movers.obstacleAt(row));
    const begun = moves.fits[row] === 1 && moves.aside[row] !== null ? table.cornersOf(moves.aside[row]) : null;
    const mustMove = begun
      ? lane.holds(begun[begun.length - 1]) || lane.cutsOff(begun)
      : movers.isStanding(row) && movers.surroundings.isAware(world.rows[row], world.rows[player]);
    if (!mustMove || lane.ahead(lane.body) <= 0 || !lane.holds(lane.body) || !world.clearLine(from, lane.body))
      continue;
    const isBacking = begun?.length === 1 && lane.ahead(begun[0]) > lane.ahead(lane.body);
    const searches = !isBacking || world.tick % Math.ceil(SEARCHES_EVERY * world.hz) === 0;
    moves.aside[row] = table.corridorOf(wayAside(movers, row, lane, searches));
    moves.yieldsUntil[row] = movers.after(KEEPS_OUT);
  }
}

function wayAside(movers: Movers, row: number, lane: Lane, searches: boolean): Point[] {
  const { table, world } = movers;
  const { body, alongX, alongY, room } = lane;
  const { mask } = world.archetypeAt(row).travel;
  const isFree = ({ x, y }: Point): boolean => {
    const there = boxOf(body, { x, y, z: body.z });
    const index = table.index();
    for (let slot = index.near(x, y, table.widest + Math.max(body.w, body.h)); slot-- > 0;) {
      const other = index.found[slot];
      if (other !== row && !table.passesThrough(row, other) && gap(there, table.boxOf(other)) < 0) return false;
    }
    return true;
  };
  const nearer = lane.off(body) < 0 ? -1 : 1;
  const sidestep = [nearer, -nearer]
    .map((side) => side * (room + MARGIN) - lane.off(body))
    .map((step) => ({ x: body.x - alongY * step, y: body.y + alongX * step }))
    .find((spot) => isFree(spot) && world.space.isClear(body, spot, mask));
  if (sidestep) return [world.space.hasHeight ? world.space.clamp(sidestep, undefined, body) : sidestep];
  const isOut = (spot: Point): boolean => Math.abs(lane.off(spot)) >= room && isFree(spot);
  const way = searches && wayOut(movers, row, isOut, (cell) => lane.ahead(cell) < lane.ahead(body) - TURNS_BACK);
  if (way && !lane.cutsOff(way)) return way;
  // With nowhere to go, it backs off well ahead: a game may hold its player still at the first touch.
  return [world.space.sweep(body, { x: alongX * BACKS_OFF, y: alongY * BACKS_OFF }, mask)];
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
  const way = moves.aside[row] as Corridor;
  const [[x, y], rest] = [way, way.slice(table.stride)];
  const [across, down] = [x - table.x[row], y - table.y[row]];
  const off = norm(across, down);
  const { walls } = world.archetypeAt(row);
  const speed = movers.speedOf(row);
  const isThere = off < 1e-9 || (off < ARRIVED && rest.length === 0 && fitsIn(walls, table.boxOf(row)));
  // Steering round others, it may never stand on a corner itself.
  const seesNext = (): boolean => walls.isClear(table.boxOf(row), table.cornersOf(rest)[0]);
  if (rest.length > 0 && (isThere || seesNext())) {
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
