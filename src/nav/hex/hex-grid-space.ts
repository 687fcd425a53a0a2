import type { Point } from '../../core/geometry.ts';
import type { HexLayout } from '../../level/hex-layout.ts';
import { checkOnMap, checkPosition } from '../checks.ts';
import type { Grid } from '../grid.ts';
import type { Path } from '../path-result.ts';
import { Frontier } from '../search/frontier.ts';
import { type Landmarks, measureLandmarks } from '../search/landmarks.ts';
import { type Bounds, outside, type Space, type Steps } from '../search/space.ts';

/** The bit of an open hex, after the six that say which of its neighbours are. */
const OPEN = 64;

/** A hex grid's cells as the queries see them. Positions are columns and rows. */
export class HexGridSpace implements Space {
  readonly hexes: HexLayout;
  readonly cells: HexLayout;
  readonly nodeCount: number;
  readonly frontier = new Frontier();
  readonly inset = 0;
  readonly shortcuts = [];
  readonly landmarkRate = 1;
  /** For each hex, a bit for each direction in which there is an open one, and OPEN. */
  readonly exits: Uint8Array;
  /** What each direction adds to an index: six for the even lines, then six for the odd ones. */
  readonly offsets = new Int32Array(12);
  readonly costs: Float64Array;
  version = 0;
  lowestCost = 1;
  /** The highest cost if all are whole numbers from 1, and else Infinity. */
  highestWholeCost = 1;
  private isSurveyed = false;
  private measured: Landmarks | undefined;
  /** The part of the map that each hex is in. A felled wall spoils them, and a raised one makes them loose. */
  private regions: Int32Array | undefined;
  private areRegionsExact = false;

  constructor(hexes: HexLayout, grid: Grid) {
    const { width, height, isFlat } = hexes;
    this.cells = this.hexes = hexes;
    this.nodeCount = width * height;
    this.exits = new Uint8Array(this.nodeCount);
    this.costs = grid.cells.costs ? Float64Array.from(grid.cells.costs) : new Float64Array(this.nodeCount).fill(1);
    for (let way = 0; way < 12; way++) {
      const from = isFlat ? { x: Number(way >= 6), y: 0 } : { x: 0, y: Number(way >= 6) };
      const { x, y } = hexes.step(from, way % 6);
      this.offsets[way] = (y - from.y) * width + x - from.x;
    }
    for (let cell = 0; cell < this.nodeCount; cell++)
      if (!grid.isSolid(cell % width, (cell / width) | 0)) this.flip(cell);
    this.refreshRegions();
  }

  get landmarks(): Landmarks | undefined {
    return this.measured?.hold ? this.measured : undefined;
  }

  setSolid(cell: number, solid: boolean): void {
    if (solid !== this.fits(cell)) return;
    this.flip(cell);
    this.areRegionsExact = false;
    if (!solid) this.regions = undefined;
    this.noteEdit(cell);
  }

  setCost(cell: number, cost: number): void {
    if (this.costs[cell] === cost) return;
    this.costs[cell] = cost;
    this.isSurveyed = false;
    this.noteEdit(cell);
  }

  measure(): void {
    this.refreshRegions();
    this.measured = measureLandmarks(this, this.frontier);
  }

  catchUp(): void {
    if (this.isSurveyed) return;
    this.isSurveyed = true;
    [this.lowestCost, this.highestWholeCost] = [Infinity, 1];
    for (const cost of this.costs) {
      this.lowestCost = Math.min(this.lowestCost, cost);
      this.highestWholeCost = Math.max(this.highestWholeCost, Number.isInteger(cost) && cost > 0 ? cost : Infinity);
    }
  }

  offerSteps(node: number, backwards: boolean, steps: Steps): void {
    const { offsets, costs, hexes } = this;
    const exits = this.exits[node];
    if (!(exits & OPEN)) return;
    const first = 6 * ((hexes.isFlat ? node % hexes.width : (node / hexes.width) | 0) & 1);
    for (let way = 0; way < 6; way++) {
      const next = node + offsets[first + way];
      if (exits & (1 << way)) steps.add(next, costs[backwards ? node : next]);
    }
  }

  resolve(at: Point, name: string): Point {
    checkPosition(name, at);
    checkOnMap(name, at.x, at.y, this.hexes);
    return at;
  }

  locate({ x, y }: Point): number {
    const cell = y * this.hexes.width + x;
    return this.fits(cell) ? cell : -1;
  }

  fits(node: number): boolean {
    return (this.exits[node] & OPEN) !== 0;
  }

  positionOf(node: number): Point {
    return this.hexes.cellOf(node);
  }

  gap(a: Point, b: Point): number {
    return this.hexes.distance(a, b);
  }

  planOf(cell: Point): Point {
    return this.hexes.centreOf(cell);
  }

  leastCost(node: number, { x0, y0, x1, y1 }: Bounds): number {
    const { hexes } = this;
    const y = (node / hexes.width) | 0;
    const x = node - y * hexes.width;
    return (
      this.lowestCost * (hexes.isFlat ? this.stepsInto(y, x, y0, y1, x0, x1) : this.stepsInto(x, y, x0, x1, y0, y1))
    );
  }

  reachFrom(start: number): (node: number) => boolean {
    const { regions } = this;
    return regions ? (node) => regions[node] === regions[start] : () => true;
  }

  refreshRegions(): boolean {
    if (this.areRegionsExact) return false;
    const regions = new Int32Array(this.nodeCount);
    const waiting: number[] = [];
    let label = 0;
    const join: Steps = {
      add(cell) {
        if (regions[cell] === 0) waiting.push(cell);
        regions[cell] = label;
      },
    };
    for (let seed = 0; seed < this.nodeCount; seed++) {
      if (regions[seed] !== 0 || !this.fits(seed)) continue;
      label++;
      for (join.add(seed, 0); waiting.length > 0;) this.offerSteps(waiting.pop() as number, false, join);
    }
    this.regions = regions;
    return (this.areRegionsExact = true);
  }

  describe(nodes: number[], cost: number): Path {
    return { points: nodes.map((node) => this.positionOf(node)), length: cost };
  }

  /** The fewest steps from a place on a line to a block of places and lines. */
  private stepsInto(place: number, line: number, first: number, last: number, low: number, high: number): number {
    const { hexes } = this;
    const lines = outside(line, low, high);
    const [least, most] = low === high ? [hexes.push(low), hexes.push(low)] : [0, 0.5];
    return Math.max(lines, lines / 2 + outside(place + hexes.push(line), first + least, last + most));
  }

  private flip(cell: number): void {
    this.exits[cell] ^= OPEN;
    for (let way = 0; way < 6; way++) {
      const next = this.hexes.neighbour(cell, way);
      if (next >= 0) this.exits[next] ^= 1 << ((way + 3) % 6);
    }
  }

  private noteEdit(cell: number): void {
    const { measured, hexes } = this;
    this.version++;
    for (let way = -1; measured && way < 6; way++) {
      const near = way < 0 ? cell : hexes.neighbour(cell, way);
      if (near >= 0) measured.recheck(this, near);
    }
  }
}
