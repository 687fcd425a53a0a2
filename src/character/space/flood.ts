import { type Box, distance, type Point } from '../../core/geometry.ts';
import { fits, type Walls } from '../../nav/sweep.ts';
import { cellsAcross, standingPoint } from './standing.ts';

/** A standing point and its eight neighbours, those nearest to a body first. */
function around(body: Point, size: number): Point[] {
  const { x, y } = standingPoint(body, size);
  const points = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: x + dx, y: y + dy })));
  return points.sort((a, b) => distance(body, a) - distance(body, b));
}

/** Visits the places that a body can walk to, nearest first, for choices that depend on more than distance. */
export class Flood {
  private readonly width: number;
  private readonly cellCount: number;
  private work: { visitedIn: Uint32Array; queue: Int32Array } | undefined;
  private round = 0;

  constructor(width: number, height: number) {
    this.width = width;
    this.cellCount = width * height;
  }

  /**
   * Stops at the first standing point for which `visit` is true, and gives it. Steps go along the four axes. A body
   * that stands partly on a blocked cell starts from the nearest point beside it.
   */
  find(walls: Walls, body: Box, visit: (point: Point, steps: number) => boolean): Point | null {
    const { width, cellCount } = this;
    const { visitedIn, queue } = (this.work ??= {
      visitedIn: new Uint32Array(cellCount),
      queue: new Int32Array(cellCount),
    });
    const round = ++this.round;
    const size = cellsAcross(body);
    const half = size / 2;
    let queued = 0;
    const reach = (left: number, top: number): void => {
      const cell = top * width + left;
      if (visitedIn[cell] === round || walls.isSolid(left, top)) return;
      if (size > 1 && !fits(walls, { x: left + half, y: top + half, w: size, h: size })) return;
      visitedIn[cell] = round;
      queue[queued++] = cell;
    };
    for (const { x, y } of around(body, size)) if (queued === 0) reach(x - half, y - half);
    for (let next = 0, steps = 0, ringEnd = 1; next < queued; next++) {
      if (next === ringEnd) [steps, ringEnd] = [steps + 1, queued];
      const left = queue[next] % width;
      const top = (queue[next] - left) / width;
      const point = { x: left + half, y: top + half };
      if (visit(point, steps)) return point;
      reach(left + 1, top);
      reach(left, top + 1);
      reach(left - 1, top);
      reach(left, top - 1);
    }
    return null;
  }

  /** The standing points within so many steps. */
  within(walls: Walls, body: Box, mostSteps: number): (Point & { steps: number })[] {
    const points: (Point & { steps: number })[] = [];
    this.find(walls, body, ({ x, y }, steps) => {
      if (steps <= mostSteps) points.push({ x, y, steps });
      return !(steps <= mostSteps);
    });
    return points;
  }
}
