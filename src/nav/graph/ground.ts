import type { Box, Point } from '../../core/geometry.ts';
import { DiamondLayout } from '../../level/diamond-layout.ts';
import type { HexLayout, Stagger } from '../../level/hex-layout.ts';
import { cellsUnder, Terrain } from '../../level/level.ts';
import { checkOnMap } from '../checks.ts';
import { canSweep } from '../sweep.ts';

/** The terrains that a body on foot can only leap. */
export const GAPS = Terrain.pit | Terrain.lowWall;

/** The terrains that decide a step's type. */
export const CROSSINGS = Terrain.solid | GAPS | Terrain.water | Terrain.ladder;

/** In a footprint, the bit after the 16 of terrain. */
export const DOOR = 1 << 16;

/** Edge ids that each cell owns: steps east, south, south-east and south-west, then leaps east and south. */
export const EDGES_PER_CELL = 8;
export const FIRST_LEAP = 4;

export const NO_DOORS: readonly string[] = [];

/** The parts of a level that a graph keeps. */
export interface GroundPlan {
  width: number;
  height: number;
  terrain: Uint16Array;
  terrainNames: readonly string[];
  costs: Float64Array | null;
  /** The doors on each cell that has any. */
  doors: [cell: number, ids: string[]][];
  /** The widest pit that can be jumped and the thickest low wall that can be vaulted, in cells. */
  jump: number;
  vault: number;
  /** Set when the cells are hexes, or else when they are the plan of a staggered map. */
  hexes?: Stagger;
  diamonds?: Stagger;
}

/**
 * A level's cells as points of a graph. Their edges are not stored but follow from the terrain, so they keep their
 * ids through every change and a large level takes little memory.
 *
 * A body whose size rounds up to n cells (its span) passes exactly where a block of n×n cells does. At a point, that
 * block is centred on the cell or, when n is even, on the cell's top-left corner.
 */
export class Ground {
  readonly plan: GroundPlan;
  readonly width: number;
  readonly height: number;
  readonly cellCount: number;
  readonly hexes: HexLayout | undefined = undefined;
  /** The far corner of the level, as a position. */
  readonly extent: Point;
  readonly terrain: Uint16Array;
  readonly lowestCost: number;
  /** The cells whose terrain is not the plan's. */
  readonly changed = new Set<number>();
  /** The terrain bits that some cell has, leaving out solid cells. */
  presentTerrains = 0;
  private readonly terrainCounts = new Int32Array(16);
  private readonly doors: Map<number, string[]>;
  private readonly footprintsBySpan = new Map<number, Int32Array>();
  private readonly flagsByMask = new Map<number, Int32Array>();

  constructor(plan: GroundPlan) {
    this.plan = plan;
    this.width = plan.width;
    this.height = plan.height;
    this.cellCount = plan.width * plan.height;
    this.extent = { x: plan.width, y: plan.height };
    this.terrain = plan.terrain.slice();
    this.lowestCost = plan.costs?.reduce((least, cost) => Math.min(least, cost)) ?? 1;
    this.doors = new Map(plan.doors);
    for (const bits of this.terrain) this.count(bits, 1);
  }

  /** `inset` is 0.5 for a cell's centre, and 0 for the corner on which a body of an even span stands. */
  positionOf(cell: number, inset: number): Required<Point> {
    return { x: (cell % this.width) + inset, y: ((cell / this.width) | 0) + inset, z: 0 };
  }

  /** The cell that holds a position, or -1 off the level. */
  cellAt({ x, y }: Point): number {
    const { width, height } = this;
    return x >= 0 && y >= 0 && x < width && y < height ? Math.floor(y) * width + Math.floor(x) : -1;
  }

  /** The cell whose point, with that inset, is at a position. */
  pointAt(position: Point, inset: number): number {
    const [own, centre] = [this.positionOf(0, inset), this.positionOf(0, 0.5)];
    return this.cellAt({ x: position.x + centre.x - own.x, y: position.y + centre.y - own.y });
  }

  /** The cells of the level that a thing fills. */
  cellsInBox(box: Box): number[] {
    return cellsUnder(box)
      .map((cell) => this.cellAt(cell))
      .filter((cell) => cell >= 0);
  }

  /** The column and row, in the level's file, of the cell that holds a position. */
  tileAt(point: Point): Point {
    const { diamonds } = this.plan;
    return diamonds ? new DiamondLayout(diamonds).cellAt(point) : { x: Math.floor(point.x), y: Math.floor(point.y) };
  }

  /** The cell at such a column and row. Throws when the level has none. */
  cellOfTile(x: number, y: number): number {
    const { diamonds } = this.plan;
    checkOnMap('The cell', x, y, diamonds ?? this);
    return diamonds ? this.cellAt(new DiamondLayout(diamonds).centreOf({ x, y })) : y * this.width + x;
  }

  /** Whether a body can go straight to a position without entering a cell that is solid to it, or leaving the level. */
  canSweep(isSolid: (cell: number) => boolean, box: Box, to: Point): boolean {
    const { width, height } = this;
    return canSweep(
      { isSolid: (x, y) => x < 0 || y < 0 || x >= width || y >= height || isSolid(y * width + x) },
      box,
      to,
    );
  }

  /** The first cell on the way from one to another in line with it. */
  firstTowards(from: number, to: number): number {
    return from + Math.sign(to - from) * (Math.abs(to - from) < this.width ? 1 : this.width);
  }

  isSolid(x: number, y: number): boolean {
    return (this.bitsAt(x, y) & Terrain.solid) !== 0;
  }

