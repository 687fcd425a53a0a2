import type { Point } from '../../core/geometry.ts';
import { HexLayout, type Stagger } from '../../level/hex-layout.ts';
import { layoutOf } from '../../level/layout.ts';
import type { Level } from '../../level/level.ts';
import { checkAmount, checkCount, checkOnMap, checkPosition, misuse } from '../checks.ts';
import { createGrid, type Grid } from '../grid.ts';
import type { PathResult } from '../path-result.ts';
import type { Finder } from '../search/space.ts';
import { HexGridSpace } from './hex-grid-space.ts';
import { HexSearch } from './hex-search.ts';

export interface HexGridOptions {
  /** As in Tiled: `y` for pointy tops, where every other row is pushed right, or `x` for flat tops. `y` unless given. */
  staggerAxis?: 'x' | 'y';
  /** Which rows, or columns, are pushed. `odd` unless given. */
  staggerIndex?: 'odd' | 'even';
  /** What a letter or number in the rows stands for. A bare number is a cost. */
  legend?: Readonly<Record<string, number | { solid?: boolean; cost?: number }>>;
}

/** Hexes that are open or solid, named by column and row. It is its own finder, for `findPath` and the other queries. */
export class HexGrid implements Finder {
  readonly width: number;
  readonly height: number;
  /** @internal */
  readonly space: HexGridSpace;
  private readonly hexes: HexLayout;
  private readonly search: HexSearch;

  /** @internal */
  constructor(stagger: Stagger, cells: Grid) {
    this.width = stagger.width;
    this.height = stagger.height;
    this.hexes = new HexLayout(stagger);
    this.space = new HexGridSpace(this.hexes, cells);
    this.search = new HexSearch(this.space);
  }

  /** Rises with every edit. */
  get version(): number {
    return this.space.version;
  }

  /** True outside the grid. */
  isSolid(x: number, y: number): boolean {
    const cell = this.hexes.indexOf(x, y);
    return cell < 0 || !this.space.fits(cell);
  }

  setSolid(x: number, y: number, solid: boolean): void {
    this.space.setSolid(this.indexOf(x, y), Boolean(solid));
  }

  /** What a step into the hex costs. */
  costAt(x: number, y: number): number {
    return this.space.costs[this.indexOf(x, y)];
  }

  setCost(x: number, y: number, cost: number): void {
    this.space.setCost(this.indexOf(x, y), checkAmount('A cost', cost));
  }

  /** Spends time now so that searches are faster, until a wall is felled or a cost is lowered. */
  prepare(): void {
    this.space.measure();
  }

  /** The cheapest path, with every hex on the way. `findPath` has more options. */
  find(from: Point, to: Point): PathResult {
    const { space } = this;
    const start = space.locate(space.resolve(from, 'from'));
    const goal = space.locate(space.resolve(to, 'to'));
    if (start < 0 || goal < 0) return { status: 'none', reason: start < 0 ? 'start-blocked' : 'goal-blocked' };
    space.catchUp();
    const found = space.reachFrom(start)(goal) ? this.search.find(start, goal) : null;
    if (found) return { status: 'found', points: found.points, length: found.length };
    // The next such query will need no search.
    space.refreshRegions();
    return { status: 'none', reason: 'disconnected' };
  }

  /** The steps between two hexes, whatever is in the way. */
  distance(from: Point, to: Point): number {
    return this.hexes.distance(this.space.resolve(from, 'from'), this.space.resolve(to, 'to'));
  }

  /** The open hexes beside one. */
  neighbours(cell: Point): Point[] {
    this.space.resolve(cell, 'The cell');
    return this.hexes.directions.map((_, way) => this.hexes.step(cell, way)).filter(({ x, y }) => !this.isSolid(x, y));
  }

  /** The hexes of the grid, solid or not, that are from `least` to `most` steps away as the crow flies, row by row. */
  range(centre: Point, most: number, least = 0): Point[] {
    const { x, y } = this.space.resolve(centre, 'The centre');
    const reach = checkCount('The range', most, 0);
    const cells: Point[] = [];
    for (let row = Math.max(0, y - reach); row <= Math.min(this.height - 1, y + reach); row++) {
      for (let column = Math.max(0, x - reach); column <= Math.min(this.width - 1, x + reach); column++) {
        const steps = this.hexes.distance(centre, { x: column, y: row });
        if (steps >= least && steps <= most) cells.push({ x: column, y: row });
      }
    }
    return cells;
  }

  /** The hexes along the straight line between two, both ends included. Along an edge it takes the more open side. */
  line(from: Point, to: Point): Point[] {
    const { hexes, space } = this;
    const faults = (cells: Point[]): number =>
      cells.reduce((sum, { x, y }) => sum + (hexes.indexOf(x, y) < 0 ? cells.length : Number(this.isSolid(x, y))), 0);
    const one = hexes.line(space.resolve(from, 'from'), space.resolve(to, 'to'));
    if (faults(one) === 0) return one;
    const other = hexes.line(from, to, -1);
    return faults(other) < faults(one) ? other : one;
  }

  /** Whether no solid hex lies between two. Either may itself be solid. It is the same both ways. */
  lineOfSight(from: Point, to: Point): boolean {
    return this.line(from, to)
      .slice(1, -1)
      .every(({ x, y }) => !this.isSolid(x, y));
  }

  /** The hexes within so many steps that can be seen from one, walls too, row by row. */
  visibleFrom(cell: Point, steps: number): Point[] {
    return this.range(cell, steps).filter((other) => this.lineOfSight(cell, other));
  }

  /** A hex's centre, where neighbouring centres are 1 apart. */
  centreOf(cell: Point): Point {
    checkPosition('The cell', cell);
    return this.hexes.centreOf(cell);
  }

  /** The hex that holds such a position, which may be off the grid. */
  cellAt(position: Point): Point {
    checkPosition('The position', position);
    return this.hexes.cellAt(position);
  }

  private indexOf(x: number, y: number): number {
    checkOnMap('The cell', x, y, this);
    return y * this.width + x;
  }
}

/** A hex grid from a hex level, or from rows as `createGrid` takes them, with one letter or number to a hex. */
export function createHexGrid(
  source: readonly string[] | readonly ArrayLike<number>[] | Level,
  { staggerAxis: axis = 'y', staggerIndex = 'odd', legend }: HexGridOptions = {},
): HexGrid {
  if (typeof source === 'object' && source !== null && 'terrain' in source) {
    const { hexes } = layoutOf(source);
    if (!hexes) throw new RangeError(`This map is ${source.orientation}, not of hexes. Use createGrid.`);
    return new HexGrid(hexes, createGrid({ ...source, orientation: 'orthogonal' }));
  }
  if (axis !== 'x' && axis !== 'y') throw misuse('staggerAxis', '"x" or "y"', axis);
  if (staggerIndex !== 'odd' && staggerIndex !== 'even') throw misuse('staggerIndex', '"odd" or "even"', staggerIndex);
  const cells = createGrid(source, { legend });
  return new HexGrid({ width: cells.width, height: cells.height, axis, parity: Number(staggerIndex === 'odd') }, cells);
}
