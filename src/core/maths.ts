import type { Point } from './geometry.ts';

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** How far along a segment, from 0 to 1, it comes nearest to a point. */
export function shareAlong(from: Point, to: Point, point: Point): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  return clamp(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y) || 0, 0, 1);
}

/** To so many decimal places, for showing. It is never -0. */
export function rounded(value: number, places: number): number {
  let scale = 1;
  for (let place = 0; place < places; place++) scale *= 10;
  return Math.round(value * scale) / scale + 0;
}

/**
 * The unit vector at an angle in degrees, clockwise on screen from east. It uses only exact operations, so every
 * engine gives the same bits, and right angles give exactly 0 and ±1.
 */
export function direction(degrees: number): Point {
  const quarters = Math.round(degrees / 90);
  const radians = ((degrees - quarters * 90) * Math.PI) / 180;
  const square = radians * radians;
  let cos = 1;
  let sin = 1;
  for (let term = 18; term > 0; term -= 2) {
    cos = 1 - (cos * square) / (term * (term - 1));
    sin = 1 - (sin * square) / (term * (term + 1));
  }
  sin *= radians;
  const turn = quarters & 3;
  // Subtracting from 0 avoids -0, which JSON cannot hold.
  return { x: [cos, 0 - sin, -cos, sin][turn], y: [sin, cos, 0 - sin, -cos][turn] };
}

/**
 * The angle of a vector in degrees, clockwise on screen from east, above -180 and up to 180. It is 0 for no vector.
 * Like `direction`, it gives the same bits on every engine, and it is exact at each multiple of 45.
 */
export function degreesOf(x: number, y: number): number {
  const [across, down] = [Math.abs(x), Math.abs(y)];
  if (across === 0 && down === 0) return 0;
  const acute = across === down ? 45 : down < across ? arcTangent(down / across) : 90 - arcTangent(across / down);
  const angle = x < 0 ? 180 - acute : acute;
  return y < 0 && angle < 180 ? 0 - angle : angle;
}

/** In degrees, for a slope from 0 to 1. Halving the angle twice makes the series short. */
function arcTangent(slope: number): number {
  const half = slope / (1 + Math.sqrt(1 + slope * slope));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let term = 25; term > 0; term -= 2) sum = 1 / term - quarter * quarter * sum;
  return (720 * quarter * sum) / Math.PI;
}
