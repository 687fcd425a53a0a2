import type { BitGrid } from './bit-grid.ts';
import { lesser } from './octile.ts';

/**
 * Tables hold distances as whole numbers, with these costs for a step. Their ratio is so near √2 that it ranks two
 * ways rightly unless their counts of diagonal steps differ by thousands.
 */
export const STRAIGHT = 5741;
export const DIAGONAL = 8119;
/** Beyond any distance in a table. Twice it still fits in 32 bits. */
export const FAR = 0x3fff_ffff;

/** Each quarter has two: the ways between its diagonal and one of its straight moves. */
export const OCTANTS = 8;

const PLAIN = -1;
export const SOLID = -2;

/**
 * The subgoals of a grid: the open cells diagonally off a wall's outer corner, numbered row by row. A cell is linked
 * to a subgoal when each unhindered shortest walk between them is free of walls and other subgoals. Any two cells
 * that connect have a shortest path that is a plain walk or a chain of links.
 *
 * A path pulled taut only grazes corners. So when links are `taut`, a walk takes no notice of a subgoal whose corner
 * it heads into or away from. That leaves far fewer links, and the rule above still holds.
 */
export class Subgoals {
  readonly width: number;
  readonly height: number;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  /** By subgoal: a bit for each quarter (south-east, then clockwise) in which it has such a corner. */
  readonly corners: Uint8Array;
  /** Cells to a row. Cells here include a solid border. */
  private readonly pitch: number;
  /** By cell: its subgoal, `PLAIN` or `SOLID`. */
  readonly kinds: Int32Array;

  /** For each quarter: the corners that make a subgoal count for a walk that slants that way. */
  private readonly counted: readonly number[];

  constructor({ width, height, rows }: BitGrid, taut: boolean) {
    this.counted = taut ? [0b1010, 0b0101, 0b1010, 0b0101] : [0b1111, 0b1111, 0b1111, 0b1111];
    this.width = width;
    this.height = height;
    const pitch = (this.pitch = width + 2);
    const kinds = (this.kinds = new Int32Array(pitch * (height + 2)).fill(SOLID));
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) if (!rows.at(y, x)) kinds[this.cellOf(x, y)] = PLAIN;
    const cells: number[] = [];
    const corners: number[] = [];
    for (let cell = 0; cell < kinds.length; cell++) {
      if (kinds[cell] === SOLID) continue;
      let found = 0;
      for (let quarter = 0; quarter < 4; quarter++) {
        const step = this.stepOf(quarter);
        const side = this.stepOf(quarter + 1);
        if (kinds[cell + step + side] === SOLID && kinds[cell + step] !== SOLID && kinds[cell + side] !== SOLID)
          found |= 1 << quarter;
      }
      if (found === 0) continue;
      kinds[cell] = cells.push(cell) - 1;
      corners.push(found);
    }
    this.xs = Int32Array.from(cells, (cell) => (cell % pitch) - 1);
    this.ys = Int32Array.from(cells, (cell) => cell / pitch - 1);
    this.corners = Uint8Array.from(corners);
  }

  /** The subgoal in a cell. Negative when there is none. */
  at(x: number, y: number): number {
    return this.kinds[this.cellOf(x, y)];
  }

  /** The cost of the link between a subgoal and a cell. */
  costTo(subgoal: number, x: number, y: number): number {
    return costAcross(this.xs[subgoal] - x, this.ys[subgoal] - y);
  }

  /** Whether a cell of some kind is a subgoal for a walk that slants into a quarter. */
  counts(kind: number, quarter: number): boolean {
    return kind >= 0 && (this.corners[kind] & this.counted[quarter]) !== 0;
  }

  /** The subgoals that an open cell is linked to. A subgoal is linked to itself. */
  linksOf(x: number, y: number): Set<number> {
    const { kinds } = this;
    const start = this.cellOf(x, y);
    const links = new Set(kinds[start] < 0 ? [] : [kinds[start]]);
    for (let octant = 0; octant < OCTANTS; octant++) {
      const quarter = octant >> 1;
      const step = this.stepOf(quarter + (octant & 1));
      const side = this.stepOf(quarter + 1 - (octant & 1));
      // Sweep along the diagonal. A look counts only if it is shorter than every one before it, because what lies
      // further is reached by way of a nearer subgoal.
      for (let cell = start, reach = FAR; kinds[cell + step] !== SOLID;) {
        for (let look = 1; look < reach; look++) {
          const kind = kinds[cell + look * step];
          if (kind !== SOLID && !this.counts(kind, quarter)) continue;
          if (kind !== SOLID) links.add(kind);
          reach = look;
        }
        if (kinds[cell + side] === SOLID || kinds[(cell += step + side)] === SOLID) break;
        if (!this.counts(kinds[cell], quarter)) continue;
        links.add(kinds[cell]);
        break;
      }
    }
    return links;
  }

  cellOf(x: number, y: number): number {
    return (y + 1) * this.pitch + x + 1;
  }

  /** From a cell to the next: east, then clockwise. */
  stepOf(way: number): number {
    return (way & 1 ? this.pitch : 1) * (1 - (way & 2));
  }
}

/** The cost of the shortest walk across an offset, with nothing in the way. */
export function costAcross(dx: number, dy: number): number {
  const across = (dx ^ (dx >> 31)) - (dx >> 31);
  const down = (dy ^ (dy >> 31)) - (dy >> 31);
  return (Math.imul(across + down, STRAIGHT) - Math.imul(lesser(across, down), 2 * STRAIGHT - DIAGONAL)) | 0;
}

/** The smaller kind of array that holds numbers from 0 to `most`. */
export function wholeNumbers(length: number, most: number): Uint16Array | Int32Array {
  return most > 0xffff ? new Int32Array(length) : new Uint16Array(length);
}
