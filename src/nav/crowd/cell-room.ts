import type { Point } from '../../core/geometry.ts';
import { misuse } from '../checks.ts';
import { slide, type Walls } from '../sweep.ts';
import type { Bodies } from './bodies.ts';
import type { VelocityChoice } from './velocity-choice.ts';
import { type MakeRoom, WALL, type WallRoom } from './wall-room.ts';

/** An overlap thinner than this is touching, as in `slide`. A body may go right up to a wall, or it could never line up with a gap that it just fits. */
const ROUNDING = 1e-11;

/** What stops each body. */
type WallsOf = (body: number) => Walls;

/** For bodies that the same walls stop. */
export function amongCells(walls: Walls): MakeRoom {
  if (typeof walls?.isSolid !== 'function') throw misuse('Walls', 'a grid, or anything with isSolid(x, y)', walls);
  return (bodies) => new CellRoom(() => walls, bodies);
}

const AXES: readonly Point[] = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

/** How far a box can go in each direction, in any mix, without entering a wall. */
export class CellRoom implements WallRoom {
  readonly isSlanted = false;
  readonly ways = AXES;
  reach = 0.5;
  moveX = 0.5;
  moveY = 0.5;

  /** Each is at most `reach`. */
  private west = 0.5;
  private east = 0.5;
  private north = 0.5;
  private south = 0.5;
  nudgeX = 0.5;
  nudgeY = 0.5;

  private readonly wallsOf: WallsOf;
  private readonly bodies: Bodies;

  constructor(wallsOf: WallsOf, bodies: Bodies) {
    this.bodies = bodies;
    this.wallsOf = wallsOf;
  }

  /** Cells that the box is already in do not hold it, so it can get out. */
  measure(body: number): boolean {
    const { x, y, w, h } = this.bodies;
    const { reach } = this;
    const walls = this.wallsOf(body);
    const left = x[body] - w[body] / 2;
    const right = x[body] + w[body] / 2;
    const top = y[body] - h[body] / 2;
    const bottom = y[body] + h[body] / 2;
    const firstColumn = Math.floor(left + ROUNDING);
    const lastColumn = Math.floor(right - ROUNDING);
    const firstRow = Math.floor(top + ROUNDING);
    const lastRow = Math.floor(bottom - ROUNDING);
    this.west = this.east = this.north = this.south = reach;
    let isNear = false;
    let hasCorners = false;
    // Faces come first, because a face may already keep the box from the corners beside it.
    for (let pass = 0; pass < (hasCorners ? 2 : 1); pass++) {
      for (let row = Math.floor(top - reach); row <= bottom + reach; row++) {
        const isBeside = row >= firstRow && row <= lastRow;
        for (let column = Math.floor(left - reach); column <= right + reach; column++) {
          const isInLine = column >= firstColumn && column <= lastColumn;
          if ((isBeside && isInLine) || !walls.isSolid(column, row)) continue;
          isNear = true;
          const isEast = column > lastColumn;
          const isSouth = row > lastRow;
          const gapX = Math.max(0, isEast ? column - right : left - column - 1);
          const gapY = Math.max(0, isSouth ? row - bottom : top - row - 1);
          let limitsX = isBeside;
          if (!isBeside && !isInLine) {
            hasCorners = true;
            if (pass === 0) continue;
            if ((isEast ? this.east : this.west) <= gapX || (isSouth ? this.south : this.north) <= gapY) continue;
            limitsX = (isEast ? this.moveX : -this.moveX) - gapX < (isSouth ? this.moveY : -this.moveY) - gapY;
          }
          if (limitsX && isEast) this.east = Math.min(this.east, gapX);
          else if (limitsX) this.west = Math.min(this.west, gapX);
          else if (isSouth) this.south = Math.min(this.south, gapY);
          else this.north = Math.min(this.north, gapY);
        }
      }
    }
    return isNear;
  }

  /** For a box whose move is mostly stopped by a wall that covers only its edge. */
  findNudge(body: number): void {
    const { x, y, w, h } = this.bodies;
    const { moveX, moveY } = this;
    const walls = this.wallsOf(body);
    this.nudgeX = this.nudgeY = 0;
    const isLevel = Math.abs(moveX) > Math.abs(moveY);
    const move = isLevel ? moveX : moveY;
    const room = isLevel ? (move > 0 ? this.east : this.west) : move > 0 ? this.south : this.north;
    if (room >= Math.abs(move)) return;
    const line = Math.floor(
      (isLevel ? x[body] : y[body]) + Math.sign(move) * ((isLevel ? w[body] : h[body]) / 2 + room + 0.5),
    );
    const middle = isLevel ? y[body] : x[body];
    const breadth = isLevel ? h[body] : w[body];
    const first = Math.floor(middle - breadth / 2 + ROUNDING);
    const last = Math.floor(middle + breadth / 2 - ROUNDING);
    const isFirstSolid = isLevel ? walls.isSolid(line, first) : walls.isSolid(first, line);
    if (isFirstSolid === (isLevel ? walls.isSolid(line, last) : walls.isSolid(last, line))) return;
    const spare = (Math.ceil(breadth) - breadth) / 4;
    const nudge = isFirstSolid ? first + 1 + spare + breadth / 2 - middle : last - spare - breadth / 2 - middle;
    if (isLevel) this.nudgeY = nudge;
    else this.nudgeX = nudge;
  }

  cut(_: number, dt: number): void {
    this.moveX = Math.max(-this.west / dt, Math.min(this.east / dt, this.moveX));
    this.moveY = Math.max(-this.north / dt, Math.min(this.south / dt, this.moveY));
  }

  slide(body: number, dx: number, dy: number): Point {
    return slide(this.wallsOf(body), this.bodies.boxOf(body), dx, dy);
  }

  confine(choice: VelocityChoice): void {
    for (let side = 0; side < 4; side++) {
      const room = side === 0 ? this.west : side === 1 ? this.east : side === 2 ? this.north : this.south;
      if (room === this.reach) continue;
      choice.normalX = side === 0 ? 1 : side === 1 ? -1 : 0;
      choice.normalY = side === 2 ? 1 : side === 3 ? -1 : 0;
      choice.least = (-room / this.reach) * choice.speed;
      choice.insist(WALL);
    }
  }
}
