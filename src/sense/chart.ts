import type { Point } from '../core/geometry.ts';
import type { Walls } from '../nav/sweep.ts';
import { type SavedChart, SeenCells } from './seen-cells.ts';
import { clearLine, type Eye, inCone, type Sight } from './sight.ts';

export type { SavedChart } from './seen-cells.ts';

/** How far in front of a wall its face is looked at. */
const BEFORE_FACE = 0.51;

/** Which cells someone who was given no map has seen. */
export class Chart extends SeenCells {
  readonly width: number;
  readonly height: number;

  constructor(width: number, height: number, saved?: SavedChart) {
    super(width * height, saved);
    this.width = width;
    this.height = height;
  }

  /** True outside the level, where there is nothing to find. */
  hasSeen(x: number, y: number): boolean {
    return x < 0 || y < 0 || x >= this.width || y >= this.height || this.seen[y * this.width + x] === 1;
  }

  bordersUnseen(x: number, y: number): boolean {
    return !(this.hasSeen(x - 1, y) && this.hasSeen(x + 1, y) && this.hasSeen(x, y - 1) && this.hasSeen(x, y + 1));
  }

  /** Looks once from each cell that is entered, and gives the cells that are new. The four next cells are felt. */
  look(walls: Walls, sight: Sight, eye: Eye): Point[] {
    const { width, height, seen } = this;
    const [column, row] = [Math.floor(eye.x), Math.floor(eye.y)];
    const fresh: Point[] = [];
    if (this.lookedFrom === row * width + column) return fresh;
    this.lookedFrom = row * width + column;
    const reach = Math.ceil(sight.range) + 1;
    for (let y = Math.max(0, row - reach); y <= Math.min(height - 1, row + reach); y++) {
      for (let x = Math.max(0, column - reach); x <= Math.min(width - 1, column + reach); x++) {
        if (seen[y * width + x] === 1) continue;
        if (
          Math.abs(x - column) + Math.abs(y - row) > 1 &&
          !(inCone(sight, eye, { x: x + 0.5, y: y + 0.5 }) && showsCell(walls, eye, x, y))
        )
          continue;
        seen[y * width + x] = 1;
        fresh.push({ x, y });
      }
    }
    return fresh;
  }
}

/** An open cell shows its centre, and a wall either of the faces that it turns to the eye. */
export function showsCell(walls: Walls, eye: Point, column: number, row: number): boolean {
  const [x, y] = [column + 0.5, row + 0.5];

  if (!walls.isSolid(column, row)) return clearLine(walls, eye, { x, y });
  return (
    clearLine(walls, eye, { x: x + Math.sign(eye.x - x) * BEFORE_FACE, y }) ||
    clearLine(walls, eye, { x, y: y + Math.sign(eye.y - y) * BEFORE_FACE })
  );
}
