import { norm } from '../../core/geometry.ts';
import { NOBODY } from '../../nav/crowd/bodies.ts';
import { ARRIVED, Manner, Move } from './move-table.ts';
import type { Movers } from './movers.ts';

/** Boxes this near, in cells, touch. It is within what `touches` allows. */
const CONTACT = 2e-7;
/** One who can pass into its target goes this much further, so that no rounding by the host leaves a gap. */
const OVERLAP = 0.01;
/** Bodies this near, in cells, are beside each other. */
const BESIDE = 0.25;
/** A goal that is not taken for certain is given up after the time that it takes to go this many of its own sizes. */
const LAP = 5;

/** Half the width and height of the box within which a body's centre touches its target. */
function reachX({ table }: Movers, row: number, target: number): number {
  return (table.w[row] + table.w[target === NOBODY ? row : target]) / 2;
}

function reachY({ table }: Movers, row: number, target: number): number {
  return (table.h[row] + table.h[target === NOBODY ? row : target]) / 2;
}

/** Whether a body, or another in its place, is as near to its goal as was asked. */
export function isThere(movers: Movers, row: number, from = row, slack = 0): boolean {
  const { table, moves } = movers;
  const across = Math.abs(moves.goalX[row] - table.x[from]);
  const down = Math.abs(moves.goalY[row] - table.y[from]);
  const within = Math.max(moves.within[row], ARRIVED) + slack;
  if (across * across + down * down <= within * within) return true;
  if (!(moves.manner[row] & Manner.touch)) return false;
  const target = movers.targetOf(row);
  return (
    across <= reachX(movers, from, target) + CONTACT + slack && down <= reachY(movers, from, target) + CONTACT + slack
  );
}

/** The last stretch to a thing: sets the velocity that ends the tick just in reach of where the thing will then be. */
export function closeIn(movers: Movers, row: number): void {
  const { table, moves, dt } = movers;
  const target = movers.targetOf(row);
  const isSeen = target !== NOBODY && table.x[target] === moves.goalX[row] && table.y[target] === moves.goalY[row];
  const across = moves.goalX[row] + (isSeen ? table.preferredX[target] * dt : 0) - table.x[row];
  const down = moves.goalY[row] + (isSeen ? table.preferredY[target] * dt : 0) - table.y[row];
  const off = norm(across, down);
  let travel = off - moves.within[row];
  if (moves.manner[row] & Manner.touch) {
    const isSolid = target !== NOBODY && !table.isGhost[target] && !table.isGhost[row];
    const share = Math.min(
      reachX(movers, row, target) / Math.abs(across),
      reachY(movers, row, target) / Math.abs(down),
    );
    travel = Math.min(travel, off * (1 - share) + (isSolid ? 0 : OVERLAP));
  }
  const isFar = travel > moves.pace[row] * dt;
  // From afar it heads for where the thing is, which is the way that is known to be clear.
  if (isFar && moves.state[row] === Move.moving) return;
  const isDone = travel <= 0 || (moves.state[row] === Move.arrived && !(isSeen && isMovingOff(movers, target)));
  const pace = isDone ? 0 : Math.min(moves.pace[row], Math.min(off, travel + CONTACT / 2) / dt) / off;
  table.preferredX[row] = across * pace + 0;
  table.preferredY[row] = down * pace + 0;
  moves.isSafe[row] = 0;
  if (pace > 0) table.face(row, across, down);
}

function isMovingOff({ table }: Movers, target: number): boolean {
  return table.preferredX[target] !== 0 || table.preferredY[target] !== 0;
}

/** A body that stands beside another and leads, through more who stand, to that one's goal. */
export interface Crowding {
  beside: number;
  /** How many bodies deep the goal is. */
  depth: number;
  /** Whether one stands on the very spot. */
  isCovered: boolean;
}

/** Finds whether the goal of a body is taken by those who stand between the two. */
export function findCrowding(movers: Movers, row: number): Crowding | null {
  const { table, moves } = movers;
  const target = movers.targetOf(row);
  const size = 2 * table.radius[row];
  const covers = (other: number): boolean =>
    Math.abs(moves.goalX[row] - table.x[other]) < reachX(movers, row, other) - ARRIVED &&
    Math.abs(moves.goalY[row] - table.y[other]) < reachY(movers, row, other) - ARRIVED;
  const chains = [{ last: row, beside: NOBODY, depth: 0 }];
  const met = new Set([row]);
  let found: Crowding | null = null;
  for (let chain = chains.pop(); chain; chain = chains.pop()) {
    const { last, depth } = chain;
    const off = movers.distanceToGoal(row, last);
    // A gap that it does not fit is no way in.
    for (const other of table.solidsNear(last, depth === 0 ? BESIDE : size)) {
      if (met.has(other) || !movers.isStanding(other) || !(movers.distanceToGoal(row, other) < off)) continue;
      met.add(other);
      if (other === target && depth === 0 && table.spaceBetween(row, other) > ARRIVED) return null;
      const beside = depth === 0 ? other : chain.beside;
      const isCovered = covers(other);
      if (isCovered || isThere(movers, row, other, BESIDE)) return { beside, depth: depth + 1, isCovered };
      // One who has found the same goal taken is in the second ring at least.
      if (moves.state[other] === Move.arrived && movers.shareGoal(row, other))
        found ??= { beside, depth: depth + 2, isCovered };
      chains.push({ last: other, beside, depth: depth + 1 });
    }
  }
  return found;
}

/** Whether it is not worth trying for a place nearer in. There may be one further round, in the first ring. */
export function isTaken(movers: Movers, row: number, { depth, isCovered }: Crowding): boolean {
  const { table, moves, world } = movers;
  const size = 2 * table.radius[row];
  const isOneSpot = isCovered && !(moves.manner[row] & Manner.touch) && moves.within[row] < size;
  return isOneSpot || moves.stalled[row] / world.hz > (depth > 1 ? 0 : (LAP * size) / moves.pace[row]) + 0.2;
}
