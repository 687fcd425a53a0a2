import type { Box, Point } from '../../core/geometry.ts';
import { Grid } from '../grid.ts';
import { createPathfinder, type Pathfinder } from '../pathfinder.ts';
import { canSweep, fits, slide, type Walls } from '../sweep.ts';
import type { Corridor } from './path-follower.ts';

/** Finds the corridors of a crowd's members. */
export class Router {
  private readonly walls: Walls;
  private readonly finders = new Map<number, Pathfinder>();

  constructor(walls: Walls) {
    this.walls = walls;
  }

  /** A route round the walls of a grid, or a straight one among other walls. Null if there is none. */
  plan(body: Box, goal: Point): Corridor | null {
    const points = this.walls instanceof Grid ? this.search(this.walls, body, goal) : [body, goal];
    return points && points.flatMap(({ x, y }) => [x, y]);
  }

  private search(grid: Grid, body: Box, goal: Point): Point[] | null {
    if (grid.cells.isUniform && canSweep(grid, body, goal)) return [body, goal];
    const size = Math.ceil(Math.max(body.w, body.h));
    const [from, to] = [body, goal].map((point) => this.cellNear(grid, point, size));
    if (!from || !to) return null;
    const finder = this.finders.get(size) ?? createPathfinder(grid, { size });
    this.finders.set(size, finder);
    const path = finder.find(from, to);
    if (path.status !== 'found') return null;
    const points = path.points.map(({ x, y }) => ({ x: x + size / 2, y: y + size / 2 }));
    // A goal too near a wall for the body becomes the nearest place where it fits.
    const last = points[points.length - 1];
    points.push(slide(grid, { x: last.x, y: last.y, w: body.w, h: body.h }, goal.x - last.x, goal.y - last.y));
    return points;
  }

  /** The top-left cell of the nearest open square of `size` cells that holds a point. */
  private cellNear(grid: Grid, point: Point, size: number): Point | undefined {
    let nearest: Point | undefined;
    let least = Infinity;
    for (let y = Math.floor(point.y) - size + 1; y <= point.y; y++) {
      for (let x = Math.floor(point.x) - size + 1; x <= point.x; x++) {
        const square = { x: x + size / 2, y: y + size / 2, w: size, h: size };
        const offset = Math.abs(square.x - point.x) + Math.abs(square.y - point.y);
        if (offset < least && fits(grid, square)) [nearest, least] = [{ x, y }, offset];
      }
    }
    return nearest;
  }
}
