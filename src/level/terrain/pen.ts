import type { Point, Rect } from '../../core/geometry.ts';
import type { Level } from '../level.ts';
import { boundsOf, cornersOf, firstCellFrom } from '../outline.ts';
import { rasterise } from './raster.ts';
import { cutAtCells, type Line } from '../shaped.ts';

type Grid = Pick<Level, 'width' | 'height' | 'cellWidth' | 'cellHeight' | 'origin'>;

/** How a cell is drawn on: not at all, by a part of an outline, or all over. */
export const Ink = { none: 0, part: 1, whole: 2 } as const;

/** A corner this near a cell's border, in cells, was meant to be on it. */
const SNAP = 1 / 64;

/** Takes what a reader draws, in the file's pixels, and marks a level's cells. */
export class Pen {
  readonly grid: Grid;
  readonly cells: Uint8Array;
  /** Whether it draws walls or platforms, which a tile's collision shapes stand for. */
  readonly isWall: boolean;
  /** What it has drawn of those that is not whole cells, in cells. */
  readonly outlines: Line[] = [];
  /** Where the map that is being drawn lies in its world, in pixels. */
  shift: Point = { x: 0, y: 0 };
  /** For the pen of `solid`, that of `oneWay`. A shape that both would draw is only one-way. */
  oneWay?: Pen;
  /** Whether a shape that says that it is one-way is taken at its word. */
  heedsShapes = false;
  /** Whether an object's tile is left out, since the object becomes a thing of its own. */
  isThing: (object: Pick<Level['objects'][number], 'type' | 'name' | 'layer'>) => boolean = () => false;
  /** If shapes that say that they stop nothing are to be left out, the words by which those so far have said it. */
  sensors?: Set<string>;
  private readonly drawn = new Map<object, Set<number>>();

  constructor(grid: Grid, isWall = false) {
    [this.grid, this.isWall] = [grid, isWall];
    this.cells = new Uint8Array(grid.width * grid.height);
  }

  /** Whether the nth part of something is still to be drawn. */
  claim(owner: object, index: number): boolean {
    if (!this.isWall) return true;
    const drawn = this.drawn.get(owner) ?? new Set();
    if (drawn.has(index) || this.oneWay?.drawn.get(owner)?.has(index)) return false;
    this.drawn.set(owner, drawn.add(index));
    return true;
  }

  /** Whether to leave out a shape. `sensor` is the class or the property by which it says that it stops nothing. */
  skips(sensor: string | undefined): boolean {
    return sensor !== undefined && this.sensors?.add(sensor) !== undefined;
  }

  /** The cells whose centres a rectangle covers. */
  fill(rect: Rect): void {
    const { width, height } = this.grid;
    const [from, to] = this.cornersOf(rect);
    const [left, right] = [firstCellFrom(from.x, width), firstCellFrom(to.x, width)];
    for (let row = firstCellFrom(from.y, height), end = firstCellFrom(to.y, height); row < end; row++)
      this.cells.fill(Ink.whole, row * width + left, row * width + right);
  }

  block(rect: Rect): void {
    const isOnGrid = this.cornersOf(rect).every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y));
    if (isOnGrid && rect.width > 0 && rect.height > 0) this.fill(rect);
    else this.figure({ points: cornersOf(rect), isClosed: true });
  }

  /** `tile` is the box of the tile that it is a shape of. If that is one cell and holds it, it takes that cell. */
  figure(figure: Line & { isOneWay?: boolean }, tile?: Rect): void {
    const { cells, grid, oneWay } = this;
    if (figure.isOneWay && oneWay && this.heedsShapes) {
      oneWay.shift = this.shift;
      return oneWay.figure(figure, tile);
    }
    const exact = { points: figure.points.map((point) => this.toCells(point)), isClosed: figure.isClosed };
    const snap = (value: number): number =>
      Math.abs(value - Math.round(value)) <= SNAP ? Math.round(value) + 0 : value;
    const line = { ...exact, points: exact.points.map(({ x, y }) => ({ x: snap(x), y: snap(y) })) };
    const bounds = boundsOf(line.points);
    const isWhole = isBlockOfCells(line, bounds);
    const own = tile && this.onlyCellOf(tile, bounds);
    const touch = (cell: number): void => void (cells[cell] ||= isWhole ? Ink.whole : Ink.part);
    if (own !== undefined) {
      if (own >= 0) cells[own] = Math.max(cells[own], isWhole ? Ink.whole : Ink.part);
    } else {
      const cut = new Map<number, number>();
      if (!isWhole) cutAtCells(line, grid, (cell) => cut.set(cell, cells[cell]));
      const covered: number[] = [];
      rasterise(
        exact,
        grid,
        (first, end) => cells.fill(Ink.whole, first, end),
        (cell) => covered.push(cell),
      );
      for (const [cell, before] of cut) if (cells[cell] !== before) cells[cell] = Ink.part;
      covered.forEach(touch);
    }
    if (this.isWall && !isWhole) this.outlines.push(line);
  }

  /** -1 for a cell that is off the level. */
  private onlyCellOf(tile: Rect, { x, y, width, height }: Rect): number | undefined {
    const [from, to] = this.cornersOf(tile);
    const isOneCell =
      Number.isInteger(from.x) && Number.isInteger(from.y) && to.x === from.x + 1 && to.y === from.y + 1;
    if (!isOneCell || x < from.x || y < from.y || x + width > to.x || y + height > to.y) return undefined;
    const { grid } = this;
    return from.x < 0 || from.y < 0 || from.x >= grid.width || from.y >= grid.height
      ? -1
      : from.y * grid.width + from.x;
  }

  private cornersOf({ x, y, width, height }: Rect): [Point, Point] {
    return [this.toCells({ x, y }), this.toCells({ x: x + width, y: y + height })];
  }

  private toCells({ x, y }: Point): Point {
    const { cellWidth, cellHeight, origin } = this.grid;
    return { x: tidy((x + this.shift.x) / cellWidth - origin.x), y: tidy((y + this.shift.y) / cellHeight - origin.y) };
  }
}

/** Takes off the rounding of a cell that is a third of a tile. */
function tidy(value: number): number {
  return Math.abs(value - Math.round(value)) < 1e-9 ? Math.round(value) : value;
}

function isBlockOfCells({ points, isClosed }: Line, { x, y, width, height }: Rect): boolean {
  if (!isClosed || points.length !== 4 || !(width > 0 && height > 0)) return false;
  const isUpright = points.every(
    (one, index) => (one.x === points[(index + 1) % 4].x) !== (one.y === points[(index + 1) % 4].y),
  );
  return isUpright && [x, y, width, height].every(Number.isInteger);
}
