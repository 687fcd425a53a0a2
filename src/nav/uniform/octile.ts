import type { Point } from '../../core/geometry.ts';

/** The start, every turn and the goal. A path that goes nowhere has one point. */
export interface Path {
  points: Point[];
  length: number;
}

/** √2 - 1, rounded to 32 binary places so that sums are exact and equally long ways really tie. */
const DIAGONAL_EXTRA = 1779033704 / 0x1_0000_0000;

/** The cost of the shortest 8-way walk across an offset, with nothing in the way. */
export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return across > down ? across + down * DIAGONAL_EXTRA : down + across * DIAGONAL_EXTRA;
}

/** -1, 0 or 1, for a whole number. Unlike `Math.sign` it stays in integers. */
export function sign(value: number): number {
  return (value >> 31) | (-value >>> 31);
}

/** The lesser of two whole numbers, with no branch to mispredict. */
export function lesser(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/** Draws an 8-way path leg by leg, keeping only its turns. */
export class PathPen {
  private last: Point;
  private readonly points: Point[];
  private heading = 0;
  private straights = 0;
  private diagonals = 0;

  constructor(x: number, y: number) {
    this.last = { x, y };
    this.points = [this.last];
  }

  /**
   * Goes to a cell by a diagonal run and then a straight one; either may be empty. Where `eitherOrder` is safe, the
   * straight run comes first if that saves a turn.
   */
  legTo(x: number, y: number, eitherOrder = false): void {
    const dx = x - this.last.x;
    const dy = y - this.last.y;
    const diagonal = lesser(Math.abs(dx), Math.abs(dy));
    const slantX = Math.imul(sign(dx), diagonal);
    const slantY = Math.imul(sign(dy), diagonal);
    this.diagonals += diagonal;
    this.straights += Math.abs(dx - slantX + dy - slantY);
    const diagonalFirst = !eitherOrder || this.heading !== sign(dx - slantX) + 3 * sign(dy - slantY);
    if (diagonalFirst) this.run(slantX, slantY);
    this.run(dx - slantX, dy - slantY);
    if (!diagonalFirst) this.run(slantX, slantY);
  }

  /** The length comes from counts of steps, so every shortest path between two cells gives the same bits. */
  finish(): Path {
    return { points: this.points, length: this.straights + this.diagonals * Math.SQRT2 };
  }

  private run(dx: number, dy: number): void {
    const heading = sign(dx) + 3 * sign(dy);
    if (heading === 0) return;
    const { last } = this;
    if (heading === this.heading) {
      last.x += dx;
      last.y += dy;
    } else {
      this.points.push((this.last = { x: last.x + dx, y: last.y + dy }));
      this.heading = heading;
    }
  }
}
