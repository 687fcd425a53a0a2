import type { Point } from './geometry.ts';

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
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
