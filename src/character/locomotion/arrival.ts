import { norm } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { NOBODY } from '../../nav/crowd/bodies.ts';
import type { EntityTable } from '../world/entity-table.ts';
import { ARRIVED, Manner, Move } from './move-table.ts';
import type { Movers } from './movers.ts';

/** Boxes this near, in cells, touch. It is within what `touches` allows. */
const CONTACT = 2e-7;
/** One who can pass into its target goes this much further, so that no rounding by the host leaves a gap. */
const OVERLAP = 0.01;
/** Bodies this near, in cells, are beside each other. */
const BESIDE = 0.25;
/** It looks along a queue once in so many ticks, for so many bodies. */
const LOOKS_EVERY = 8;
const LONGEST_QUEUE = 100;
/** From this near, in cells, it sees whether there is room beside its target. */
const NEAR = 2;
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
  if (movers.riseToGoal(row, from) > 0) return movers.distanceToGoal(row, from) <= within;
  if (across * across + down * down <= within * within) return true;
  if (!(moves.manner[row] & Manner.touch)) return false;
  const target = movers.targetOf(row);
  return (
    across <= reachX(movers, from, target) + CONTACT + slack && down <= reachY(movers, from, target) + CONTACT + slack
  );
}

/** The last stretch to a thing: sets the velocity that ends the tick just in reach of where the thing will then be. */
export function closeIn(movers: Movers, row: number, isOffRoute: boolean): void {
  const { table, moves, dt } = movers;
  if (movers.riseToGoal(row) > 0) return;
  const target = movers.targetOf(row);
  const isSeen = target !== NOBODY && table.x[target] === moves.goalX[row] && table.y[target] === moves.goalY[row];
  let across = moves.goalX[row] - table.x[row];
  let down = moves.goalY[row] - table.y[row];
  // One who means to come nearer may be stopped, so only a move away is allowed for.
  const isLeaving = isSeen && table.preferredX[target] * across + table.preferredY[target] * down > 0;
  if (isLeaving) across += table.preferredX[target] * dt;
  if (isLeaving) down += table.preferredY[target] * dt;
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
  if (isFar && moves.state[row] === Move.moving && !isOffRoute) return;
  const isDone = travel <= 0 || (moves.state[row] === Move.arrived && !isLeaving);
  const pace = isDone ? 0 : Math.min(moves.pace[row], Math.min(off, travel + CONTACT / 2) / dt) / off;
  table.preferredX[row] = across * pace + 0;
  table.preferredY[row] = down * pace + 0;
  moves.isSafe[row] = 0;
  if (pace > 0) table.face(row, across, down);
}

/** A body that stands beside another and leads, through more who stand, to that one's goal. */
export interface Crowding {
  beside: number;
  /** How many bodies deep the goal is. */
  depth: number;
  /** Whether one stands on the very spot. */
  isCovered: boolean;
}

/** A quick test that rules most out: whether anybody stands beside a body. */
export function mayBeCrowded(movers: Movers, row: number): boolean {
  const { table } = movers;
  const index = table.index();
  for (let slot = table.isGhost[row] ? 0 : index.around(row, BESIDE + table.widest); slot-- > 0;) {
    const other = index.found[slot];
    if (other !== row && !table.passesThrough(row, other) && movers.isStanding(other)) return true;
  }
  return false;
}

/** Finds whether the goal of a body is taken by those who stand between the two. */
export function findCrowding(movers: Movers, row: number): Crowding | null {
  const { table, moves } = movers;
  const target = movers.targetOf(row);
  const size = 2 * table.radius[row];
  // A body covers a goal if it leaves no room anywhere near enough to it.
  const leeway = Math.max(ARRIVED, moves.within[row]);
  const covers = (other: number): boolean =>
    movers.riseToGoal(row, other) === 0 &&
    Math.abs(moves.goalX[row] - table.x[other]) < reachX(movers, row, other) - leeway &&
    Math.abs(moves.goalY[row] - table.y[other]) < reachY(movers, row, other) - leeway;
  const chains = [{ last: row, beside: NOBODY, depth: 0 }];
  const met = new Set([row]);
  let found: Crowding | null = null;
  // Once it has stood a while, it also follows a queue that winds away from the goal.
  const isWinding = moves.stalled[row] > movers.world.hz && moves.stalled[row] % LOOKS_EVERY === 0;
  for (let chain = chains.pop(); chain && met.size < LONGEST_QUEUE; chain = chains.pop()) {
    const { last, depth } = chain;
    const off = isWinding && depth > 0 ? Infinity : movers.distanceToGoal(row, last);
    // A gap that it does not fit is no way in.
    for (const other of table.solidsNear(last, depth === 0 ? BESIDE : Math.min(size, 1 - ARRIVED))) {
      const isAhead = movers.distanceToGoal(row, other) < off || (isWinding && isTowardsAim(table, row, other));
      if (met.has(other) || !movers.isStanding(other) || !isAhead) continue;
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

function isTowardsAim(table: EntityTable, row: number, other: number): boolean {
  return (
    table.across(row, other) * (table.aimX[row] - table.x[row]) +
      table.down(row, other) * (table.aimY[row] - table.y[row]) >
    0
  );
}

/** Whether it is not worth trying for a place nearer in. There may be one further round, in the first ring. */
export function isTaken(movers: Movers, row: number, { depth, isCovered }: Crowding): boolean {
  const { table, moves, world } = movers;
  const size = 2 * table.radius[row];
  const isOneSpot = isCovered && depth === 1 && !(moves.manner[row] & Manner.touch) && moves.within[row] < size;
  const lap = (LAP * size) / moves.pace[row];
  return isOneSpot || moves.stalled[row] / world.hz > (canCloseIn(movers, row) ? 2 * lap : depth > 1 ? 0 : lap) + 0.2;
}

/** Whether a body could go straight up to the thing that it is to touch, with nobody else in the way. */
export function canCloseIn(movers: Movers, row: number): boolean {
  const { table, moves, world } = movers;
  const target = movers.targetOf(row);
  if (!(moves.manner[row] & Manner.touch) || target === NOBODY || table.spaceBetween(row, target) > NEAR) return false;
  if (movers.riseToGoal(row) > 0) return false;
  const [across, down] = [moves.goalX[row] - table.x[row], moves.goalY[row] - table.y[row]];
  const share =
    1 - Math.min(reachX(movers, row, target) / Math.abs(across), reachY(movers, row, target) / Math.abs(down));
  const [x, y] = [across * share, down * share];
  const isInWay = (other: number): boolean => {
    const along = clamp((table.across(row, other) * x + table.down(row, other) * y) / (x * x + y * y), 0, 1);
    const miss = norm(table.across(row, other) - x * along, table.down(row, other) - y * along);
    return other !== target && along > 0 && miss < table.radius[row] + table.radius[other];
  };
  const to = { x: table.x[row] + x, y: table.y[row] + y };
  return (
    (table.isGhost[row] === 1 || !table.solidsNear(row, NEAR).some(isInWay)) &&
    world.archetypeAt(row).walls.isClear(table.boxOf(row), to)
  );
}
