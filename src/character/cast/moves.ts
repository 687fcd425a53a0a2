import { norm, type Point } from '../../core/geometry.ts';
import { ARRIVED, Safety } from '../locomotion/move-table.ts';
import type { Runtime } from '../tasks/character.ts';
import { Displaced } from '../world/entity-table.ts';

/** In cells. */
const LONG_RISE = 0.5;

/** Moves a row by `dx`, `dy` and, in 3D, `dz` in the game's axes and units, as far as the walls let it. */
export function slideRow(runtime: Runtime, row: number, dx: number, dy: number, dz?: number): void {
  const { world } = runtime;
  const { table, hz, frame } = world;
  const { cellWidth, cellHeight } = frame;
  const askedX = table.velocityX[row] / hz;
  const askedY = table.velocityY[row] / hz;
  if (frame.isAligned)
    return slideBy(
      runtime,
      row,
      dx / cellWidth,
      dy / cellHeight,
      dx === askedX * cellWidth && dy === askedY * cellHeight,
    );
  const move = frame.vectorToCells({ x: dx, y: dy, z: dz ?? 0 });
  const asked = frame.vectorToCells(frame.vectorToGame({ x: askedX, y: askedY }));
  if (move.x === asked.x && move.y === asked.y) slideBy(runtime, row, askedX, askedY, true);
  else slideBy(runtime, row, move.x, move.y, false);
}

function slideBy(runtime: Runtime, row: number, across: number, down: number, isAsAsked: boolean): void {
  const { world, ground } = runtime;
  const { table, frame } = world;
  const { cellWidth, cellHeight, origin } = frame;
  let x = table.x[row] + across;
  let y = table.y[row] + down;
  let z: number | undefined;
  const { isSafe, isSwept } = ground.movers.moves;
  const safety = isAsAsked && table.displaced[row] === 0 && ground.isLevelSame ? isSafe[row] : Safety.unknown;
  isSafe[row] = Safety.unknown;
  if (safety === Safety.clear) isSwept[row] = 0;
  if (safety === Safety.unknown) {
    ({ x, y, z } = endOfSlide(runtime, row, { x: across, y: down }));
    table.displaced[row] ||= Displaced.moved;
  }
  if (frame.isAligned) {
    // By way of the game's units, so that a host that reports the end back changes no bit.
    x = frame.xInCells(x * cellWidth + origin.x, table.x[row]);
    y = frame.yInCells(y * cellHeight + origin.y, table.y[row]);
  }
  // Only a long slide can have left the floor that is nearest in height.
  if (z !== undefined && Math.abs(z - table.z[row]) > LONG_RISE) table.z[row] = z;
  moveRow(runtime, row, x, y);
  if (world.grid || world.archetypeAt(row).kind.blocks) runtime.changed(world.rows[row]);
}

/** One who is stepping out of a wall is let through it. */
function endOfSlide({ world, ground, minds }: Runtime, row: number, move: Point): Point {
  const own = minds.character[row]?.locomotion.slide?.(world.rows[row], move);
  if (own) return own;
  const { table, space } = world;
  const { mask } = world.archetypeAt(row).travel;
  const body = table.boxOf(row);
  const out = ground.movers.moves.aside[row];
  const end = { x: body.x + move.x, y: body.y + move.y };
  const isLeaving =
    out && !space.isClear(body, body, mask) && (out[0] - body.x) * move.x + (out[1] - body.y) * move.y > 0;
  const isShort = out && norm(move.x, move.y) <= norm(out[0] - body.x, out[1] - body.y) + ARRIVED;
  return isLeaving ? (isShort ? end : table.cornersOf(out)[0]) : space.sweep(body, move, mask);
}

/** A move adds to the tick's velocity, and turns whatever has no mind of its own to face that way. In 3D it follows the floor. */
export function moveRow({ world: { table, hz, space }, minds }: Runtime, row: number, x: number, y: number): void {
  const dx = x - table.x[row];
  const dy = y - table.y[row];
  if (dx === 0 && dy === 0) return;
  table.x[row] = x;
  table.y[row] = y;
  if (table.hasHeight) table.z[row] = space.floorAt(x, y, table.z[row]);
  table.movedX[row] += dx * hz;
  table.movedY[row] += dy * hz;
  table.drift = Math.max(table.drift, Math.max(Math.abs(table.movedX[row]), Math.abs(table.movedY[row])) / hz);
  if (minds.thinks[row] === 0) table.face(row, dx, dy);
}

/** Makes every plain move of this tick, to the same bits as a host that slides each body by its intent. */
export function moveAll(runtime: Runtime): void {
  const { world, ground, minds } = runtime;
  const { table, hz } = world;
  const { count, x, y, velocityX, velocityY, movedX, movedY, displaced } = table;
  const { wasMoving, isSafe, isSwept } = ground.movers.moves;
  const { frame } = world;
  const { cellWidth, cellHeight, origin, isAligned } = frame;
  // A body that blocks the way changes the level as it goes.
  const isPlain = world.archetypes.every(({ kind, traits }) => !(kind.blocks && traits));
  const isInCells = !isAligned || (cellWidth === 1 && cellHeight === 1 && origin.x === 0 && origin.y === 0);
  const [perX, perY] = isAligned ? [cellWidth, cellHeight] : [1, 1];
  const { thinks } = minds;
  let fastest = 0;
  for (let row = 0; row < count; row++) {
    if (!wasMoving[row] || !thinks[row]) continue;
    const dx = (velocityX[row] / hz) * perX;
    const dy = (velocityY[row] / hz) * perY;
    if (!isPlain || isSafe[row] === Safety.unknown || displaced[row] !== 0) {
      slideBy(runtime, row, dx / perX, dy / perY, true);
      continue;
    }
    const toX = isInCells ? x[row] + dx : frame.xInCells((x[row] + dx / cellWidth) * cellWidth + origin.x, x[row]);
    const toY = isInCells ? y[row] + dy : frame.yInCells((y[row] + dy / cellHeight) * cellHeight + origin.y, y[row]);
    movedX[row] += (toX - x[row]) * hz;
    movedY[row] += (toY - y[row]) * hz;
    fastest = Math.max(fastest, Math.abs(movedX[row]), Math.abs(movedY[row]));
    x[row] = toX;
    y[row] = toY;
    if (table.hasHeight) table.z[row] = world.space.floorAt(toX, toY, table.z[row]);
    if (isSafe[row] === Safety.clear) isSwept[row] = 0;
    isSafe[row] = Safety.unknown;
  }
  table.drift = Math.max(table.drift, fastest / hz);
}
