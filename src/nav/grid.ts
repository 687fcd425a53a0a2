import type { Point } from '../core/geometry.ts';
import { BLOCKS_WALKING, type Level } from '../level/level.ts';
import { checkAmount, checkOnMap, checkPosition, misuse } from './checks.ts';
import { Cells } from './grid/cells.ts';

const HEADINGS = ['east', 'south', 'west', 'north'] as const;

/** North is up. */
export type Heading = (typeof HEADINGS)[number];

/** What a letter or number in the rows stands for. A bare number is a cost. */
export type LegendEntry = number | { solid?: boolean; cost?: number; oneWay?: Heading };

export interface GridOptions {
  legend?: Readonly<Record<string, LegendEntry>>;
}

export interface PortalOptions {
  /** 1 unless given. It is the whole cost of the step. */
  cost?: number;
  oneWay?: boolean;
}

/** Square cells that are open or solid. Every finder on a grid sees its edits. */
export class Grid {
  readonly width: number;
  readonly height: number;
  /** For this package only. @internal */
  readonly cells: Cells;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.cells = new Cells(width, height);
  }

  /** Rises with every edit. */
  get version(): number {
    return this.cells.edits.count;
  }

  /** True outside the grid. */
  isSolid(x: number, y: number): boolean {
    return this.cells.bits.isSolid(x, y);
  }

  setSolid(x: number, y: number, solid: boolean): void {
    this.cellAt(x, y);
    this.cells.setSolid(x, y, Boolean(solid));
  }

  /** What a straight step into the cell costs. A diagonal one costs √2 times as much. */
  costAt(x: number, y: number): number {
    const cell = this.cellAt(x, y);
    return this.cells.costs?.[cell] ?? 1;
  }

  setCost(x: number, y: number, cost: number): void {
    this.cells.setCost(this.cellAt(x, y), checkAmount('A cost', cost));
  }

  /** Lets the cell be entered only by a step in that direction or, given null, by any step. */
  setOneWay(x: number, y: number, heading: Heading | null): void {
    if (heading !== null && !HEADINGS.includes(heading)) throw misuse('A heading', HEADINGS.join(', or '), heading);
    this.cells.setOneWay(this.cellAt(x, y), heading === null ? undefined : HEADINGS.indexOf(heading));
  }

  /** Joins two cells by one step, in place of any portal that went the same way between them. */
  addPortal(from: Point, to: Point, { cost = 1, oneWay = false }: PortalOptions = {}): void {
    this.setPortal(from, to, checkAmount("A portal's cost", cost), oneWay);
  }

  /** Removes the portals between two cells, both ways. */
  removePortal(from: Point, to: Point): void {
    this.setPortal(from, to, undefined, false);
  }

  private setPortal(from: Point, to: Point, cost: number | undefined, oneWay: boolean): void {
    checkPosition('from', from);
    checkPosition('to', to);
    const entrance = this.cellAt(from.x, from.y);
    const exit = this.cellAt(to.x, to.y);
    this.cells.setPortal(entrance, exit, cost);
    if (!oneWay) this.cells.setPortal(exit, entrance, cost);
  }

  private cellAt(x: number, y: number): number {
    checkOnMap('The cell', x, y, this);
    return y * this.width + x;
  }
}

/**
 * A grid from text rows, where `#` is solid; from rows of numbers, where all but 0 is solid; or from a level, where
 * whatever blocks walking is solid. A legend overrides the letters or numbers that it names.
 */
export function createGrid(
  source: readonly string[] | readonly ArrayLike<number>[] | Level,
  options: GridOptions = {},
): Grid {
  if (Array.isArray(source)) return fromRows(source, options);
  if (typeof source !== 'object' || source === null || !('terrain' in source)) {
    throw misuse("A grid's source", 'a list of text rows, a list of rows of numbers, or a level', source);
  }
  if (source.orientation === 'hexagonal') throw new RangeError('This map is of hexes. Use createHexGrid(level).');
  if (source.orientation === 'staggered' && !source.drawn)
    throw new RangeError('This map is staggered. Use createGrid(planLevel(level)).');
  const { width, height, terrain, costs } = source;
  const grid = new Grid(width, height);
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      if (terrain[cell] & BLOCKS_WALKING) grid.cells.bits.setSolid(x, y, true);
      if (costs !== null) grid.setCost(x, y, costs[cell]);
    }
  }
  return grid;
}

function fromRows(source: readonly (string | ArrayLike<number>)[], { legend = {} }: GridOptions): Grid {
  const rows = source.map((row) => (typeof row === 'string' ? [...row.replace(/\r?\n?$/, '')] : row));
  const width = rows[0]?.length;
  if (!(width > 0)) throw misuse("A grid's first row", 'text or a list of numbers, with at least one cell', source[0]);
  const grid = new Grid(width, rows.length);
  const meanings = new Map(Object.entries(legend));
  for (const [y, row] of rows.entries()) {
    if (row?.length !== width) throw misuse(`The length of row ${y}`, `${width}, like the first`, row?.length);
    const isText = typeof source[y] === 'string';
    for (let x = 0; x < width; x++) {
      const value = row[x];
      if (!isText && !Number.isFinite(value)) throw misuse(`Cell (${x}, ${y})`, 'a finite number', value);
      const meaning = meanings.size > 0 ? meanings.get(String(value)) : undefined;
      if (meaning === undefined) {
        if (isText ? value === '#' : value !== 0) grid.cells.bits.setSolid(x, y, true);
        continue;
      }
      const { solid = false, cost = 1, oneWay } = typeof meaning === 'object' ? meaning : { cost: meaning };
      grid.setSolid(x, y, solid);
      grid.setCost(x, y, checkAmount(`The cost of "${value}"`, cost));
      if (oneWay !== undefined) grid.setOneWay(x, y, oneWay);
    }
  }
  return grid;
}
