import { runToEnd, type Sliced } from './sliced.ts';

/**
 * The corners left when the stretch of a path from point `first` to point `last` is pulled tight: their indexes,
 * after `first` and up to `last`. `canCut` says whether one point may be joined straight to a later one.
 */
export function straighten(first: number, last: number, canCut: (from: number, to: number) => boolean): number[] {
  return runToEnd(straightenInSlices(first, last, canCut));
}

export function* straightenInSlices(
  first: number,
  last: number,
  canCut: (from: number, to: number) => boolean,
): Sliced<number[]> {
  const corners = [];
  for (let from = first; from < last;) {
    let reached = from + 1;
    let refused = last + 1;
    if (reached < last && canCut(from, last)) reached = last;
    // The reach doubles until a cut is refused, and then the difference is halved.
    while (refused - reached > 1) {
      const tried = refused > last ? Math.min(last, 2 * reached - from) : (reached + refused) >> 1;
      if (canCut(from, tried)) reached = tried;
      else refused = tried;
    }
    yield reached - from;
    corners.push((from = reached));
  }
  for (let index = corners.length - 2; index >= 0; index--) {
    if (canCut(index > 0 ? corners[index - 1] : first, corners[index + 1])) corners.splice(index, 1);
    yield 2;
  }
  return corners;
}
