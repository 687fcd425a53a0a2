import { type BitGrid, BitLines } from './bit-grid.ts';

/** The kind of corner that has more than one wall to bend round. Any other is 1 + the quarter that its wall fills. */
const MANY_WALLS = 5;
/** By kind of corner: the diagonal that points into its wall. */
export const WALL_X = [0, -1, -1, 1, 1, 0];
export const WALL_Y = [0, -1, 1, -1, 1, 0];

/** Grid points from `left` to `right` and from `top` to `bottom`, both included. */
export type Extent = [left: number, top: number, right: number, bottom: number];

/**
 * Where a body may be. With `side` 0 it is a point, which may touch walls but not pass between two that meet at a
 * corner. Otherwise it is a square of that many cells, placed by its top-left corner, and it passes any gap that it
 * fits, even exactly. Either way the space is made of whole cells, cell edges and grid points.
 */
export class FreeSpace {
  readonly bits: BitGrid;
  readonly side: number;
  /** By row: 1 for a cell whose inside is not free. */
  readonly blocked: BitLines;
  /** By grid line: 1 for a corner. */
  readonly cornerBits: BitLines;
  /** Grid points are numbered row by row, this many to a row. */
  readonly pitch: number;
  /** By grid point: its kind if it is a corner, which a taut path can bend round, or else 0. */
  readonly corners: Uint8Array;

  constructor(bits: BitGrid, side: number) {
    this.bits = bits;
    this.side = side;
    this.blocked = side > 0 ? new BitLines(bits.height, bits.width) : bits.rows;
    this.cornerBits = new BitLines(bits.height + 1, bits.width + 1);
    this.pitch = bits.width + 1;
    this.corners = new Uint8Array(this.pitch * (bits.height + 1));
  }

  contains(x: number, y: number): boolean {
    const { side, bits } = this;
    if (!(x >= 0 && y >= 0 && x + side <= bits.width && y + side <= bits.height)) return false;
    const { rows } = bits;
    const left = Math.floor(x);
    const top = Math.floor(y);
    const right = Math.ceil(x) + side - 1;
    const bottom = Math.ceil(y) + side - 1;
    if (side === 0) return !(rows.at(top, left) & rows.at(top, right) & rows.at(bottom, left) & rows.at(bottom, right));
    for (let row = top; row <= bottom; row++) if (rows.next(row, left, 1) <= right) return false;
    return true;
  }

  /** Whether a point body is stopped at a grid point by two walls that meet there. */
  pinches(x: number, y: number): boolean {
    const { blocked } = this;
    const here = blocked.at(y, x);
    const west = blocked.at(y, x - 1);
    return this.side === 0 && here !== west && here === blocked.at(y - 1, x - 1) && west === blocked.at(y - 1, x);
  }

  /** Finds anew the cells and corners of an extent. */
  survey([left, top, right, bottom]: Extent): void {
    const { blocked, cornerBits, side } = this;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (side > 0 && blocked.at(y, x) === +this.contains(x + 0.5, y + 0.5)) blocked.flip(y, x);
        const walls = blocked.at(y, x) + blocked.at(y, x - 1) + blocked.at(y - 1, x) + blocked.at(y - 1, x - 1);
        let corner = 0;
        // A path bends round a blocked quarter that has a free edge on both sides.
        for (let kind = 1; kind < MANY_WALLS && (side > 0 ? walls > 0 : walls === 1); kind++) {
          const dx = WALL_X[kind];
          const dy = WALL_Y[kind];
          if (!blocked.at(y + (dy >> 1), x + (dx >> 1))) continue;
          if (this.contains(x + dx / 2, y) && this.contains(x, y + dy / 2)) corner = corner ? MANY_WALLS : kind;
        }
        this.corners[y * this.pitch + x] = corner;
        if (cornerBits.at(y, x) !== +(corner > 0)) cornerBits.flip(y, x);
      }
    }
  }
}
