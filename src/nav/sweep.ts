import { type Box, MutableBox, type Point, rise } from '../core/geometry.ts';

/** Whatever stops a body or a ray, cell by cell. Cells outside the level must be solid. */
export interface Walls {
  isSolid(x: number, y: number): boolean;
}

/** Rounding error that still counts as touching a wall rather than entering it. */
const ROUNDING = 1e-11;

/** How far short of a wall a blocked body stops, so that rounding cannot carry it in. */
const SKIN = 1e-7;

/** No level reaches this far. */
const FURTHEST = 1e9;

/** The row or column that holds a coordinate, as a number that engines can keep as an integer. */
function lineAt(coordinate: number): number {
  return Math.floor(coordinate > FURTHEST ? FURTHEST : coordinate < -FURTHEST ? -FURTHEST : coordinate) | 0;
}

const [swept, sweptTo] = [new MutableBox(), new MutableBox()];

/** Whether a box can go straight to `to` without entering a wall. Touching one is allowed. */
export function canSweep(walls: Walls, box: Box, to: Point): boolean {
  swept.x = box.x;
  swept.y = box.y;
  swept.w = box.w;
  swept.h = box.h;
  sweptTo.x = to.x;
  sweptTo.y = to.y;
  return canSweepBox(walls, swept, sweptTo);
}

/** The same, for code that runs on every tick. It meets one layout of object, and so makes no garbage. */
export function canSweepBox(walls: Walls, box: MutableBox, to: MutableBox): boolean {
  const { x, y } = box;
  const toX = to.x;
  const halfWidth = box.w / 2 - ROUNDING;
  const halfHeight = box.h / 2 - ROUNDING;
  const dx = toX - x;
  const dy = to.y - y;
  const step = dy < 0 ? -1 : 1;
  const lastRow = lineAt(to.y + step * halfHeight);
  for (let row = lineAt(y - step * halfHeight); step > 0 ? row <= lastRow : row >= lastRow; row += step) {
    // The centre's x when the box enters this row, and when it leaves.
    let enter = x;
    let leave = toX;
    if (dy !== 0) {
      const reach = step * (0.5 + halfHeight);
      enter += dx * Math.max(0, (row + 0.5 - reach - y) / dy);
      leave -= dx * Math.max(0, 1 - (row + 0.5 + reach - y) / dy);
    }
    const lastColumn = lineAt(Math.max(enter, leave) + halfWidth);
    for (let column = lineAt(Math.min(enter, leave) - halfWidth); column <= lastColumn; column++) {
      if (walls.isSolid(column, row)) return false;
    }
  }
  return true;
}

/** Whether a box overlaps no wall. */
export function fits(walls: Walls, box: Box): boolean {
  return canSweep(walls, box, box);
}

/** Where a box ends when it moves as far as the walls allow, sliding along those that it meets. */
export function slide(walls: Walls, box: Box, dx: number, dy: number): Point {
  const end = { x: box.x + dx, y: box.y + dy };
  if (canSweep(walls, box, end)) return end;
  const x = advance((along, across) => walls.isSolid(along, across), box.x, box.w, box.y, box.h, dx);
  const y = advance((along, across) => walls.isSolid(across, along), box.y, box.h, x, box.w, dy);
  return { x, y };
}

/** Moves along one axis, and gives the centre's new coordinate on it. */
function advance(
  isSolid: (along: number, across: number) => boolean,
  along: number,
  length: number,
  across: number,
  breadth: number,
  move: number,
): number {
  const step = move < 0 ? -1 : 1;
  const front = along + step * (length / 2 - ROUNDING);
  const lastLine = Math.floor(front + move);
  const lastCell = Math.floor(across + breadth / 2 - ROUNDING);
  for (let line = Math.floor(front) + step; line * step <= lastLine * step; line += step) {
    for (let cell = Math.floor(across - breadth / 2 + ROUNDING); cell <= lastCell; cell++) {
      if (!isSolid(line, cell)) continue;
      const stop = line + 0.5 - step * (0.5 + length / 2 + SKIN);
      return step > 0 ? Math.max(along, stop) : Math.min(along, stop);
    }
  }
  return along + move;
}

/** Whether a box that goes straight to `to` overlaps another on the way, at the start included. */
export function sweepMeets(box: Box, to: Point, other: Box): boolean {
  if (rise(box, other) > 0 && rise({ z: box.z, ...to }, other) > 0) return false;
  let enter = 0;
  let leave = 1;
  for (let axis = 0; axis < 2; axis++) {
    const offset = axis === 0 ? other.x - box.x : other.y - box.y;
    const move = axis === 0 ? to.x - box.x : to.y - box.y;
    const reach = (axis === 0 ? box.w + other.w : box.h + other.h) / 2 - ROUNDING;
    if (move === 0 && Math.abs(offset) >= reach) return false;
    if (move === 0) continue;
    enter = Math.max(enter, offset / move - reach / Math.abs(move));
    leave = Math.min(leave, offset / move + reach / Math.abs(move));
  }
  return enter < leave;
}

/** Whether a box that goes straight to `to` runs into another. Leaving one that it already overlaps does not count. */
export function runsInto(box: Box, to: Point, other: Box): boolean {
  return sweepMeets(box, to, other) && !sweepMeets(box, box, other);
}
