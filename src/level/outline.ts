import type { Point, Rect } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';

/** A rectangle, or the polygon within it. It holds the points on its top and left edges but not the other two. */
export type Outline = Rect & { points?: Point[] };

export function boundsOf(points: readonly Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** Where a horizontal line enters and leaves the outline, from left to right. */
function crossings({ points, ...rect }: Outline, y: number): number[] {
  if (!points) return y >= rect.y && y < rect.y + rect.height ? [rect.x, rect.x + rect.width] : [];
  const found: number[] = [];
  points.forEach((from, index) => {
    const to = points[(index + 1) % points.length];
    if (from.y <= y !== to.y <= y) found.push(from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y));
  });
  return found.sort((a, b) => a - b);
}

export function coversPoint(outline: Outline, { x, y }: Point): boolean {
  return crossings(outline, y).filter((crossing) => crossing <= x).length % 2 === 1;
}

/** Whether the outline covers the centre of a cell. */
export function coversCell(outline: Outline, x: number, y: number): boolean {
  return coversPoint(outline, { x: x + 0.5, y: y + 0.5 });
}

/** The first cell whose centre is at or past a position, kept between 0 and `count`. */
export function firstCellFrom(position: number, count: number): number {
  return clamp(Math.ceil(position - 0.5), 0, count);
}

/** Writes `value` into each cell whose centre the outline covers. */
export function fillOutline(
  cells: Uint8Array | Uint16Array | Int32Array,
  { width, height }: { width: number; height: number },
  outline: Outline,
  value: number,
): void {
  const end = firstCellFrom(outline.y + outline.height, height);
  for (let y = firstCellFrom(outline.y, height); y < end; y++) {
    const edges = crossings(outline, y + 0.5).map((x) => y * width + firstCellFrom(x, width));
    for (let edge = 0; edge < edges.length; edge += 2) cells.fill(value, edges[edge], edges[edge + 1]);
  }
}
