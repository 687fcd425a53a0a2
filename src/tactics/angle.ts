import type { Point } from '../core/geometry.ts';

/** In degrees, to within a tenth of one, by exact operations alone. */
export function angleBetween(a: Point, b: Point): number {
  const along = a.x * b.x + a.y * b.y;
  const across = Math.abs(a.x * b.y - a.y * b.x);
  if (along === 0 && across === 0) return 0;
  const slope = Math.min(across, Math.abs(along)) / Math.max(across, Math.abs(along));
  const least = slope * (45 + (1 - slope) * (14.02 + 3.8 * slope));
  const acute = across > Math.abs(along) ? 90 - least : least;
  return along < 0 ? 180 - acute : acute;
}
