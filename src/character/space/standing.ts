import { type Box, distance, type Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { Level } from '../../level/level.ts';
import { fits, type Walls } from '../../nav/sweep.ts';

/** How many cells a body needs each way. */
export function cellsAcross(body: Box): number {
  return Math.ceil(Math.max(body.w, body.h));
}

/** The centre of the block of cells on which a body of that many cells across would stand nearest to a point. */
export function standingPoint({ x, y }: Point, size: number): Point {
  return { x: Math.floor(x - size / 2 + 0.5) + size / 2, y: Math.floor(y - size / 2 + 0.5) + size / 2 };
}

/** A standing point and its eight neighbours, those nearest to a point first. */
export function standingPointsAround(point: Point, size: number): Point[] {
  const { x, y } = standingPoint(point, size);
  const points = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: x + dx, y: y + dy })));
  return points.sort((a, b) => distance(point, a) - distance(point, b));
}

/** The nearest position on a block of free cells that keeps a little off its edges. */
export function nearestStandable(walls: Walls, { width, height }: Level, { x, y, w, h }: Box): Point | null {
  const from = { x, y };
  const size = Math.ceil(Math.max(w, h));
  const within = (centre: number, side: number, edge: number): number => {
    const play = (size - side) * 0.45;
    return clamp(centre, edge + size / 2 - play, edge + size / 2 + play);
  };
  const [column, row] = [clamp(Math.floor(x), 0, width), clamp(Math.floor(y), 0, height)];
  for (let reach = size + 1; reach < 4 * (width + height); reach *= 2) {
    let best: Point | null = null;
    for (let top = Math.max(0, row - reach); top <= Math.min(height, row + reach); top++) {
      for (let left = Math.max(0, column - reach); left <= Math.min(width, column + reach); left++) {
        const box = { x: within(x, w, left), y: within(y, h, top), w, h };
        if ((!best || distance(from, box) < distance(from, best)) && fits(walls, box)) best = { x: box.x, y: box.y };
      }
    }
    if (best) return best;
  }
  return null;
}
