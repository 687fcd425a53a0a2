import { Heap } from '../../core/heap.ts';
import type { BitGrid } from './bit-grid.ts';
import { octile, type Path, pathThrough, sign } from './octile.ts';

export type { Path };

/** A lower bound on the distance from a jump point to the goal of the current search. */
export type Bound = (x: number, y: number) => number;

/**
 * Jump point search over bit rows. It keeps nothing about the walls, so it sees every edit at once.
 *
 * Each leg of a path runs diagonally first and then straight, and ends at a jump point or the goal. Jump points are
 * taken by lowest estimate, then by least distance left; of two equal ways to one, the first found stays.
 */
export class JumpSearch {
  private readonly bits: BitGrid;
  private readonly bound?: Bound;
  private readonly open = new Heap();
  private stops = new Int32Array(0);
  /** By cell: the search that last reached it. `costs` and `parents` hold only for the current one. */
  private readonly reachedIn: Int32Array;
  private readonly costs: Float64Array;
  private readonly parents: Int32Array;
  private search = 0;
  private goalX = 0;
  private goalY = 0;
  /** The jump point that is being expanded. */
  private cell = 0;
  private cellX = 0;
  private cellY = 0;

  constructor(bits: BitGrid, bound?: Bound) {
    const cells = bits.width * bits.height;
    this.bits = bits;
    this.bound = bound;
    this.reachedIn = new Int32Array(cells);
    this.costs = new Float64Array(cells);
    this.parents = new Int32Array(cells);
  }

  /** Both ends must be open cells. Null when there is no way. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    const { open, costs } = this;
    const { width } = this.bits;
    if (++this.search > 0x3fff_ffff) {
      this.reachedIn.fill(0);
      this.search = 1;
    }
    const start = fromY * width + fromX;
    this.goalX = toX;
    this.goalY = toY;
    this.reachedIn[start] = this.search;
    this.parents[start] = start;
    costs[start] = 0;
    open.clear();
    open.push(start, 0);
    while (open.size > 0) {
      const estimate = open.lowest;
      const cell = (this.cell = open.pop());
      const y = (this.cellY = (cell / width) | 0);
      const x = (this.cellX = cell - y * width);
      if (cell !== start && estimate > costs[cell] + this.leftFrom(x, y)) continue;
      // A leg to the goal costs just what was estimated, and no estimate is lower, so the search is over.
      if (this.expand(x, y)) return this.trace();
    }
    return null;
  }

  /** Follows each leg that a shortest path may take from a jump point. True when one meets the goal. */
  private expand(x: number, y: number): boolean {
    const { width, rows } = this.bits;
    const parent = this.parents[this.cell];
    if (parent === this.cell) {
      if (x === this.goalX && y === this.goalY) return true;
      const dx = this.goalX < x ? -1 : 1;
      const dy = this.goalY < y ? -1 : 1;
      return (
        this.alongRow(x, y, dx) ||
        this.alongColumn(x, y, dy) ||
        this.slant(x, y, dx, dy) ||
        this.alongRow(x, y, -dx) ||
        this.alongColumn(x, y, -dy) ||
        this.slant(x, y, -dx, dy) ||
        this.slant(x, y, dx, -dy) ||
        this.slant(x, y, -dx, -dy)
      );
    }
    const parentY = (parent / width) | 0;
    const legX = x - (parent - parentY * width);
    const legY = y - parentY;
    if (Math.abs(legX) > Math.abs(legY)) {
      const dx = sign(legX);
      for (let dy = -1; dy < 2; dy += 2) {
        if (rows.at(y + dy, x - dx) && (this.alongColumn(x, y, dy) || this.slant(x, y, dx, dy))) return true;
      }
      return this.alongRow(x, y, dx);
    }
    const dy = sign(legY);
    for (let dx = -1; dx < 2; dx += 2) {
      if (rows.at(y - dy, x + dx) && (this.alongRow(x, y, dx) || this.slant(x, y, dx, dy))) return true;
    }
    return this.alongColumn(x, y, dy);
  }

  private slant(x: number, y: number, dx: number, dy: number): boolean {
    const { rows } = this.bits;
    while ((rows.at(y, x + dx) | rows.at(y + dy, x) | rows.at(y + dy, x + dx)) === 0) {
      x += dx;
      y += dy;
      if (this.alongRow(x, y, dx) || this.alongColumn(x, y, dy)) return true;
    }
    return false;
  }

  private alongRow(x: number, y: number, dx: number): boolean {
    const steps = this.bits.rows.scan(y, x, dx);
    if (y === this.goalY && passes(steps, Math.imul(this.goalX - x, dx))) return true;
    if (steps > 0) this.reach(x + steps * dx, y);
    return false;
  }

  private alongColumn(x: number, y: number, dy: number): boolean {
    const steps = this.bits.columns.scan(x, y, dy);
    if (x === this.goalX && passes(steps, Math.imul(this.goalY - y, dy))) return true;
    if (steps > 0) this.reach(x, y + steps * dy);
    return false;
  }

  private reach(x: number, y: number): void {
    const { costs, reachedIn } = this;
    const cell = y * this.bits.width + x;
    const cost = costs[this.cell] + octile(x - this.cellX, y - this.cellY);
    if (reachedIn[cell] === this.search && costs[cell] <= cost) return;
    reachedIn[cell] = this.search;
    costs[cell] = cost;
    this.parents[cell] = this.cell;
    const left = this.leftFrom(x, y);
    this.open.push(cell, cost + left, left);
  }

  private leftFrom(x: number, y: number): number {
    const unhindered = octile(this.goalX - x, this.goalY - y);
    return this.bound ? Math.max(unhindered, this.bound(x, y)) : unhindered;
  }

  private trace(): Path {
    const { parents } = this;
    const { width } = this.bits;
    let end = 4;
    for (let { cell } = this; parents[cell] !== cell; cell = parents[cell]) end += 2;
    if (this.stops.length < end) this.stops = new Int32Array(2 * end);
    const { stops } = this;
    stops[end - 2] = this.goalX;
    stops[end - 1] = this.goalY;
    for (let at = end - 4, { cell } = this; at >= 0; at -= 2, cell = parents[cell]) {
      stops[at] = cell % width;
      stops[at + 1] = (cell / width) | 0;
    }
    return pathThrough(stops, end);
  }
}

/** Whether a scan that gave `steps` covers the cell that is `distance` steps along. The goal is never solid. */
function passes(steps: number, distance: number): boolean {
  return distance >= 0 && distance <= Math.abs(steps);
}