  /** A cell's terrain and its DOOR bit. Solid outside the level. */
  bitsAt(x: number, y: number): number {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return Terrain.solid;
    const cell = y * this.width + x;
    return this.terrain[cell] | (this.doors.size > 0 && this.doors.has(cell) ? DOOR : 0);
  }

  /** For each point, the bits of all the cells under a body of some span. */
  footprints(span: number): Int32Array {
    let footprints = this.footprintsBySpan.get(span);
    if (footprints === undefined) {
      this.footprintsBySpan.set(span, (footprints = new Int32Array(this.cellCount)));
      this.gather(footprints, span, 0, 0, this.width - 1, this.height - 1);
    }
    return footprints;
  }

  /** A bit for each cell, set if it has any of some terrains. It follows edits, and is small enough to stay in the cache. */
  flags(mask: number): Int32Array {
    let flags = this.flagsByMask.get(mask);
    if (flags === undefined) {
      this.flagsByMask.set(mask, (flags = new Int32Array(Math.ceil(this.cellCount / 32))));
      for (let cell = 0; cell < this.cellCount; cell++) if (this.terrain[cell] & mask) flags[cell >> 5] |= 1 << cell;
    }
    return flags;
  }

  setTerrain(cell: number, bits: number): void {
    const { width, height, terrain, changed } = this;
    if (bits === this.plan.terrain[cell]) changed.delete(cell);
    else changed.add(cell);
    this.count(terrain[cell], -1);
    this.count(bits, 1);
    for (const [mask, flags] of this.flagsByMask)
      if (!(terrain[cell] & mask) !== !(bits & mask)) flags[cell >> 5] ^= 1 << cell;
    terrain[cell] = bits;
    const x = cell % width;
    const y = (cell - x) / width;
    for (const [span, footprints] of this.footprintsBySpan) {
      const reach = span >> 1;
      const [right, bottom] = [Math.min(width - 1, x + reach), Math.min(height - 1, y + reach)];
      this.gather(footprints, span, Math.max(0, x - reach), Math.max(0, y - reach), right, bottom);
    }
  }

  /** The cells under a body that fits at a point. */
  cellsUnder(point: number, span: number): number[] {
    const first = point - (span >> 1) * (this.width + 1);
    return Array.from({ length: span * span }, (_, part) => first + (part % span) + ((part / span) | 0) * this.width);
  }

  /** The cells within some rows and columns of one. */
  cellsAround(cell: number, reach: number): number[] {
    const { width, height } = this;
    const [x, y] = [cell % width, (cell / width) | 0];
    const cells = [];
    for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++) {
      for (let column = Math.max(0, x - reach); column <= Math.min(width - 1, x + reach); column++)
        cells.push(row * width + column);
    }
    return cells;
  }

  doorsUnder(point: number, span: number): readonly string[] {
    if (span === 1) return this.doors.get(point) ?? NO_DOORS;
    return [...new Set(this.cellsUnder(point, span).flatMap((cell) => this.doors.get(cell) ?? NO_DOORS))];
  }

  /** The cost of the dearest cell under a body that fits at a point. */
  costUnder(point: number, span: number): number {
    const { costs } = this.plan;
    if (costs === null) return 1;
    let dearest = 0;
    for (let row = 0, cell = point - (span >> 1) * (this.width + 1); row < span; row++, cell += this.width) {
      for (let column = 0; column < span; column++) dearest = Math.max(dearest, costs[cell + column]);
    }
    return dearest;
  }

  /** The id of the step between neighbouring points, or of the leap between two in line. */
  edgeBetween(a: number, b: number, leap: boolean): number {
    const { width } = this;
    const low = Math.min(a, b);
    const high = Math.max(a, b);
    const dx = (high % width) - (low % width);
    const sameRow = high - low === dx;
    return low * EDGES_PER_CELL + (leap ? FIRST_LEAP : 0) + (sameRow ? 0 : dx === 0 ? 1 : dx > 0 ? 2 : 3);
  }

  isDiagonal(a: number, b: number): boolean {
    return this.edgeBetween(a, b, false) % FIRST_LEAP >= 2;
  }

  /** The cell that owns an edge id, and the next one along the edge. */
  cellsOfEdge(edge: number): [number, number] {
    const { width } = this;
    const cell = Math.floor(edge / EDGES_PER_CELL);
    return [cell, cell + [1, width, width + 1, width - 1][edge % FIRST_LEAP]];
  }

  private count(bits: number, change: number): void {
    for (let bit = 1; bits >> bit !== 0 && !(bits & Terrain.solid); bit++) {
      if (((bits >> bit) & 1) === 0) continue;
      this.terrainCounts[bit] += change;
      this.presentTerrains = (this.presentTerrains & ~(1 << bit)) | (Number(this.terrainCounts[bit] > 0) << bit);
    }
  }

  protected gather(
    footprints: Int32Array,
    span: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const { width, height } = this;
    if (span > Math.min(width, height)) {
      footprints.fill(Terrain.solid);
      return;
    }
    const reach = span >> 1;
    const columns = new Int32Array(right - left + span);
    for (let y = top; y <= bottom; y++) {
      for (let column = 0; column < columns.length; column++) {
        let bits = 0;
        for (let row = 0; row < span; row++) bits |= this.bitsAt(left - reach + column, y - reach + row);
        columns[column] = bits;
      }
      for (let x = left; x <= right; x++) {
        let bits = 0;
        for (let column = 0; column < span; column++) bits |= columns[x - left + column];
        footprints[y * width + x] = bits;
      }
    }
  }
}
