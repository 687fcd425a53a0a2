import { distance } from '../../core/geometry.ts';
import { NOBODY } from '../../nav/crowd/bodies.ts';
import type { Route, RouteResult } from '../../nav/graph/types.ts';
import { sweepMeets } from '../../nav/sweep.ts';
import type { Obstacle, QueryFilter } from '../space/query-filter.ts';
import { routeBetween } from '../space/space.ts';
import { type Crowding, findCrowding, isTaken, mayBeCrowded } from './arrival.ts';
import { ARRIVED, Manner, Move } from './move-table.ts';
import { type Movers, RETRY_EVERY } from './movers.ts';
import type { PathRequests } from './path-requests.ts';

/**
 * Seconds without getting nearer before a body does something about it; stops hoping that others will move; and gives
 * up on a wall, with a route and with none.
 */
const STALLED = { acts: 0.4, despairs: 8, atWall: 4, straight: 1 };
/** One who has got nearer within so many seconds is getting through. */
const FLOWS = 3;
/** Seconds for which it waits when there is no way past. */
const PATIENCE = 3;
/** How far off, in cells, standing bodies are taken into account: those that never move, and those that might. */
const RANGE = { fixed: 12, willing: 4, asked: 1 };
/** It goes up to this many cells further rather than have others step aside, if a search of so many cells finds the way. */
const POLITE = { cells: 6, budget: 1000 };
/** Within so many bodies of its goal, it is as near as it need be. */
const RINGS = 2;
/** Seconds for which one who has been asked lets others push by. */
const YIELDS = 1;

/** Deals with a body that others hinder, or that is getting no nearer: it rests, goes round, asks for room or waits. */
export function unblock(movers: Movers, paths: PathRequests, row: number): void {
  const { moves, world } = movers;
  // Most are only passing someone.
  if (moves.stalled[row] >= STALLED.acts * world.hz || mayBeCrowded(movers, row)) lookInto(movers, paths, row);
}

function lookInto(movers: Movers, paths: PathRequests, row: number): void {
  const { table, moves, world } = movers;
  const crowding = mayBeCrowded(movers, row) ? findCrowding(movers, row) : null;
  if (crowding && isTaken(movers, row, crowding)) return join(movers, paths, row, crowding);
  const stalled = moves.stalled[row] / world.hz;
  if (crowding || stalled < STALLED.acts || world.tick < moves.retryAt[row]) return;
  const target = movers.targetOf(row);
  const near = table.isGhost[row] ? [] : table.solidsNear(row, RANGE.asked);
  if (moves.manner[row] & Manner.straight && stalled > STALLED.straight && !paths.isOpen(row)) return paths.fail(row);
  if (near.length === 0) {
    const isStopped = table.velocityX[row] === 0 && table.velocityY[row] === 0;
    if (isStopped && stalled > STALLED.atWall) paths.fail(row);
    return;
  }
  if (!world.space.budget.allows(table.id[row])) return;
  moves.retryAt[row] = movers.after(RETRY_EVERY);
  const around = table.solidsNear(row, RANGE.fixed);
  const standing = around.filter((other) => other !== target && movers.isStanding(other));
  world.space.budget.spend(around.length);
  const beside = standing.filter((other) => near.includes(other));
  const isFixed = (other: number): boolean =>
    !movers.isWilling(other) || (stalled > STALLED.despairs && beside.includes(other));
  const fixed = standing.filter(isFixed).map((other) => movers.obstacleAt(other));
  const blocker =
    firstOnWay(movers, row, fixed) ??
    (stalled > STALLED.despairs && beside.length > 0 ? movers.obstacleAt(beside[0]) : undefined);
  if (blocker) return goRound(movers, paths, row, blocker, fixed);
  // In a queue somebody is getting through. Where nobody is, it stands, which lets the others push by.
  const isFlowing = (other: number): boolean =>
    table.waited[other] > 0 && moves.state[other] === Move.moving && moves.stalled[other] < FLOWS * world.hz;
  if (stalled > FLOWS && around.some(isFlowing)) moves.stalled[row] = FLOWS * world.hz;
  else if (stalled > STALLED.despairs) return movers.rest(row, Move.blocked, movers.obstacleAt(near[0]));
  const fellow = beside.find((other) => moves.state[other] === Move.arrived && movers.shareGoal(row, other));
  if (fellow !== undefined && stalled > PATIENCE) return join(movers, paths, row, { beside: fellow, depth: Infinity });
  if (beside.length === 0 || (fellow === undefined && goPolitely(movers, paths, row, standing))) return;
  for (const asked of new Set(beside.flatMap((other) => [other, ...table.solidsNear(other, RANGE.asked)]))) {
    const isFree =
      asked !== target &&
      !table.approaches(asked, row) &&
      !movers.shareGoal(row, asked) &&
      movers.isWilling(asked) &&
      movers.isStanding(asked);
    if (isFree) moves.yieldsUntil[asked] = movers.after(YIELDS);
  }
}

