import { type Box, distance, type Point } from '../core/geometry.ts';
import { cellsAcross, standingPoint } from './standing.ts';
import { fits, type Walls } from '../nav/sweep.ts';

/** The steps from a standing point to itself and its eight neighbours, those that end nearest to a body first. */
function beside(body: Point, from: Point): number[][] {
  const steps = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));
  const away = ([dx, dy]: number[]): number => distance(body, { x: from.x + dx, y: from.y + dy });
  return steps.sort((a, b) => away(a) - away(b));
}

/** Visits the places that a body can walk to, nearest first, for choices that depend on more than distance. */
export class Flood {
  private readonly width: number;
  private readonly visitedIn: Uint32Array;
  private round = 0;

  constructor(width: number, height: number) {
    this.width = width;
    this.visitedIn = new Uint32Array(width * height);
  }

  /** Stops at the first standing point for which `visit` is true, and gives it. Steps go along the four axes. */
  find(walls: Walls, body: Box, visit: (point: Point, steps: number) => boolean): Point | null {
    const { width, visitedIn } = this;
    const round = ++this.round;
    const size = cellsAcross(body);
    let next: Point[] = [];
    const reach = (x: number, y: number): void => {
      const cell = (y - size / 2) * width + x - size / 2;
      if (visitedIn[cell] === round || !fits(walls, { x, y, w: size, h: size })) return;
      visitedIn[cell] = round;
      next.push({ x, y });
    };
    const start = standingPoint(body, size);
    // A body that stands partly on a blocked cell starts from the nearest place beside it.
    for (const [dx, dy] of beside(body, start)) if (next.length === 0) reach(start.x + dx, start.y + dy);
    let ring = next;
    if (ring.length > 0 && visit(ring[0], 0)) return ring[0];
    for (let steps = 1; ring.length > 0; steps++) {
      next = [];
      for (const { x, y } of ring) {
        reach(x + 1, y);
        reach(x, y + 1);
        reach(x - 1, y);
        reach(x, y - 1);
      }
      ring = next;
      for (const point of ring) if (visit(point, steps)) return point;
    }
    return null;
  }

  /** The standing points within so many steps. */
  within(walls: Walls, body: Box, mostSteps: number): (Point & { steps: number })[] {
    const points: (Point & { steps: number })[] = [];
    this.find(walls, body, ({ x, y }, steps) => {
      if (steps <= mostSteps) points.push({ x, y, steps });
      return steps > mostSteps;
    });
    return points;
  }
}
