import { type Box, norm, type Point } from '../../core/geometry.ts';
import type { Level } from '../../level/level.ts';

/** Turns a level's cells, which characters think in, into the game's own units, and back. */
export class Frame {
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** The game's coordinates of the level's top-left corner. */
  readonly origin: Point;
  /** Whether it only scales and shifts x and y, so that `xInCells` and `yInCells` hold. */
  readonly isAligned: boolean = true;

  /** `tile` replaces the level's own size of cell. */
  constructor(level: Pick<Level, 'cellWidth' | 'cellHeight' | 'origin'>, tile?: number) {
    this.cellWidth = tile ?? level.cellWidth;
    this.cellHeight = tile ?? level.cellHeight;
    this.origin = { x: level.origin.x * this.cellWidth, y: level.origin.y * this.cellHeight };
  }

  toGame({ x, y }: Point): Point {
    return { x: x * this.cellWidth + this.origin.x, y: y * this.cellHeight + this.origin.y };
  }

  boxToGame(box: Box): Box {
    // Written out: adding fields to a spread is many times slower, and games ask for every box in every frame.
    const { x, y, z } = this.toGame(box);
    const w = box.w * this.cellWidth;
    const h = box.h * this.cellHeight;
    return z === undefined ? { x, y, w, h } : { x, y, z, w, h };
  }

  /** A coordinate that the game hands back as it was given is kept to the bit, so rounding cannot look like a move. */
  xInCells(x: number, old: number): number {
    return x === old * this.cellWidth + this.origin.x ? old : (x - this.origin.x) / this.cellWidth;
  }

  yInCells(y: number, old: number): number {
    return y === old * this.cellHeight + this.origin.y ? old : (y - this.origin.y) / this.cellHeight;
  }

  toCells({ x, y }: Point): Point {
    return { x: (x - this.origin.x) / this.cellWidth, y: (y - this.origin.y) / this.cellHeight };
  }

  /** Where a thing that was at `old` is, by the coordinates that the game has given. In 3D it may have no height. */
  placeFrom({ x, y }: Partial<Point>, old: Point): Point {
    return {
      x: x === undefined ? old.x : this.xInCells(x, old.x),
      y: y === undefined ? old.y : this.yInCells(y, old.y),
    };
  }

  /** For a move or a velocity. */
  vectorToGame({ x, y }: Point): Point {
    return { x: x * this.cellWidth, y: y * this.cellHeight };
  }

  vectorToCells({ x, y }: Point): Point {
    return { x: x / this.cellWidth, y: y / this.cellHeight };
  }

  /** The way, in cells, in which keys lead: x is right on the screen, and y is down. It need not be of unit length. */
  keysToCells(way: Point): Point {
    return way;
  }

  /** For a unit vector along which someone looks. */
  facingToGame(facing: Point): Point {
    if (this.isAligned) return { x: facing.x, y: facing.y };
    const { x, y, z } = this.vectorToGame({ x: facing.x, y: facing.y, z: 0 });
    const length = norm(norm(x, y), z ?? 0) || 1;
    return { x: x / length + 0, y: y / length + 0, ...(z !== undefined && { z: z / length + 0 }) };
  }

  /** What it gives need not be of unit length. */
  facingToCells(facing: Point): Point {
    return this.isAligned ? facing : this.vectorToCells(facing);
  }
}
