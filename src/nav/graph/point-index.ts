import { boundsOf, type Position, separation } from '../search/space.ts';
import type { GraphPoint } from './types.ts';

/** Finds added points by position, through square buckets that hold a few each. */
export class PointIndex {
  private readonly points: readonly GraphPoint[];
  private readonly buckets = new Map<number, GraphPoint[]>();
  private readonly side: number;
  private readonly left: number;
  private readonly top: number;
  private readonly across: number;

  constructor(points: readonly GraphPoint[]) {
    const { x0, y0, x1, y1 } = boundsOf(points);
    this.points = points;
    this.left = x0;
    this.top = y0;
    this.across = Math.ceil(Math.sqrt(points.length / 2));
    this.side = Math.max(x1 - x0, y1 - y0) / this.across || 1;
    for (const point of points) {
      const key = this.lineOf(point.y - y0) * this.across + this.lineOf(point.x - x0);
      const bucket = this.buckets.get(key);
      if (bucket === undefined) this.buckets.set(key, [point]);
      else bucket.push(point);
    }
  }

  /** In order of id. */
  within(centre: Position, range: number): GraphPoint[] {
    const found: GraphPoint[] = [];
    if (this.points.length === 0) return found;
    const x = centre.x - this.left;
    const y = centre.y - this.top;
    for (let row = this.lineOf(y - range); row <= this.lineOf(y + range); row++) {
      for (let column = this.lineOf(x - range); column <= this.lineOf(x + range); column++) {
        for (const point of this.buckets.get(row * this.across + column) ?? []) {
          if (separation(point, centre) <= range) found.push(point);
        }
      }
    }
    return found.sort((a, b) => a.id - b.id);
  }

  /** The nearest point within `reach` that passes a test; of equals, the first added. */
  nearest(centre: Position, reach: number, passes: (point: GraphPoint) => boolean): GraphPoint | undefined {
    for (let range = Math.min(this.side, reach), tried = 0; tried < this.points.length; range *= 2) {
      const near = this.within(centre, Math.min(range, reach));
      near.sort((a, b) => separation(a, centre) - separation(b, centre));
      const point = near.slice(tried).find(passes);
      if (point !== undefined || range >= reach) return point;
      tried = near.length;
    }
    return undefined;
  }

  private lineOf(offset: number): number {
    return Math.max(0, Math.min(this.across - 1, Math.floor(offset / this.side)));
  }
}
