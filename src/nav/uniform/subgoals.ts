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

const PLAIN = -1;
const SOLID = -2;

/** Flags of a look: it ends at a subgoal; the next cell on the diagonal is out of reach, or a subgoal that counts. */
const SEES = 1;
const LAST = 2;

/**
 * The subgoals of a grid: the open cells diagonally off a wall's outer corner, numbered row by row. A cell is linked
 * to a subgoal when each unhindered shortest walk between them is free of walls and other subgoals. Any two cells
 * that connect have a shortest path that is a plain walk or a chain of links.
 *
 * A path pulled taut only grazes corners. So when links are `taut`, a walk takes no notice of a subgoal whose corner
 * it heads into or away from. That leaves far fewer links, and the rule above still holds.
 */
export class Subgoals {
  readonly xs: number[] = [];
  readonly ys: number[] = [];
  /** By subgoal: bit 0 is set if it counts for walks that slant like `\`, and bit 1 for those like `/`. */
  readonly slants: number[] = [];
  /** Cells to a row. Cells here include a solid border. */
  private readonly pitch: number;
  /** By cell: its subgoal, `PLAIN` or `SOLID`. */
  private readonly kinds: Int32Array;
  /**
   * For each quarter (south-east, then clockwise), two looks from each cell, one along each of the quarter's straight
   * ways. A look is 4 × the steps to a wall or a subgoal that counts, plus flags. Cells are in the order of `lookAt`.
   */
  private readonly looks: Uint16Array | Int32Array;
  /** Cells to a diagonal in `looks`. */
  private readonly diagonalRoom: number;

