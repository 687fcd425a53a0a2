import { type Box, distance, type Point } from '../../core/geometry.ts';
import type { PathResult } from '../path-result.ts';
import type { Pathfinder } from '../pathfinder.ts';
import type { GoalOptions } from '../search/path-search.ts';
import { straighten } from '../search/straighten.ts';
import { canSweep, slide, type Walls } from '../sweep.ts';

export interface BodyPathOptions extends GoalOptions {
  /** Whether a short cut is welcome, besides being free of walls. */
  canCut?(from: Point, to: Point): boolean;
}

/** How many cells a body needs each way. */
export function cellsAcross(body: Box): number {
  return Math.ceil(Math.max(body.w, body.h));
}

/** The centre of the block of cells on which a body of that many cells across would stand nearest to a point. */
export function standingPoint({ x, y }: Point, size: number): Point {
  return { x: Math.floor(x - size / 2 + 0.5) + size / 2, y: Math.floor(y - size / 2 + 0.5) + size / 2 };
}

/**
 * A path for a box at a real position, as the points that its centre goes straight between; the first is where it
 * stands. `finder` must be for `cellsAcross(body)`. The path ends as near to the goal as the box can be.
 */
export function findBodyPath(finder: Pathfinder, body: Box, goal: Point, options: BodyPathOptions = {}): PathResult {
  const { grid } = finder;
  const { canCut = () => true, within = 0, nearest } = options;
  const isClear = (from: Point, to: Point): boolean => canSweep(grid, { ...body, ...from }, to) && canCut(from, to);
  const start = { x: body.x, y: body.y };
  const end = { x: goal.x, y: goal.y };
  if (isClear(start, end)) return { status: 'found', points: [start, end], length: distance(start, end) };

  const size = cellsAcross(body);
  const toCell = ({ x, y }: Point): Point => ({ x: x - size / 2, y: y - size / 2 });
  const entries = standingPoints(grid, start, size);
  const entry = entries.find((point) => isClear(start, point)) ?? entries[0];
  if (!entry) return { status: 'none', reason: 'start-blocked' };
  const exit = standingPoints(grid, end, size).find((point) => canSweep(grid, { ...point, w: 0.01, h: 0.01 }, end));
  const { x, y } = toCell(exit ?? standingPoint(end, size));
  const target = { x: Math.max(0, Math.min(x, grid.width - 1)), y: Math.max(0, Math.min(y, grid.height - 1)) };

  let found = finder.find(toCell(entry), target);
  const exact = found.status === 'found' && exit !== undefined;
  // The goal may lie anywhere in its cell, so a cell's worth of the range is kept in hand.
  if (!exact && (within > 1 || nearest))
    found = finder.find(toCell(entry), target, { within: Math.max(0, within - 1), nearest });
  else if (!exact) return found.status === 'none' ? found : { status: 'none', reason: 'goal-blocked' };
  if (found.status === 'none') return found;

  const points = [start, ...found.points.map((cell) => ({ x: cell.x + size / 2, y: cell.y + size / 2 }))];
  const last = points[points.length - 1];
  if (exact) points.push(slide(grid, { ...body, ...last }, end.x - last.x, end.y - last.y));
  const corners = straighten(0, points.length - 1, (from, to) => isClear(points[from], points[to]));
  const pulled = [start, ...corners.map((index) => points[index])];
  return {
    ...found,
    points: pulled,
    length: pulled.reduce((sum, point, index) => sum + distance(point, pulled[index - 1] ?? point), 0),
  };
}

/** The open standing points round a point, nearest first. */
function standingPoints(walls: Walls, near: Point, size: number): Point[] {
  const middle = standingPoint(near, size);
  const points: Point[] = [];
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const point = { x: middle.x + dx, y: middle.y + dy };
      if (canSweep(walls, { ...point, w: size, h: size }, point)) points.push(point);
    }
  }
  return points.sort((a, b) => distance(near, a) - distance(near, b));
}
