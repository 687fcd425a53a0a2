import type { BitGrid } from './bit-grid.ts';
import { HubSearch } from './hub-search.ts';
import { LandmarkSearch } from './landmark-search.ts';
import { lesser, type Path, pathThrough, sign } from './octile.ts';
import type { PreparedTables } from './prepared-tables.ts';

/**
 * Shortest 8-way paths from prepared tables. It is valid while the grid stays as it was when they were made. A plain
 * walk, diagonal and then straight, wins a tie.
 */
export class PreparedSearch {
  private readonly bits: BitGrid;
  private readonly between: HubSearch | LandmarkSearch;
  private readonly ends = new Int32Array(4);

  constructor(bits: BitGrid, tables: PreparedTables) {
    this.bits = bits;
    this.between = tables.labelStarts.length > 0 ? new HubSearch(bits, tables) : new LandmarkSearch(bits, tables);
  }

  /** The tables that it was given. */
  get tables(): PreparedTables {
    return this.between.tables;
  }

  /** Both ends must be open cells. Null when there is no way. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    if (!isPlainWalk(this.bits, fromX, fromY, toX, toY)) return this.between.find(fromX, fromY, toX, toY);
    const { ends } = this;
    ends[0] = fromX;
    ends[1] = fromY;
    ends[2] = toX;
    ends[3] = toY;
    return pathThrough(ends);
  }
}

/** Whether a walk between two open cells, diagonal and then straight, meets no wall. */
function isPlainWalk({ rows, columns }: BitGrid, x: number, y: number, toX: number, toY: number): boolean {
  const across = sign(toX - x);
  const down = sign(toY - y);
  const steps = lesser(Math.abs(toX - x), Math.abs(toY - y));
  const bendX = x + Math.imul(steps, across);
  const bendY = y + Math.imul(steps, down);
  const isOpen =
    bendY === toY
      ? rows.next(toY, lesser(bendX, toX), 1) > Math.max(bendX, toX)
      : columns.next(toX, lesser(bendY, toY), 1) > Math.max(bendY, toY);
  for (; isOpen && x !== bendX; x += across, y += down)
    if (rows.at(y, x + across) | rows.at(y + down, x) | rows.at(y + down, x + across)) return false;
  return isOpen;
}
