import type { Point } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';

/** A corner that turns the wrong way by less than this many metres is straight. */
const STRAIGHT = 1e-9;

/** Twice the area of a triangle as seen from above: positive when `c` is to the left of the line from `a` to `b`. */
export function turn(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** Twice a polygon's area as seen from above: positive when its inside is to the left of its edges. */
export function doubleArea(outline: readonly Point[]): number {
  let sum = 0;
  for (let index = 2; index < outline.length; index++) sum += turn(outline[0], outline[index - 1], outline[index]);
  return sum;
}

/** Whether a polygon has no breadth as seen from above, like the riser of a stair. */
export function isSliver(outline: readonly Point[], breadth: number): boolean {
  const extent = outline.reduce(
    (most, { x, y }) => Math.max(most, Math.abs(x - outline[0].x) + Math.abs(y - outline[0].y)),
    0,
  );
  return Math.abs(doubleArea(outline)) <= breadth * extent;
}

/** The part of a convex polygon where `depth`, which is linear, is 0 or more. */
export function clip(outline: readonly Point3[], depth: (point: Point3) => number): Point3[] {
  const kept: Point3[] = [];
  outline.forEach((a, index) => {
    const b = outline[(index + 1) % outline.length];
    const [here, there] = [depth(a), depth(b)];
    if (here >= 0) kept.push(a);
    if (!(here * there < 0)) return;
    const share = here / (here - there);
    kept.push({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share, z: a.z + (b.z - a.z) * share });
  });
  return kept;
}

/** Cuts a polygon of positive area along diagonals until each part is convex. */
export function convexParts<Corner extends Point>(outline: Corner[]): Corner[][] {
  const parts: Corner[][] = [];
  for (const waiting = [outline]; waiting.length > 0;) {
    const part = waiting.pop() as Corner[];
    const reflex = part.findIndex((_, index) => isReflex(part, index));
    const fromReflex = reflex < 0 ? part : [...part.slice(reflex), ...part.slice(0, reflex)];
    const end = reflex < 0 ? -1 : bestDiagonal(fromReflex);
    if (end < 0) parts.push(part);
    else waiting.push([...fromReflex.slice(end), fromReflex[0]], fromReflex.slice(0, end + 1));
  }
  return parts;
}

function isReflex(outline: readonly Point[], index: number): boolean {
  const before = outline[(index || outline.length) - 1];
  const after = outline[(index + 1) % outline.length];
  return (
    turn(before, outline[index], after) < -STRAIGHT * (Math.abs(after.x - before.x) + Math.abs(after.y - before.y))
  );
}

/** The corner to join the first to, for the most even cut of its angle. -1 if the outline crosses itself. */
function bestDiagonal(outline: readonly Point[]): number {
  const [from, after, before] = [outline[0], outline[1], outline[outline.length - 1]];
  const sine = (a: Point, b: Point): number => turn(from, a, b) / Math.sqrt(squared(from, a) * squared(from, b));
  let [best, bestScore] = [-1, -Infinity];
  for (let end = 2; end < outline.length - 1; end++) {
    const to = outline[end];
    const [right, left] = [sine(after, to), sine(to, before)];
    if (!(right > 0 || left > 0) || Math.min(right, left) <= bestScore) continue;
    const isCrossed = outline.some((a, index) => {
      const b = outline[index + 1];
      if (index === 0 || b === undefined || a === to || b === to) return false;
      return turn(from, to, a) * turn(from, to, b) <= 0 && turn(a, b, from) * turn(a, b, to) < 0;
    });
    if (!isCrossed) [best, bestScore] = [end, Math.min(right, left)];
  }
  return best;
}

function squared(a: Point, b: Point): number {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}