  constructor({ width, height, rows }: BitGrid, taut: boolean) {
    const pitch = (this.pitch = width + 2);
    const cells = pitch * (height + 2);
    const kinds = (this.kinds = new Int32Array(cells).fill(SOLID));
    this.diagonalRoom = height + 2;
    const looks = (this.looks = wholeNumbers(cells * 8, 4 * Math.max(width, height) + 3));
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (rows.at(y, x)) continue;
        let slants = 0;
        for (let dy = -1; dy < 2; dy += 2) {
          for (let dx = -1; dx < 2; dx += 2) {
            if (rows.at(y + dy, x + dx) > (rows.at(y, x + dx) | rows.at(y + dy, x))) slants |= dx === dy ? 2 : 1;
          }
        }
        kinds[this.cellOf(x, y)] = slants ? this.xs.length : PLAIN;
        if (!slants) continue;
        this.xs.push(x);
        this.ys.push(y);
        this.slants.push(taut ? slants : 3);
      }
    }
    const plainLooks = new Int32Array(cells);
    for (let pass = 0; pass < 8; pass++) {
      const quarter = pass >> 1;
      const step = this.stepOf(quarter + (pass & 1));
      const slant = this.stepOf(quarter) + this.stepOf(quarter + 1);
      const counts = (cell: number): boolean =>
        kinds[cell] >= 0 && (this.slants[kinds[cell]] & (1 + (quarter & 1))) > 0;
      for (let index = 0; index < cells; index++) {
        const cell = step < 0 ? index : cells - 1 - index;
        if (kinds[cell] === SOLID) continue;
        const next = cell + step;
        const look = (plainLooks[cell] = 4 + (kinds[next] === SOLID ? 0 : counts(next) ? SEES : plainLooks[next]));
        const last = look === 4 || kinds[cell + slant] === SOLID || counts(cell + slant);
        const y = (cell / pitch) | 0;
        looks[this.lookAt(quarter, cell - y * pitch, y) + (pass & 1)] = look + (last ? LAST : 0);
      }
    }
  }

  /** The subgoal in a cell. Negative when there is none. */
  at(x: number, y: number): number {
    return this.kinds[this.cellOf(x, y)];
  }

  /** The cost of the link between a subgoal and a cell. */
  costTo(subgoal: number, x: number, y: number): number {
    const across = Math.abs(this.xs[subgoal] - x);
    const down = Math.abs(this.ys[subgoal] - y);
    return (across + down) * STRAIGHT - lesser(across, down) * (2 * STRAIGHT - DIAGONAL);
  }

  /** Whether a walk between two open cells, diagonal and then straight, meets no wall and no subgoal that counts. */
  isClear(x: number, y: number, toX: number, toY: number): boolean {
    const { looks } = this;
    const across = Math.abs(toX - x);
    const down = Math.abs(toY - y);
    const quarter = toY < y ? (toX < x ? 2 : 3) : toX < x ? 1 : 0;
    let at = this.lookAt(quarter, x + 1, y + 1);
    for (let steps = lesser(across, down); steps > 0; steps--, at += quarter < 2 ? 2 : -2) {
      if ((looks[at] | looks[at + 1]) & LAST) return false;
    }
    return looks[at + ((quarter & 1) ^ +(down > across))] >> 2 >= Math.abs(across - down);
  }

  /** Finds the links of an open cell. A subgoal is linked to itself. */
  link(x: number, y: number, links: Links): void {
    const { found } = links;
    const { kinds, looks } = this;
    const start = (found[0] = this.cellOf(x, y));
    let count = kinds[start] < 0 ? 0 : 1;
    for (let quarter = 0; quarter < 4; quarter++) {
      const step = this.stepOf(quarter);
      const nextStep = this.stepOf(quarter + 1);
      const onwards = quarter < 2 ? 2 : -2;
      // Sweep along the diagonal, looking both ways. A look counts only if it is shorter than every one before it,
      // because what lies further is reached by way of a nearer subgoal.
      let reach = FAR;
      let nextReach = FAR;
      for (let cell = start, at = this.lookAt(quarter, x + 1, y + 1); ; at += onwards) {
        const look = looks[at];
        const nextLook = looks[at + 1];
        // What is found follows no pattern, so each is noted, and kept or not with no branch.
        found[count] = cell + (look >> 2) * step;
        count += (((look >> 2) - reach) >>> 31) & look;
        reach = lesser(reach, look >> 2);
        found[count] = cell + (nextLook >> 2) * nextStep;
        count += (((nextLook >> 2) - nextReach) >>> 31) & nextLook;
        nextReach = lesser(nextReach, nextLook >> 2);
        cell += step + nextStep;
        if (((look | nextLook) & LAST) === 0) continue;
        if (kinds[cell] >= 0 && kinds[cell - step] !== SOLID && kinds[cell - nextStep] !== SOLID) {
          found[count++] = cell;
        }
        break;
      }
    }
    for (let link = 0; link < count; link++) found[link] = kinds[found[link]];
    links.x = x;
    links.y = y;
    links.count = count;
  }

  /** Each diagonal, wrapped round the grid's sides, lies in one piece, so that a sweep reads memory in order. */
  private lookAt(quarter: number, column: number, row: number): number {
    const { pitch, diagonalRoom } = this;
    const diagonal = (quarter & 1 ? column + row : column + (pitch - 1) * row) % pitch;
    return ((quarter * pitch + diagonal) * diagonalRoom + row) * 2;
  }

  private cellOf(x: number, y: number): number {
    return (y + 1) * this.pitch + x + 1;
  }

  private stepOf(way: number): number {
    return (way & 1 ? this.pitch : 1) * (1 - (way & 2));
  }
}

/** A cell and the subgoals that it is linked to. One in a straight line from it may be there twice. */
export class Links {
  x = 0;
  y = 0;
  count = 0;
  readonly found: Int32Array;
  /** By link, for a search to fill in: its cost, and the least that a whole path along it could cost. */
  readonly costs: Int32Array;
  readonly bounds: Int32Array;

  constructor({ xs }: Subgoals) {
    this.found = new Int32Array(xs.length + 5);
    this.costs = new Int32Array(xs.length + 4);
    this.bounds = new Int32Array(xs.length + 4);
  }
}

/** The smaller kind of array that holds numbers from 0 to `most`. */
export function wholeNumbers(length: number, most: number): Uint16Array | Int32Array {
  return most > 0xffff ? new Int32Array(length) : new Uint16Array(length);
}
