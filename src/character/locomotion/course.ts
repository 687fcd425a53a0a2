import { Manner, Move } from './move-table.ts';
import type { Movers } from './movers.ts';
import { dampJitter } from './steadiness.ts';

/** One who steers and gets less than so many cells along in so many seconds stands, until it wants to go some other way. */
const CORNERED = { cells: 0.3, seconds: 0.7 };
/** The cosine of the least turn that is another way. */
const OTHER_WAY = 0.8;

/** One tick of a body that has a velocity and no goal. */
export function keepCourse(movers: Movers, row: number): void {
  const { table, moves } = movers;
  table.face(row, moves.goalX[row], moves.goalY[row]);
  if (moves.manner[row] & Manner.smooth) {
    dampJitter(movers, row);
    watchProgress(movers, row);
    if (isCornered(movers, row)) return;
  }
  table.preferredX[row] = moves.goalX[row];
  table.preferredY[row] = moves.goalY[row];
}

export function isCornered({ moves, world }: Movers, row: number): boolean {
  return moves.state[row] === Move.steering && moves.stalled[row] > CORNERED.seconds * world.hz;
}

/** It keeps where it last got anywhere in `routed`, and the way that it then faced in `aim`. */
function watchProgress(movers: Movers, row: number): void {
  const { table, moves, world } = movers;
  const { x, y, facingX, facingY, aimX, aimY } = table;
  const along = (x[row] - moves.routedX[row]) * facingX[row] + (y[row] - moves.routedY[row]) * facingY[row];
  const hasTurned = facingX[row] * aimX[row] + facingY[row] * aimY[row] < OTHER_WAY;
  const isGoing = along > Math.min(CORNERED.cells, (moves.pace[row] * CORNERED.seconds) / 4);
  if (!hasTurned && !isGoing && !(isCornered(movers, row) && isWayOpen(movers, row))) {
    moves.stalled[row] = Math.min(moves.stalled[row] + 1, Math.ceil(CORNERED.seconds * world.hz) + 1);
    return;
  }
  moves.stalled[row] = 0;
  moves.routedX[row] = x[row];
  moves.routedY[row] = y[row];
  aimX[row] = facingX[row];
  aimY[row] = facingY[row];
}

function isWayOpen(movers: Movers, row: number): boolean {
  const { table, world } = movers;
  const body = movers.obstacleAt(row);
  const to = { x: body.x + table.facingX[row] * CORNERED.cells, y: body.y + table.facingY[row] * CORNERED.cells };
  const isAhead = (other: number): boolean =>
    table.across(row, other) * table.facingX[row] + table.down(row, other) * table.facingY[row] > 0;
  return (
    world.archetypeAt(row).walls.isClear(body, to) &&
    (table.isGhost[row] === 1 || !table.solidsNear(row, CORNERED.cells).some(isAhead))
  );
}
