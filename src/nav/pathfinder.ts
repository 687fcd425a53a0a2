import type { Point } from '../core/geometry.ts';
import { checkCount, misuse } from './checks.ts';
import { Grid } from './grid.ts';
import { GridSpace, type Moves } from './grid/grid-space.ts';
import type { Path, PathResult } from './path-result.ts';
import { GoalGuide } from './search/goal-guide.ts';
import { measureLandmarks } from './search/landmarks.ts';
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
}

/** Finds cheapest paths on a grid for one size of body. */
export class Pathfinder implements Finder {
  readonly grid: Grid;
  /** @internal */
  readonly space: GridSpace;
  /** For this package only: the search for plain 8-way paths, and the walls that it was made for. @internal */
  prepared: { search: PreparedSearch; walls: number } | undefined;
  private jumps: JumpSearch | undefined;
  private anyAngle: AnyAngleSearch | undefined;

  constructor(grid: Grid, { moves = 8, size = 1 }: PathfinderOptions) {
    if (!(grid instanceof Grid)) throw misuse('grid', 'made by createGrid', grid);
    if (moves !== 4 && moves !== 8 && moves !== 'any') throw misuse('moves', '4, 8 or "any"', moves);
    this.grid = grid;
    this.space = new GridSpace(grid.cells, checkCount('size', size, 1), moves);
  }

  /** Spends time now to answer faster. Paths cost the same afterwards, but may be other ones of equal cost. */
  prepare(): void {
    const { space } = this;
    space.catchUp();
    this.prepared = space.measured = undefined;
    if (space.moves === 8 && space.cells.isUniform) return this.adopt(prepareGrid(space.blocked));
    space.refreshRegions();
    if (space.moves === 'any' && space.cells.isUniform) this.anyAngleSearch().prepare();
    else space.measured = measureLandmarks(space, space.frontier);
  }

  /** For this package only: takes tables that were made for the grid as it is now. @internal */
  adopt(tables: PreparedTables): void {
    const { blocked, cells } = this.space;
    this.prepared = { search: new PreparedSearch(blocked, tables), walls: cells.wallChanges };
    this.jumps = undefined;
  }

  /** The cheapest path. `findPath` has more options. */
  find(from: Point, to: Point): PathResult {
    const { space, prepared } = this;
    space.catchUp();
    const start = space.locate(space.resolve(from, 'from'));
    const goal = space.locate(space.resolve(to, 'to'));
    if (start < 0 || goal < 0) return { status: 'none', reason: start < 0 ? 'start-blocked' : 'goal-blocked' };
    const uniform = space.moves !== 4 && space.cells.isUniform;
    let path: Path | null = null;
    if (uniform && prepared?.walls === space.cells.wallChanges) {
      path = prepared.search.find(from.x | 0, from.y | 0, to.x | 0, to.y | 0);
    } else if (space.reachFrom(start)(goal) || (space.inset > 0 && [from, to].some((end) => this.isPinched(end)))) {
      if (!uniform) path = this.findWeighted(start, goal, from, to);
      else if (space.moves === 8)
        path = (this.jumps ??= new JumpSearch(space.blocked)).find(from.x, from.y, to.x, to.y);
      else path = this.anyAngleSearch().find(from.x, from.y, to.x, to.y);
      // The next such query will need no search.
      if (path === null) space.refreshRegions();
    }
    if (path === null) return { status: 'none', reason: 'disconnected' };
    return { status: 'found', points: path.points, length: path.length };
  }

  private findWeighted(start: number, goal: number, from: Point, to: Point): Path | null {
    const { space } = this;
    const { frontier } = space;
    frontier.begin(space, [start], new GoalGuide(space, [goal]));
    const slot = frontier.run(space);
    return slot < 0 ? null : space.describe(frontier.trace(slot), frontier.costs[slot], from, to);
  }

  private anyAngleSearch(): AnyAngleSearch {
    const { size, cells } = this.space;
    return (this.anyAngle ??= new AnyAngleSearch(cells.bits, size === 1 ? 0 : size));
  }

  /** A point where two walls meet corner to corner belongs to the regions on both sides. */
  private isPinched({ x, y }: Point): boolean {
    const { blocked } = this.space;
    if (!Number.isInteger(x) || !Number.isInteger(y)) return false;
    return (
      (blocked.isSolid(x, y) && blocked.isSolid(x - 1, y - 1)) ||
      (blocked.isSolid(x - 1, y) && blocked.isSolid(x, y - 1))
    );
  }
}

/** A pathfinder for one body size and one way of moving on a grid. It sees later edits to the grid. */
export function createPathfinder(grid: Grid, options: PathfinderOptions = {}): Pathfinder {
  return new Pathfinder(grid, options);
}
