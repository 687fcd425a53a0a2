import type { Point } from '../core/geometry.ts';
import type { Walls } from '../nav/sweep.ts';
import { clearLine, type Eye, inCone, type Sight } from './sight.ts';

/** The lengths of the runs of cells, row by row, that are unseen, seen, unseen… */
export interface SavedChart {
  runs: number[];
  lookedFrom: number;
}

/** How far in front of a wall its face is looked at. */
const BEFORE_FACE = 0.51;

/** Which cells someone who was given no map has seen. */
export class Chart {
  readonly width: number;
  readonly height: number;
  private readonly seen: Uint8Array;
  private lookedFrom: number;

  constructor(width: number, height: number, saved?: SavedChart) {
    this.width = width;
    this.height = height;
    this.seen = new Uint8Array(width * height);
    this.lookedFrom = saved?.lookedFrom ?? -1;
    let start = 0;
    saved?.runs.forEach((length, run) => this.seen.fill(run % 2, start, (start += length)));
  }

  /** True outside the level, where there is nothing to find. */
  hasSeen(x: number, y: number): boolean {
    return x < 0 || y < 0 || x >= this.width || y >= this.height || this.seen[y * this.width + x] === 1;
  }

  bordersUnseen(x: number, y: number): boolean {
    return !(this.hasSeen(x - 1, y) && this.hasSeen(x + 1, y) && this.hasSeen(x, y - 1) && this.hasSeen(x, y + 1));
  }

  /** For when the view may have changed, as by a door that it has opened. */
  lookAgain(): void {
    this.lookedFrom = -1;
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
        if (Math.abs(x - column) + Math.abs(y - row) > 1 && !showsCell(walls, sight, eye, x, y)) continue;
        seen[y * width + x] = 1;
        fresh.push({ x, y });
      }
    }
    return fresh;
  }

  save(): SavedChart {
    const runs = [0];
    for (const value of this.seen) {
      if (value !== (runs.length - 1) % 2) runs.push(0);
      runs[runs.length - 1]++;
    }
    return { runs, lookedFrom: this.lookedFrom };
  }
}

/** An open cell shows its centre, and a wall either of the faces that it turns to the eye. */
function showsCell(walls: Walls, sight: Sight, eye: Eye, column: number, row: number): boolean {
  const [x, y] = [column + 0.5, row + 0.5];
  if (!inCone(sight, eye, { x, y })) return false;
  if (!walls.isSolid(column, row)) return clearLine(walls, eye, { x, y });
  return (
    clearLine(walls, eye, { x: x + Math.sign(eye.x - x) * BEFORE_FACE, y }) ||
    clearLine(walls, eye, { x, y: y + Math.sign(eye.y - y) * BEFORE_FACE })
  );
}
