import type { BitGrid } from './bit-grid.ts';
import { HubSearch } from './hub-search.ts';
import { LandmarkSearch } from './landmark-search.ts';
import { type Path, PathPen, sign } from './octile.ts';
import type { PreparedTables } from './prepared-tables.ts';
import { Links, Subgoals } from './subgoals.ts';

/**
 * Shortest 8-way paths from prepared tables. It is valid while the grid stays as it was when they were made. A plain
 * walk, diagonal and then straight, wins a tie.
 */
export class PreparedSearch {
  private readonly bits: BitGrid;
  private readonly subgoals: Subgoals;
  private readonly between: HubSearch | LandmarkSearch;
  private readonly from: Links;
  private readonly to: Links;

  constructor(bits: BitGrid, tables: PreparedTables) {
    const labelled = tables.labelStarts.length > 0;
    const subgoals = (this.subgoals = new Subgoals(bits, labelled));
    this.bits = bits;
    this.between = labelled ? new HubSearch(subgoals, tables) : new LandmarkSearch(bits, subgoals, tables);
    this.from = new Links(subgoals);
    this.to = new Links(subgoals);
  }

  /** Both ends must be open cells. Null when there is no way. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    const { subgoals, from, to } = this;
    const pen = new PathPen(fromX, fromY);
    if (this.isClear(fromX, fromY, toX, toY)) {
      pen.legTo(toX, toY);
      return pen.finish();
    }
    subgoals.link(fromX, fromY, from);
    subgoals.link(toX, toY, to);
    return from.count > 0 && to.count > 0 ? this.between.find(from, to, pen) : null;
  }

  /** Whether a walk that goes diagonally first and then straight meets no wall. */
  private isClear(x: number, y: number, toX: number, toY: number): boolean {
    const { rows } = this.bits;
    const dx = sign(toX - x);
    const dy = sign(toY - y);
    for (; x !== toX && y !== toY; x += dx, y += dy) {
      if (rows.at(y, x + dx) | rows.at(y + dy, x) | rows.at(y + dy, x + dx)) return false;
    }
    // Both cells are open, so a straight run is clear unless a scan stops at a wall before the goal.
    const lines = y === toY ? rows : this.bits.columns;
    const [line, end, step] = y === toY ? [y, toX, dx] : [x, toY, dy];
    for (let at = y === toY ? x : y; (end - at) * step > 0;) {
      const steps = lines.scan(line, at, step);
      if (steps < 0) return (end - at) * step < -steps;
      at += steps * step;
    }
    return true;
  }
}
