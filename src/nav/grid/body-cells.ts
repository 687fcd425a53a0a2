import type { Network, Steps } from '../search/space.ts';
import { BitGrid } from '../uniform/bit-grid.ts';
import { type Cells, STEP_X, STEP_Y } from './cells.ts';

// A node's summary has a bit for each direction in which the body can leave, then one for each from which it can
// arrive, and then these. EVEN ground is open all round and costs the same all round.
const ARRIVALS = 8;
const KNOWN = 1 << 16;
const HAS_PORTAL = 1 << 17;
const EVEN = 1 << 18;

/**
 * On even ground, the directions worth taking after each: straight on, or after a diagonal also its two parts. Every
 * other neighbour is as cheap to reach without passing here.
 */
const ONWARD = [1, 2, 4, 8, 0x13, 0x26, 0x4c, 0x89];

/** The steps that a square body can take on a grid. A node is the top-left one of the cells that it covers. */
export class BodyCells implements Network {
  readonly cells: Cells;
  readonly size: number;
  readonly directions: 4 | 8;
  readonly nodeCount: number;
  /** Solid wherever the body does not fit. */
  readonly blocked: BitGrid;
  /** Filled in as searches need them. */
  private summaries: Int32Array | undefined;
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

  offerSteps(node: number, backwards: boolean, steps: Steps, parent = -1): void {
    const { offsets, size } = this;
    const { costs } = this.cells;
    const summary = this.summaryOf(node);
    let directions = backwards ? summary >> ARRIVALS : summary;
    if (summary & EVEN && parent >= 0) {
      let heading = 0;
      while (offsets[heading] !== node - parent) heading++;
      directions = ONWARD[heading];
    }
    for (directions &= 0xff; directions !== 0; directions &= directions - 1) {
      const direction = 31 - Math.clz32(directions & -directions);
      const next = node + offsets[direction];
      const entered = backwards ? node : next;
      const cost = size === 1 && costs !== undefined ? costs[entered] : this.costOf(entered);
      steps.add(next, direction < 4 ? cost : cost * Math.SQRT2);
    }
    if (summary & HAS_PORTAL) this.offerPortals(node, backwards, steps);
  }

  private offerPortals(node: number, backwards: boolean, steps: Steps): void {
    for (const { from, to, cost } of (backwards ? this.cells.portalsTo : this.cells.portalsFrom).get(node) ?? []) {
      if (this.fits(from) && this.fits(to)) steps.add(backwards ? from : to, cost);
    }
  }

  private summaryOf(node: number): number {
    const summaries = (this.summaries ??= new Int32Array(this.nodeCount));
    return summaries[node] || (summaries[node] = this.summarise(node));
  }

  private summarise(node: number): number {
    const { cells } = this;
    const x = node % cells.width;
    const y = (node / cells.width) | 0;
    if (!this.fits(node)) return KNOWN;
    const cost = this.costOf(node);
    let summary = KNOWN | (cells.portalsFrom.has(node) || cells.portalsTo.has(node) ? HAS_PORTAL : 0);
    let even = summary === KNOWN && cost > 0;
    for (let direction = 0; direction < this.directions; direction++) {
      const [nextX, nextY] = [x + STEP_X[direction], y + STEP_Y[direction]];
      if (this.blocked.isSolid(nextX, nextY)) continue;
      if (this.canStep(x, y, direction)) summary |= 1 << direction;
      if (this.canStep(nextX, nextY, direction ^ 2)) summary |= 1 << (direction + ARRIVALS);
      even &&= this.costOf(node + this.offsets[direction]) === cost;
    }
    return even && (summary & 0xffff) === 0xffff ? summary | EVEN : summary;
  }

  /** The body must fit at both ends. */
  private canStep(x: number, y: number, direction: number): boolean {
    const { size } = this;
    const dx = STEP_X[direction];
    const dy = STEP_Y[direction];
    if (direction >= 4) return this.isPlain(x + dx, y + dy) && this.isPlain(x + dx, y) && this.isPlain(x, y + dy);
    return this.admits(dx > 0 ? x + size : x + dx, dy > 0 ? y + size : y + dy, dx ? 1 : size, dy ? 1 : size, direction);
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
