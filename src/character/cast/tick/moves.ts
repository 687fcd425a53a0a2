import { norm, type Point } from '../../../core/geometry.ts';
import { ARRIVED, Safety } from '../../locomotion/move-table.ts';
import type { Runtime } from '../../tasks/character.ts';
import { Displaced } from '../../world/entity-table.ts';
import type { World } from '../../world/world.ts';

/** In cells. */
const LONG_RISE = 0.5;

/** Whether a move in the game's units is that of the row's intent, in a frame that only scales and shifts. */
export function isIntended({ table, hz, frame }: World, row: number, dx: number, dy: number): boolean {
  return (
    frame.isAligned &&
    dx === (table.velocityX[row] / hz) * frame.cellWidth &&
    dy === (table.velocityY[row] / hz) * frame.cellHeight
  );
}

/** Any other move in the game's axes and units, in cells. Null if it proves to be that of the row's intent. */
export function moveInCells({ table, hz, frame }: World, row: number, given: Point): Point | null {
  const move = frame.vectorToCells(given);
  if (frame.isAligned) return move;
  const asked = frame.vectorToCells(frame.vectorToGame({ x: table.velocityX[row] / hz, y: table.velocityY[row] / hz }));
  return move.x === asked.x && move.y === asked.y ? null : move;
}

/** Whether a move need not go by way of the game's units to end on the bits that the game would report. */
function movesInCells({ cellWidth, cellHeight, origin, isAligned }: World['frame']): boolean {
  return !isAligned || (cellWidth === 1 && cellHeight === 1 && origin.x === 0 && origin.y === 0);
}

/** Moves a row as far as the walls let it: by so many cells, or else by its intent, which spares making a point. */
export function slideRow(runtime: Runtime, row: number, move: Point | null): void {
  const { world, ground } = runtime;
  const { table, frame, hz } = world;
  const { cellWidth, cellHeight, origin } = frame;
  const isInCells = movesInCells(frame);
  let across = move ? move.x : table.velocityX[row] / hz;
  let down = move ? move.y : table.velocityY[row] / hz;
  if (!move && !isInCells) {
    across = (across * cellWidth) / cellWidth;
    down = (down * cellHeight) / cellHeight;
  }
  let x = table.x[row] + across;
  let y = table.y[row] + down;
  const { isSafe, isSwept } = ground.movers.moves;
  const safety = !move && table.displaced[row] === 0 && ground.isLevelSame ? isSafe[row] : Safety.unknown;
  isSafe[row] = Safety.unknown;
  if (safety === Safety.clear) isSwept[row] = 0;
  if (safety === Safety.unknown) {
    const end = endOfSlide(runtime, row, { x: across, y: down });
    ({ x, y } = end);
    // Only a long slide can have left the floor that is nearest in height.
    if (end.z !== undefined && Math.abs(end.z - table.z[row]) > LONG_RISE) table.z[row] = end.z;
    table.displaced[row] ||= Displaced.moved;
  }
  if (!isInCells) {
    // By way of the game's units, so that a host that reports the end back changes no bit.
    x = frame.xInCells(x * cellWidth + origin.x, table.x[row]);
    y = frame.yInCells(y * cellHeight + origin.y, table.y[row]);
  }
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
  table.noteDrift(Math.max(Math.abs(table.movedX[row]), Math.abs(table.movedY[row])) / hz);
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
  const isInCells = movesInCells(frame);
  const [perX, perY] = isAligned ? [cellWidth, cellHeight] : [1, 1];
  const { thinks } = minds;
  let fastest = 0;
  for (let row = 0; row < count; row++) {
    if (!wasMoving[row] || !thinks[row]) continue;
    const dx = (velocityX[row] / hz) * perX;
    const dy = (velocityY[row] / hz) * perY;
    if (!isPlain || isSafe[row] === Safety.unknown || displaced[row] !== 0) {
      slideRow(runtime, row, null);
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
  table.noteDrift(fastest / hz);
}
