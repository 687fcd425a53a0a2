import { distance, norm, type Point } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';

/** The unit vector from one place to another, or `fallback` if they are one. */
export function towards(from: Point, to: Point, fallback: Point = { x: 1, y: 0 }): Point {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const length = norm(x, y);
  return length > 0 ? { x: x / length, y: y / length } : { x: fallback.x, y: fallback.y };
}

export function along(from: Point, way: Point, length: number): Point {
  return { x: from.x + way.x * length, y: from.y + way.y * length };
}

/** How far along a segment, from 0 to 1, it comes nearest to a point. */
export function shareAlong(from: Point, to: Point, point: Point): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  return clamp(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y) || 0, 0, 1);
}

export function distanceToSegment(from: Point, to: Point, point: Point): number {
  const share = shareAlong(from, to, point);
  return distance(point, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
}

/** Half a body's longer side. */
export function radiusOf({ w, h }: { w: number; h: number }): number {
  return Math.max(w, h) / 2;
}

/** A distance or a count from an expression, which may have given anything. */
export function sane(value: number, most = 1000): number {
  return value > 0 ? Math.min(value, most) : 0;
}

export function sayCells(value: number): string {
  return String(Math.round(value * 10) / 10);
}
