import { MutableBox } from '../../core/geometry.ts';
import { unblock } from './blockage.ts';
import { isPassable, lookAhead } from './corridor.ts';
import { cross, startSection, takeTurn } from './links.ts';
import { ARRIVED, Manner, Move, Safety, TRIM } from './move-table.ts';
import type { Movers } from './movers.ts';
import type { PathRequests } from './path-requests.ts';

/** Getting this much nearer, in cells or in seconds at its pace, is progress. */
const PROGRESS = { cells: 0.25, seconds: 0.1 };
/** Seconds without progress after which even a body that nobody hinders is looked into. */
const SLOW = 0.5;
/** In ticks. */
const LONGEST_CRUISE = 1000;
const end = new MutableBox();

/** One tick of a body that is on its way: sets its preferred velocity. */
export function walk(movers: Movers, paths: PathRequests, row: number): void {
  const { table, moves, world, dt } = movers;
  if (moves.isStale[row] && moves.lookAt[row] <= world.tick) checkRoute(movers, row);
  if (moves.needsRoute[row]) paths.serve(row);
  const section = moves.section[row];
  if (section !== null && !takeTurn(movers, row)) return;
  if (section?.isLink) return cross(movers, row);
  if (table.corridor[row] === null) return;
  const pace = moves.pace[row];
  const isStraight = (moves.manner[row] & Manner.straight) !== 0;
  let left = head(movers, row);
  const hasLooked =
    !isStraight && (moves.lookAt[row] <= world.tick || (table.stepsLeft[row] > 0 && left <= 2 * pace * dt));
  if (hasLooked) {
    if (!lookAhead(movers, row)) return lose(movers, row);
    left = head(movers, row);
  }
  if (table.stepsLeft[row] === 0 && left <= ARRIVED) return endSection(movers, paths, row);
  if (moves.isSwept[row] || isStrideClear(movers, row)) moves.isSafe[row] = Safety.onCourse;
  else if (!isStraight) meetWall(movers, row);
  if (left > 0) {
    table.facingX[row] = (table.aimX[row] - table.x[row]) / left + 0;
    table.facingY[row] = (table.aimY[row] - table.y[row]) / left + 0;
  }
  // No step along a corridor is longer than a diagonal, so this never rises while it goes freely.
  const toGo = left + table.stepsLeft[row] * Math.SQRT2;
  if (moves.least[row] < 0) {
    moves.least[row] = toGo;
  } else if (toGo < moves.least[row] - Math.min(PROGRESS.cells, pace * PROGRESS.seconds)) {
    moves.least[row] = toGo;
    moves.stalled[row] = 0;
  } else if (pace > 0) {
    moves.stalled[row]++;
  }
  if (moves.state[row] !== Move.moving || table.corridor[row] === null) return;
  if (table.hinderedBy[row] !== null || moves.stalled[row] > SLOW * world.hz) unblock(movers, paths, row);
  else if (hasLooked && !moves.needsRoute[row] && section === null && moves.steadyUntil[row] < world.tick)
    cruise(movers, row, left);
}

/** Lets a body that has just seen its way to be clear keep its velocity, until its next look or until it is nearly there. */
function cruise(movers: Movers, row: number, left: number): void {
  const { table, moves, world } = movers;
  if (!moves.isSwept[row] || moves.isStale[row] || movers.lag > 1 || moves.manner[row] & Manner.touch) return;
  const free = Math.min(left, movers.distanceToGoal(row) - moves.within[row]) - ARRIVED;
  const until = world.tick + Math.min(free / (moves.pace[row] * world.dt), LONGEST_CRUISE) - 2;
  table.cruisesUntil[row] = table.stepsLeft[row] > 0 ? Math.min(until, moves.lookAt[row]) : until;
}

function head({ table, moves, dt }: Movers, row: number): number {
  const isSlanting = table.aimX[row] !== table.x[row] && table.aimY[row] !== table.y[row];
  return table.head(row, moves.pace[row] * (isSlanting ? TRIM : 1), dt);
}

/** Whether the move that it prefers enters no wall. */
export function isStrideClear({ table, world, dt }: Movers, row: number): boolean {
  end.x = table.x[row] + table.preferredX[row] * dt;
  end.y = table.y[row] + table.preferredY[row] * dt;
  return world.archetypeAt(row).walls.isClearBox(table.boxOf(row), end);
}

function checkRoute(movers: Movers, row: number): void {
  const { table, moves } = movers;
  moves.isStale[row] = 0;
  if (table.corridor[row] !== null && !(moves.manner[row] & Manner.straight) && !isPassable(movers, row))
    moves.needsRoute[row] = 1;
}

function lose(movers: Movers, row: number): void {
  movers.resume(row);
  movers.table.preferredX[row] = movers.table.preferredY[row] = 0;
}

/** It tries a door. Anything else means that it was pushed off its line, or that the level has changed. */
function meetWall(movers: Movers, row: number): void {
  const { table, world, surroundings } = movers;
  const body = world.rows[row];
  const doors = world.space.barriers.shutOnWay(table.boxOf(row), end);
  if (doors.some((door) => !surroundings.mayPass(body, door))) return lose(movers, row);
  if (doors.length > 0) return surroundings.knock(body, doors[0]);
  if (lookAhead(movers, row)) head(movers, row);
  else lose(movers, row);
}

function endSection(movers: Movers, paths: PathRequests, row: number): void {
  const { table, moves } = movers;
  const next = moves.section[row]?.next;
  const hasDrifted = moves.goalX[row] !== moves.routedX[row] || moves.goalY[row] !== moves.routedY[row];
  table.preferredX[row] = table.preferredY[row] = 0;
  if (next) {
    startSection(movers, row, next);
    walk(movers, paths, row);
  } else if (moves.needsRoute[row] || (hasDrifted && !moves.isPartial[row])) {
    movers.resume(row);
  } else if (moves.isPartial[row]) {
    paths.fail(row);
  } else {
    movers.rest(row, Move.arrived);
  }
}
