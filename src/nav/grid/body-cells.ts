import type { Network, Steps } from '../search/space.ts';
import { BitGrid } from '../uniform/bit-grid.ts';
import { type Cells, STEP_X, STEP_Y } from './cells.ts';

// The bits of a cell's summary, after one for each direction in which the body can step from it.
const KNOWN = 1 << 8;
const HAS_PORTAL = 1 << 9;

/** The steps that a square body can take on a grid. A node is the top-left one of the cells that it covers. */
export class BodyCells implements Network {
  readonly cells: Cells;
  readonly size: number;
  readonly directions: 4 | 8;
  readonly nodeCount: number;
  /** Solid wherever the body does not fit. */
  readonly blocked: BitGrid;
  /** Filled in as searches need them. */
  private summaries: Uint16Array | undefined;
  private readonly offsets: Int32Array;

  constructor(cells: Cells, size: number, directions: 4 | 8) {
    const { width, height } = cells;
    this.cells = cells;
    this.size = size;
    this.directions = directions;
    this.nodeCount = width * height;
    this.offsets = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction] * width);
    this.blocked = size === 1 ? cells.bits : new BitGrid(width, height);
    this.refresh(0, 0, width - 1, height - 1);
  }

  /** Forgets what was known of a block of nodes. */
  refresh(left: number, top: number, right: number, bottom: number): void {
    const { cells, size, blocked, summaries } = this;
    const { width, bits } = cells;
    for (let y = top; y <= bottom; y++) summaries?.fill(0, y * width + left, y * width + right + 1);
    if (size === 1) return;
    // By column: how many rows running, from this one down, are open for the body's whole width.
    const depths = new Int32Array(right - left + 1);
    for (let y = Math.min(bottom + size, cells.height) - 1; y >= top; y--) {
      for (let x = Math.min(right + size, width) - 1, run = 0; x >= left; x--) {
        run = bits.isSolid(x, y) ? 0 : run + 1;
        if (x > right) continue;
        depths[x - left] = run >= size ? depths[x - left] + 1 : 0;
        if (y <= bottom) blocked.setSolid(x, y, depths[x - left] < size);
      }
    }
  }

  fits(node: number): boolean {
    const { width } = this.cells;
    return !this.blocked.isSolid(node % width, (node / width) | 0);
  }

  /** The cost of the dearest cell under the body. */
  costOf(node: number): number {
    const { size } = this;
    const { costs, width } = this.cells;
    if (costs === undefined) return 1;
    let dearest = costs[node];
    for (let part = 1; part < size * size; part++) {
      dearest = Math.max(dearest, costs[node + (part % size) + ((part / size) | 0) * width]);
    }
    return dearest;
  }

  /** Whether the body fits, and covers no one-way cell. */
  isPlain(x: number, y: number): boolean {
    return !this.blocked.isSolid(x, y) && this.admits(x, y, this.size, this.size, -1);
  }

  offerSteps(node: number, backwards: boolean, steps: Steps): void {
    const { offsets, directions } = this;
    const summary = this.summaryOf(node);
    if (backwards) {
      if (!this.fits(node)) return;
      const cost = this.costOf(node);
      for (let direction = 0; direction < directions; direction++) {
        const before = node - offsets[direction];
        if (before < 0 || before >= this.nodeCount || ((this.summaryOf(before) >> direction) & 1) === 0) continue;
        steps.add(before, direction < 4 ? cost : cost * Math.SQRT2);
      }
    } else {
      for (let direction = 0; direction < directions; direction++) {
        if (((summary >> direction) & 1) === 0) continue;
        const next = node + offsets[direction];
        const cost = this.costOf(next);
        steps.add(next, direction < 4 ? cost : cost * Math.SQRT2);
      }
    }
    if (summary & HAS_PORTAL) this.offerPortals(node, backwards, steps);
  }

  private offerPortals(node: number, backwards: boolean, steps: Steps): void {
    for (const { from, to, cost } of (backwards ? this.cells.portalsTo : this.cells.portalsFrom).get(node) ?? []) {
      if (this.fits(from) && this.fits(to)) steps.add(backwards ? from : to, cost);
    }
  }

  private summaryOf(node: number): number {
    const summaries = (this.summaries ??= new Uint16Array(this.nodeCount));
    return summaries[node] || (summaries[node] = this.summarise(node));
  }

  private summarise(node: number): number {
    const { blocked, size, cells } = this;
    const x = node % cells.width;
    const y = (node / cells.width) | 0;
    if (blocked.isSolid(x, y)) return KNOWN;
    let summary = KNOWN | (cells.portalsFrom.has(node) || cells.portalsTo.has(node) ? HAS_PORTAL : 0);
    for (let direction = 0; direction < this.directions; direction++) {
      const dx = STEP_X[direction];
      const dy = STEP_Y[direction];
      const edgeX = dx > 0 ? x + size : x + dx;
      const edgeY = dy > 0 ? y + size : y + dy;
      const allowed =
        direction < 4
          ? !blocked.isSolid(x + dx, y + dy) && this.admits(edgeX, edgeY, dx ? 1 : size, dy ? 1 : size, direction)
          : this.isPlain(x + dx, y + dy) && this.isPlain(x + dx, y) && this.isPlain(x, y + dy);
      if (allowed) summary |= 1 << direction;
    }
    return summary;
  }

  /** Whether every cell of a block may be entered in a direction. */
  private admits(left: number, top: number, columns: number, rows: number, direction: number): boolean {
    const { oneWay, width } = this.cells;
    if (oneWay.size === 0) return true;
    for (let y = top; y < top + rows; y++) {
      for (let x = left; x < left + columns; x++)
        if ((oneWay.get(y * width + x) ?? direction) !== direction) return false;
    }
    return true;
  }
}
