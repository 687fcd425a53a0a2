import type { Box, Point } from '../core/geometry.ts';

/** Cells of which every other row, or column, is pushed along by half a cell. */
export interface Stagger {
  width: number;
  height: number;
  /** `y`: rows are pushed right, and hexes have pointy tops. `x`: columns are pushed down, and hexes have flat tops. */
  axis: 'x' | 'y';
  /** 1 when the odd ones are pushed, and 0 when the even ones are. */
  parity: number;
}

/** From one row of hexes to the next, and from a hex's centre to its corners, which is also the length of a side. */
export const HEX_PITCH = Math.sqrt(3) / 2;
export const HEX_SIDE = 1 / Math.sqrt(3);

/** The six directions in axial coordinates, in order round a hex. Opposite ones are 3 apart. */
export const DQ = [1, 0, -1, -1, 0, 1];
export const DR = [0, 1, 1, 0, -1, -1];

/** Moves a line off the edges between hexes. */
const NUDGE = 1e-7;

/**
 * The geometry of a map of hexes. A cell is a column and a row, as in Tiled, and its index is `y * width + x`.
 * A position is in the plan, where hexes are regular and neighbouring centres are 1 apart. In axial coordinates, `r`
 * counts the staggered lines and `q` runs along them.
 */
export class HexLayout implements Stagger {
  readonly width: number;
  readonly height: number;
  readonly axis: 'x' | 'y';
  readonly parity: number;
  readonly isFlat: boolean;
  /** The far corner of the plan's box round all the hexes. The near one is 0, 0. */
  readonly extent: Point;
  /** The unit vector of each direction. */
  readonly directions: readonly Point[];

  constructor({ width, height, axis, parity }: Stagger) {
    this.width = width;
    this.height = height;
    this.axis = axis;
    this.parity = parity;
    this.isFlat = axis === 'x';
    const [along, lines] = this.isFlat ? [height, width] : [width, height];
    this.extent = this.oriented(along + 0.5, (lines - 1) * HEX_PITCH + 2 * HEX_SIDE);
    this.directions = DQ.map((dq, way) => this.oriented(dq + DR[way] / 2, DR[way] * HEX_PITCH));
  }

  /** A cell's index, or -1 off the map. */
  indexOf(x: number, y: number): number {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : -1;
  }

  cellOf(index: number): Point {
    return { x: index % this.width, y: Math.floor(index / this.width) };
  }

  toAxial({ x, y }: Point): { q: number; r: number } {
    const r = this.isFlat ? x : y;
    return { q: (this.isFlat ? y : x) - this.lead(r), r };
  }

  fromAxial(q: number, r: number): Point {
    return this.oriented(q + this.lead(r), r);
  }

  /** The index of the cell so many axial steps from another, or -1 off the map. */
  offset(index: number, dq: number, dr: number): number {
    const y = (index / this.width) | 0;
    const x = index - y * this.width;
    return this.isFlat
      ? this.indexOf(x + dr, y + dq + this.lead(x + dr) - this.lead(x))
      : this.indexOf(x + dq + this.lead(y + dr) - this.lead(y), y + dr);
  }

  /** The index of the next cell in one of the six directions, or -1 off the map. */
  neighbour(index: number, way: number): number {
    return this.offset(index, DQ[way], DR[way]);
  }

  /** The next cell in one of the six directions, which may be off the map. */
  step(cell: Point, way: number): Point {
    const { q, r } = this.toAxial(cell);
    return this.fromAxial(q + DQ[way], r + DR[way]);
  }

  /** The direction from one cell to another that is in line with it. */
  wayBetween(from: number, to: number): number {
    const [a, b] = [this.toAxial(this.cellOf(from)), this.toAxial(this.cellOf(to))];
    return DQ.findIndex((dq, way) => dq === Math.sign(b.q - a.q) && DR[way] === Math.sign(b.r - a.r));
  }

  /** The steps between two cells, whatever is in the way. */
  distance(a: Point, b: Point): number {
    const dr = this.isFlat ? b.x - a.x : b.y - a.y;
    const dq = this.isFlat ? b.y - a.y - this.lead(b.x) + this.lead(a.x) : b.x - a.x - this.lead(b.y) + this.lead(a.y);
    return (Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) / 2;
  }

