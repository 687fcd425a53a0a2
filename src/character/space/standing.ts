import type { Box, Point } from '../../core/geometry.ts';

/** How many cells a body needs each way. */
export function cellsAcross(body: Box): number {
  return Math.ceil(Math.max(body.w, body.h));
}

/** The centre of the block of cells on which a body of that many cells across would stand nearest to a point. */
export function standingPoint({ x, y }: Point, size: number): Point {
  return { x: Math.floor(x - size / 2 + 0.5) + size / 2, y: Math.floor(y - size / 2 + 0.5) + size / 2 };
}
