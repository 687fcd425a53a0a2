import type { Point } from '../core/geometry.ts';
import { checkCount, misuse } from './checks.ts';
import { Grid } from './grid.ts';
import { nodesAlong, pullTight } from './grid/grid-path.ts';
import { GridSpace, type Moves } from './grid/grid-space.ts';
import type { Path, PathResult } from './path-result.ts';
import { measureLandmarks } from './search/landmarks.ts';
import { type FindOptions, searchNow } from './search/path-search.ts';
import type { Finder } from './search/space.ts';
import { AnyAngleSearch } from './uniform/any-angle-search.ts';
import { JumpSearch } from './uniform/jump-search.ts';
import { PreparedSearch } from './uniform/prepared-search.ts';
import { type PreparedTables, prepareGrid } from './uniform/prepared-tables.ts';

export interface PathfinderOptions {
  /** 8 unless given. No move cuts a corner. */
  moves?: Moves;
  /** The body covers this many cells each way, right of and below its point. 1 unless given, which with 'any' is a point. */
  size?: number;
  /** Joins cells by straight lines at any angle, wherever the whole body clears the walls and pays no more. */
  smooth?: boolean;
}

/** Finds cheapest paths on a grid for one size of body. */
export class Pathfinder implements Finder {
  readonly grid: Grid;
  readonly space: GridSpace;
  /** For this package only: the tables for plain 8-way paths, and the walls that they were made for. */
  prepared: { tables: PreparedTables; search: PreparedSearch; walls: number } | undefined;
  private jumps: JumpSearch | undefined;
  private anyAngle: AnyAngleSearch | undefined;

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
    this.prepared = space.measured = undefined;
    if (space.moves === 8 && space.cells.isUniform) return this.adopt(prepareGrid(space.blocked));
    space.reachFrom(0, true);
    if (space.moves === 'any' && space.cells.isUniform) this.anyAngleSearch().prepare();
    else space.measured = measureLandmarks(space, space.frontier);
  }

  /** For this package only: takes tables that were made for the grid as it is now. */
  adopt(tables: PreparedTables): void {
    const { blocked, cells } = this.space;
    this.prepared = { tables, search: new PreparedSearch(blocked, tables), walls: cells.wallChanges };
    this.jumps = undefined;
  }

  find(from: Point, to: Point, options?: FindOptions): PathResult {
    const { space } = this;
    space.catchUp();
    const uniform = space.moves !== 4 && space.cells.isUniform && options?.budget === undefined;
    if (uniform && options?.within === undefined) {
      const result = this.findUniform(from, to);
      if (result.status === 'found' || !options?.nearest) return result;
    }
    const { result } = searchNow(space, from, [to], options ?? {});
    if (!uniform || space.moves !== 'any' || result.status === 'none') return result;
    return { ...result, ...this.findAnyAngle(from, result.points[result.points.length - 1]) };
  }

  private findUniform(from: Point, to: Point): PathResult {
    const { space, prepared } = this;
    const start = space.locate(space.resolve(from, 'from'));
    const goal = space.locate(space.resolve(to, 'to'));
    if (start < 0) return { status: 'none', reason: 'start-blocked' };
    if (goal < 0) return { status: 'none', reason: 'goal-blocked' };
    let path: Path | null = null;
    if (prepared?.walls === space.cells.wallChanges) {
      path = prepared.search.find(from.x, from.y, to.x, to.y);
    } else if (space.reachFrom(start, false)(goal) || this.isPinched(from) || this.isPinched(to)) {
      if (space.moves === 'any') path = this.findAnyAngle(from, to);
      else path = (this.jumps ??= new JumpSearch(space.blocked)).find(from.x, from.y, to.x, to.y);
      // Brings the regions up to date, so that the next such query needs no search.
      if (path === null) space.reachFrom(start, true);
    }
    if (path === null) return { status: 'none', reason: 'disconnected' };
    if (space.smooth && space.moves === 8)
      path = pullTight(space, nodesAlong(path.points, this.grid.width), path.length);
    return { status: 'found', points: path.points, length: path.length };
  }

  private findAnyAngle(from: Point, to: Point): Path | null {
    return this.anyAngleSearch().find(from.x, from.y, to.x, to.y);
  }

  private anyAngleSearch(): AnyAngleSearch {
    const { size, cells } = this.space;
    return (this.anyAngle ??= new AnyAngleSearch(cells.bits, size === 1 ? 0 : size));
  }

  /** A point where two walls meet corner to corner belongs to the regions on both sides. */
  private isPinched({ x, y }: Point): boolean {
    const { inset, blocked } = this.space;
    if (inset === 0 || !Number.isInteger(x) || !Number.isInteger(y)) return false;
    return (
      (blocked.isSolid(x, y) && blocked.isSolid(x - 1, y - 1)) ||
      (blocked.isSolid(x - 1, y) && blocked.isSolid(x, y - 1))
    );
  }
}

export function createPathfinder(grid: Grid, options: PathfinderOptions = {}): Pathfinder {
  return new Pathfinder(grid, options);
}
