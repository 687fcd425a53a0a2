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

/**
 * The 8-way path through stops, given as x and y for each up to `end`. Each leg is a diagonal run and then a straight
 * one. Where `eitherOrder` is safe, the straight run comes first if that saves a turn. The length comes from counts of
 * steps, so every shortest path between two cells gives the same bits.
 */
export function pathThrough(stops: Int32Array, end = stops.length, eitherOrder = false): Path {
  let x = stops[0];
  let y = stops[1];
  const points: Point[] = [];
  // A heading is a step's x plus three times its y.
  let heading = 0;
  let straights = 0;
  let diagonals = 0;
  for (let at = 2; at < end; at += 2) {
    const toX = stops[at];
    const toY = stops[at + 1];
    const across = sign(toX - x);
    const down = sign(toY - y);
    const wide = Math.imul(toX - x, across);
    const tall = Math.imul(toY - y, down);
    const diagonal = lesser(wide, tall);
    const straight = wide + tall - 2 * diagonal;
    const along = (across & ((tall - wide) >> 31)) + ((3 * down) & ((wide - tall) >> 31));
    const slant = across + 3 * down;
    straights += straight;
    diagonals += diagonal;
    if (diagonal === 0) {
      if (straight === 0) continue;
      if (along !== heading) points.push({ x, y });
      heading = along;
    } else if (eitherOrder && along === heading) {
      points.push({ x: toX - across * diagonal, y: toY - down * diagonal });
      heading = slant;
    } else {
      if (slant !== heading) points.push({ x, y });
      heading = slant;
      if (straight > 0) {
        points.push({ x: x + across * diagonal, y: y + down * diagonal });
        heading = along;
      }
    }
    x = toX;
    y = toY;
  }
  points.push({ x, y });
  return { points, length: straights + diagonals * Math.SQRT2 };
}
