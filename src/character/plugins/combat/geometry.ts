import { distance, norm, type Point } from '../../../core/geometry.ts';
import { rounded, shareAlong } from '../../../core/maths.ts';

/** The unit vector from one place to another, or `fallback` if they are one. */
export function towards(from: Point, to: Point, fallback: Point = { x: 1, y: 0 }): Point {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const length = norm(x, y);
  return length > 0 ? { x: x / length, y: y / length } : { x: fallback.x, y: fallback.y };
}

/** It keeps the height of `from`, unless the way has a slope in `z`. */
export function along(from: Point, way: Point, length: number): Point {
  const [x, y] = [from.x + way.x * length, from.y + way.y * length];
  return from.z === undefined ? { x, y } : { x, y, z: from.z + (way.z ?? 0) * length };
}

/** A point at the height of something, if that has one. */
export function levelWith({ z }: Point, x: number, y: number): Point {
  return z === undefined ? { x, y } : { x, y, z };
}

export function distanceToSegment(from: Point, to: Point, point: Point): number {
  const share = shareAlong(from, to, point);
  const z = (to.z ?? 0) - (from.z ?? to.z ?? 0);
  return distance(point, along(from, { x: to.x - from.x, y: to.y - from.y, z }, share));
}

/** Half a body's longer side. */
export function radiusOf({ w, h }: { w: number; h: number }): number {
  return Math.max(w, h) / 2;
}

export function sayCells(value: number): string {
  return String(rounded(value, 1));
}
