import type { Box, Point } from '../../core/geometry.ts';
import { Grid } from '../grid.ts';
import { createPathfinder, type Pathfinder } from '../pathfinder.ts';
import { canSweep, fits, slide, type Walls } from '../sweep.ts';

/** A member's way to its goal. It is plain data. */
export interface Route {
  /** The corners, from where it was planned to where it ends. */
  points: Point[];
  /** The point on the route that the member heads for, and how many cells along the route that is. */
  aim: Point;
  along: number;
  /** The cells along the whole route. */
  length: number;
}

/** How far off a member aims, in cells, when it can see that far. */
const FAR_SIGHT = 8;
/** The same, where there are costs or one-way cells: a longer short cut could cross what the route went round. */
const NEAR_SIGHT = 1.5;

/** A diagonal step counts as one, so that whole numbers along a route fall on the centres of cells. */
function stepsBetween(from: Point, to: Point): number {
  return Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)));
}

/** The aim, and the corners after it. */
export function pointsLeft({ points, aim, along }: Route): Point[] {
  let steps = 0;
  const ahead = points.slice(1).filter((point, index) => (steps += stepsBetween(points[index], point)) > along);
  return [aim, ...ahead].map(({ x, y }) => ({ x, y }));
}

/** Plans routes, and keeps each member's aim on a part of its route that it can walk straight to. */
export class Router {
  private readonly walls: Walls;
  private readonly finders = new Map<number, Pathfinder>();
  private readonly probe: Point = { x: 0.5, y: 0.5 };

  constructor(walls: Walls) {
    this.walls = walls;
  }

  /** A route round the walls of a grid, or a straight one among other walls. Null if there is none. */
  plan(body: Box, goal: Point): Route | null {
    const points =
      this.walls instanceof Grid ? this.search(this.walls, body, goal) : [body, goal].map(({ x, y }) => ({ x, y }));
    if (!points) return null;
    const length = points.slice(1).reduce((sum, point, index) => sum + stepsBetween(points[index], point), 0);
    const route = { points, aim: { ...points[0] }, along: 0, length };
    if (this.walls instanceof Grid) this.look(body, route);
    else Object.assign(route, { aim: { ...points[1] }, along: length });
    return route;
  }

  /** Moves the aim as far on as the body can see, or back if it was pushed aside. False if it has lost the route. */
  look(body: Box, route: Route): boolean {
    if (!(this.walls instanceof Grid)) return true;
    const { probe } = this;
    const { aim } = route;
    const sight = this.walls.cells.isUniform ? FAR_SIGHT : NEAR_SIGHT;
    const ahead = Math.max(Math.abs(aim.x - body.x), Math.abs(aim.y - body.y));
    const most = Math.max(0, Math.min(Math.round(sight - ahead), route.length - route.along));
    for (let step = most; step >= -FAR_SIGHT; step = step > 0 ? step >> 1 : step - 1) {
      if (route.along + step < 0) break;
      this.placeProbe(route, route.along + step);
      if (!canSweep(this.walls, body, probe)) continue;
      // An aim that it stands on, with nothing in sight beyond, means that a wall has come down on the route.
      if (step <= 0 && most > 0 && Math.abs(probe.x - body.x) + Math.abs(probe.y - body.y) < 1e-6) return false;
      route.along += step;
      aim.x = probe.x;
      aim.y = probe.y;
      return true;
    }
    return false;
  }

  private placeProbe({ points }: Route, along: number): void {
    let left = along;
    let leg = 1;
    for (; leg < points.length && left >= stepsBetween(points[leg - 1], points[leg]); leg++) {
      left -= stepsBetween(points[leg - 1], points[leg]);
    }
    const from = points[leg - 1];
    const to = points[Math.min(leg, points.length - 1)];
    const steps = Math.max(1, stepsBetween(from, to));
    this.probe.x = from.x + ((to.x - from.x) * left) / steps;
    this.probe.y = from.y + ((to.y - from.y) * left) / steps;
  }

  private search(grid: Grid, body: Box, goal: Point): Point[] | null {
    if (grid.cells.isUniform && canSweep(grid, body, goal)) return [body, goal].map(({ x, y }) => ({ x, y }));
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
