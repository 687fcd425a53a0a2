import type { BitGrid } from './bit-grid.ts';
import { HubSearch } from './hub-search.ts';
import { LandmarkSearch } from './landmark-search.ts';
import { type Path, PathPen } from './octile.ts';
import type { PreparedTables } from './prepared-tables.ts';
import { Links, Subgoals } from './subgoals.ts';

/**
 * Shortest 8-way paths from prepared tables. It is valid while the grid stays as it was when they were made. A plain
 * walk, diagonal and then straight, wins a tie unless it grazes a corner.
 */
export class PreparedSearch {
  private readonly subgoals: Subgoals;
  private readonly between: HubSearch | LandmarkSearch;
  private readonly pen = new PathPen();
  private readonly from: Links;
  private readonly to: Links;

  constructor(bits: BitGrid, tables: PreparedTables) {
    const labelled = tables.labelStarts.length > 0;
    const subgoals = (this.subgoals = new Subgoals(bits, labelled));
    this.between = labelled ? new HubSearch(subgoals, tables) : new LandmarkSearch(bits, subgoals, tables);
    this.from = new Links(subgoals);
    this.to = new Links(subgoals);
  }

  /** Both ends must be open cells. Null when there is no way. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    const { subgoals, from, to, pen } = this;
    pen.start(fromX, fromY);
    if (subgoals.isClear(fromX, fromY, toX, toY)) {
      pen.legTo(toX, toY);
      return pen.finish();
    }
    subgoals.link(fromX, fromY, from);
    subgoals.link(toX, toY, to);
    return from.count > 0 && to.count > 0 ? this.between.find(from, to, pen) : null;
  }
}
