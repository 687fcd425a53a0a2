import type { Point } from '../core/geometry.ts';
import { checkCount, misuse } from './checks.ts';
import { Grid } from './grid.ts';
import { GridSpace, type Moves } from './grid/grid-space.ts';
import type { Path, PathResult } from './path-result.ts';
import { measureLandmarks } from './search/landmarks.ts';
import { type FindOptions, searchNow } from './search/path-search.ts';
import type { Finder } from './search/space.ts';
import { JumpSearch } from './uniform/jump-search.ts';

export interface PathfinderOptions {
  /** 8 unless given. No move cuts a corner. */
  moves?: Moves;
  /** The body covers this many cells each way, right of and below its point. 1 unless given. */
  size?: number;
  /** Joins cells by straight lines at any angle, wherever the whole body clears the walls and pays no more. */
  smooth?: boolean;
}

/** Finds cheapest paths on a grid for one size of body. */
export class Pathfinder implements Finder {
  readonly grid: Grid;
  readonly space: GridSpace;
  private jumps: JumpSearch | undefined;

  constructor(grid: Grid, { moves = 8, size = 1, smooth = false }: PathfinderOptions) {
    if (!(grid instanceof Grid)) throw misuse('grid', 'made by createGrid', grid);
    if (moves !== 4 && moves !== 8 && moves !== 'any') throw misuse('moves', '4, 8 or "any"', moves);
    this.grid = grid;
    this.space = new GridSpace(grid.cells, checkCount('size', size, 1), moves, smooth);
  }

  /** Spends time now to answer faster. Paths cost the same afterwards, but may be other ones of equal cost. */
  prepare(): void {
    const { space } = this;
    space.catchUp();
    space.reachFrom(0, true);
    if (space.moves === 4 || !space.cells.isUniform) space.measured = measureLandmarks(space, space.frontier);
  }

  find(from: Point, to: Point, options?: FindOptions): PathResult {
    const { space } = this;
    space.catchUp();
    const direct = space.moves === 8 && !space.smooth && space.cells.isUniform;
    if (direct && options?.budget === undefined && options?.within === undefined) {
      const result = this.findUniform(from, to);
      if (result.status === 'found' || !options?.nearest) return result;
    }
    return searchNow(space, from, [to], options ?? {}).result;
  }

  private findUniform(from: Point, to: Point): PathResult {
    const { space } = this;
    const start = space.locate(space.resolve(from, 'from'));
    const goal = space.locate(space.resolve(to, 'to'));
    if (start < 0) return { status: 'none', reason: 'start-blocked' };
    if (goal < 0) return { status: 'none', reason: 'goal-blocked' };
    if (space.reachFrom(start, false)(goal)) {
      const path: Path | null = (this.jumps ??= new JumpSearch(space.blocked)).find(from.x, from.y, to.x, to.y);
      if (path !== null) return { status: 'found', points: path.points, length: path.length };
      space.reachFrom(start, true);
    }
    return { status: 'none', reason: 'disconnected' };
  }
}

export function createPathfinder(grid: Grid, options: PathfinderOptions = {}): Pathfinder {
  return new Pathfinder(grid, options);
}