  /** 0.5 for a line that is pushed along, and else 0. */
  push(line: number): number {
    return (line & 1) === this.parity ? 0.5 : 0;
  }

  centreX(x: number, y: number): number {
    return this.isFlat ? HEX_SIDE + x * HEX_PITCH : x + 0.5 + this.push(y);
  }

  centreY(x: number, y: number): number {
    return this.isFlat ? y + 0.5 + this.push(x) : HEX_SIDE + y * HEX_PITCH;
  }

  centreOf({ x, y }: Point): Point {
    return { x: this.centreX(x, y), y: this.centreY(x, y) };
  }

  /** The cell that holds a position, which may be off the map. */
  cellAt({ x, y }: Point): Point {
    const along = this.isFlat ? y : x;
    const line = this.lineAt(along, this.isFlat ? x : y);
    return this.oriented(Math.floor(along - this.push(line)), line);
  }

  /** The index of the cell that holds a position, or -1 off the map. */
  indexAt(x: number, y: number): number {
    const line = this.isFlat ? this.lineAt(y, x) : this.lineAt(x, y);
    const place = Math.floor((this.isFlat ? y : x) - this.push(line));
    return this.isFlat ? this.indexOf(line, place) : this.indexOf(place, line);
  }

  cornersOf(cell: Point): Point[] {
    return this.outline({ ...this.centreOf(cell), w: 1, h: 1 });
  }

  /** The corners of a hex that is moved to a box's centre, and stretched by its width and height. */
  outline({ x, y, w, h }: Box): Point[] {
    return this.directions.map((way, index) => {
      const next = this.directions[(index + 1) % 6];
      return { x: x + (w * (way.x + next.x)) / 3, y: y + (h * (way.y + next.y)) / 3 };
    });
  }

  /** The map's cells whose centres are within `dx` and `dy` of a position, as rising indices. */
  indicesNear({ x, y }: Point, dx: number, dy = dx): number[] {
    const [perColumn, perRow] = this.isFlat ? [HEX_PITCH, 1] : [1, HEX_PITCH];
    const right = Math.min(this.width - 1, (x + dx) / perColumn);
    const bottom = Math.min(this.height - 1, (y + dy) / perRow);
    const found: number[] = [];
    for (let row = Math.max(0, Math.floor((y - dy) / perRow) - 1); row <= bottom; row++) {
      for (let column = Math.max(0, Math.floor((x - dx) / perColumn) - 1); column <= right; column++) {
        if (Math.abs(this.centreX(column, row) - x) <= dx && Math.abs(this.centreY(column, row) - y) <= dy)
          found.push(row * this.width + column);
      }
    }
    return found;
  }

  /** The map's cells that a thing fills: the one that holds its centre, and those whose centres are well inside it. */
  indicesUnder(box: Box): number[] {
    const own = this.indexAt(box.x, box.y);
    const inside = this.indicesNear(box, box.w / 2 - 0.01, box.h / 2 - 0.01);
    return own < 0 || inside.includes(own) ? inside : [...inside, own].sort((a, b) => a - b);
  }

  /** A chain of neighbours along the straight line between two cells. Where it runs along an edge, `side` picks one. */
  line(from: Point, to: Point, side: 1 | -1 = 1): Point[] {
    const [a, b, steps] = [this.centreOf(from), this.centreOf(to), this.distance(from, to)];
    return Array.from({ length: steps + 1 }, (_, step) => {
      const share = step / (steps || 1);
      return this.cellAt({ x: a.x + (b.x - a.x) * share + side * NUDGE, y: a.y + (b.y - a.y) * share + side * NUDGE });
    });
  }

  /** The staggered line that holds a position: of the two that it lies between, the one with the nearer centre. */
  private lineAt(along: number, across: number): number {
    const line = Math.floor((across - HEX_SIDE) / HEX_PITCH);
    const past = across - HEX_SIDE - line * HEX_PITCH;
    const shifted = along - this.push(line);
    const aside = Math.abs(shifted - Math.floor(shifted) - 0.5);
    return past <= HEX_SIDE * (1 - aside) ? line : line + 1;
  }

  /** How far a line's cells are numbered ahead of their `q`. */
  private lead(line: number): number {
    return (line + 1 - this.parity) >> 1;
  }

  private oriented(along: number, across: number): Point {
    return this.isFlat ? { x: across, y: along } : { x: along, y: across };
  }
}