/** Comes to rest beside those who have taken its goal. At the tail of a line of them, it first looks for a place nearer in. */
function join(
  movers: Movers,
  paths: PathRequests,
  row: number,
  { beside, depth }: Pick<Crowding, 'beside' | 'depth'>,
): void {
  const { table, moves, world } = movers;
  const target = movers.targetOf(row);
  // A goal that moves would call the detour off at once, again and again.
  const mayGoRound = !(moves.manner[row] & Manner.straight) && (target === NOBODY || movers.isStanding(target));
  if (depth > RINGS && mayGoRound && moves.stalled[row] < STALLED.despairs * world.hz) {
    if (world.tick < moves.retryAt[row] || !world.space.budget.allows(table.id[row])) return;
    moves.retryAt[row] = movers.after(RETRY_EVERY);
    const standing = table.solidsNear(row, RANGE.fixed).filter((other) => movers.isStanding(other));
    const [route, filter] = routeRound(movers, paths, row, standing, true);
    const end = route.status === 'none' ? undefined : route.points.at(-1);
    if (
      route.status !== 'none' &&
      end &&
      distance(end, movers.goalOf(row)) < movers.distanceToGoal(row) - 2 * filter.size
    ) {
      const isShort = route.length < movers.distanceToGoal(row) + POLITE.cells;
      // From behind a wall, the way on would only lead back here.
      const isInView = world.space.isClear({ ...end, w: ARRIVED, h: ARRIVED }, movers.goalOf(row), filter.travel.mask);
      if (isShort && isInView) return takeDetour(movers, paths, row, route, filter);
    }
  }
  movers.rest(row, Move.arrived, movers.obstacleAt(beside));
}

function routeRound(
  movers: Movers,
  paths: PathRequests,
  row: number,
  bodies: readonly number[],
  nearest: boolean,
): [RouteResult, QueryFilter] {
  const filter = paths.filterOf(
    row,
    bodies.map((other) => movers.obstacleAt(other)),
  );
  const options = { budget: POLITE.budget, nearest };
  return [routeBetween(movers.world.space, filter, movers.positionOf(row), movers.goalOf(row), options), filter];
}

/** From its end, a body goes on towards its goal. */
function takeDetour({ moves }: Movers, paths: PathRequests, row: number, route: Route, filter: QueryFilter): void {
  const end = route.points[route.points.length - 1];
  paths.follow(row, { ...route, status: 'found' }, filter);
  moves.isExact[row] = 1;
  moves.routedX[row] = end.x;
  moves.routedY[row] = end.y;
}

/** One tick of a body that has no way past another. */
export function waitForRoom(movers: Movers, paths: PathRequests, row: number): void {
  const { moves, world } = movers;
  const blocker = moves.blocker[row] as Obstacle;
  if (!movers.isInPlace(blocker)) movers.resume(row);
  else if (++moves.stalled[row] > PATIENCE * world.hz) paths.fail(row, blocker);
}

function firstOnWay(movers: Movers, row: number, bodies: readonly Obstacle[]): Obstacle | undefined {
  const { table } = movers;
  const box = movers.obstacleAt(row);
  for (const to of table.pointsLeft(row)) {
    const met = bodies.filter(
      (body) => sweepMeets(box, to, body) && (body.x - box.x) * (to.x - box.x) + (body.y - box.y) * (to.y - box.y) > 0,
    );
    if (met.length > 0) return met.reduce((a, b) => (distance(box, b) < distance(box, a) ? b : a));
    Object.assign(box, to);
  }
  return undefined;
}

function goRound(
  movers: Movers,
  paths: PathRequests,
  row: number,
  blocker: Obstacle,
  fixed: readonly Obstacle[],
): void {
  const { moves, world } = movers;
  const known = (moves.avoid[row] ?? []).filter((body) => movers.isInPlace(body));
  const news = fixed.filter(({ id }) => !known.some((body) => body.id === id));
  moves.avoid[row] = [...known, ...news];
  const isOpen =
    !(moves.manner[row] & Manner.straight) && paths.isReachable(row, movers.goalOf(row), moves.within[row]);
  if (isOpen && news.length > 0) movers.resume(row);
  // It may yet slip by, where whole cells show no way.
  else if (moves.stalled[row] > (isOpen ? STALLED.despairs : 3 * STALLED.acts) * world.hz)
    movers.rest(row, Move.blocked, blocker);
}

/** Takes a route round all who stand near, if there is a short one. It tries that once. */
function goPolitely(movers: Movers, paths: PathRequests, row: number, standing: readonly number[]): boolean {
  const { table, moves } = movers;
  if (moves.avoid[row] || moves.manner[row] & (Manner.straight | Manner.costed)) return false;
  const bodies = standing.filter((other) => table.spaceBetween(row, other) < RANGE.willing);
  const [route, filter] = routeRound(movers, paths, row, bodies, false);
  if (route.status !== 'found' || route.length > moves.least[row] + POLITE.cells) return false;
  moves.avoid[row] = [];
  takeDetour(movers, paths, row, route, filter);
  return true;
}
