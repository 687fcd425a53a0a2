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
  return (value >> 31) | ((0 - value) >>> 31);
}

/** The lesser of two whole numbers, with no branch to mispredict. */
export function lesser(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/** Draws an 8-way path leg by leg, keeping only its turns. Its choices follow no pattern, so it avoids branches. */
export class PathPen {
  /** x and y for each point so far. `last` is where the pen's own stand. */
  private readonly turns: number[] = [];
  private last = 0;
  private heading = 0;
  private steps = 0;
  private diagonals = 0;

  start(x: number, y: number): void {
    this.last = this.heading = this.steps = this.diagonals = 0;
    this.turns[0] = x;
    this.turns[1] = y;
  }

  /**
   * Goes to a cell by a diagonal run and then a straight one; either may be empty. Where `eitherOrder` is safe, the
   * straight run comes first if that saves a turn.
   */
  legTo(x: number, y: number, eitherOrder = false): void {
    const dx = x - this.turns[this.last];
    const dy = y - this.turns[this.last + 1];
    const diagonal = lesser(Math.abs(dx), Math.abs(dy));
    const straightX = dx - Math.imul(sign(dx), diagonal);
    const straightY = dy - Math.imul(sign(dy), diagonal);
    this.diagonals += diagonal;
    this.steps += diagonal + Math.abs(straightX + straightY);
    // All ones if the straight run comes last. If it comes first, it only lengthens the line that the pen is on.
    const after = (+eitherOrder & +(this.heading === headingOf(straightX, straightY))) - 1;
    this.turns[this.last] += straightX & ~after;
    this.turns[this.last + 1] += straightY & ~after;
    this.lineTo(x - (straightX & after), y - (straightY & after), headingOf(dx - straightX, dy - straightY));
    this.lineTo(x, y, headingOf(straightX, straightY) & after);
  }

  /** The length comes from counts of steps, so every shortest path between two cells gives the same bits. */
  finish(): Path {
    const { turns, steps, diagonals } = this;
    const points = new Array<Point>(this.last / 2 + 1);
    for (let at = 0; at < points.length; at++) points[at] = { x: turns[2 * at], y: turns[2 * at + 1] };
    return { points, length: steps - diagonals + diagonals * Math.SQRT2 };
  }

  /** A `heading` of 0 means that the pen is there already. */
  private lineTo(x: number, y: number, heading: number): void {
    const turning = +(heading !== 0) & +(heading !== this.heading);
    this.heading ^= (this.heading ^ heading) & (0 - turning);
    const last = (this.last += 2 * turning);
    this.turns[last] = x;
    this.turns[last + 1] = y;
  }
}

function headingOf(dx: number, dy: number): number {
  return sign(dx) + 3 * sign(dy);
}
