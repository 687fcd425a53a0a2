import type { Box, Point } from '../../core/geometry.ts';
import type { Level } from '../../level/level.ts';

/** Turns a level's cells, which characters think in, into the game's own units, and back. */
export class Frame {
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** The game's coordinates of the level's top-left corner. */
  readonly origin: Point;

  /** `tile` replaces the level's own size of cell. */
  constructor(level: Level, tile?: number) {
    this.cellWidth = tile ?? level.cellWidth;
    this.cellHeight = tile ?? level.cellHeight;
    this.origin = { x: level.origin.x * this.cellWidth, y: level.origin.y * this.cellHeight };
  }

  toGame({ x, y }: Point): Point {
    return { x: x * this.cellWidth + this.origin.x, y: y * this.cellHeight + this.origin.y };
  }

  boxToGame(box: Box): Box {
    return { ...this.toGame(box), w: box.w * this.cellWidth, h: box.h * this.cellHeight };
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
}
