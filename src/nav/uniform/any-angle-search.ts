import { norm, type Point } from '../../core/geometry.ts';
import { Heap } from '../../core/heap.ts';
import type { BitGrid } from './bit-grid.ts';
import { CornerViews } from './corner-views.ts';
import { FreeSpace, WALL_X, WALL_Y } from './free-space.ts';
import type { Path } from './octile.ts';
import { SightLines } from './sight-lines.ts';

/** Rounding at a start between grid points must not make a straight line look like a turn the wrong way. */
const SLACK = 1e-6;

/**
 * Truly shortest paths between real positions: A* over the corners of walls, by taut turns only. What each corner sees
 * is found when first needed and kept until a cell in its view changes, which alters no result. Corners are taken by
 * lowest estimate and then row by row; of two equal ways to one, the first found stays.
 */
export class AnyAngleSearch {
  private readonly space: FreeSpace;
  private readonly sight: SightLines;
  private readonly views: CornerViews;
  private readonly open = new Heap();
  /** By grid point. Between searches every cost is infinite and no corner sees the goal. The start is parent -1. */
  private readonly costs: Float64Array;
  private readonly parents: Int32Array;
  private readonly seesGoal: Uint8Array;
  private reached: number[] = [];

  /** `side` is 0 for a point, or the side in cells of a square body whose position is its top-left corner. */
  constructor(bits: BitGrid, side = 0) {
    const space = (this.space = new FreeSpace(bits, side));
    const points = space.corners.length;
    this.sight = new SightLines(space);
    this.views = new CornerViews(space, this.sight);
    this.costs = new Float64Array(points).fill(Infinity);
    this.parents = new Int32Array(points);
    this.seesGoal = new Uint8Array(points);
  }

  /** Whether the body may be at a position. It may touch walls. */
  contains(x: number, y: number): boolean {
    return this.space.contains(x, y);
  }

  /** Finds now what the corners see. */
  prepare(): void {
    this.views.fill();
  }

  /** Null when there is no way, or the body cannot be at one of the ends. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    const { space, sight, costs, seesGoal } = this;
    if (!space.contains(fromX, fromY) || !space.contains(toX, toY)) return null;
    this.views.refresh();
    const from = { x: fromX, y: fromY };
    const to = { x: toX, y: toY };
    if (sight.sees(fromX, fromY, toX, toY)) return this.trace(from, -1, to);
    const goalView = sight.viewFrom(toX, toY);
    for (const corner of goalView) seesGoal[corner] = 1;
    const last = this.search(from, to);
    for (const corner of goalView) seesGoal[corner] = 0;
    for (const corner of this.reached) costs[corner] = Infinity;
    this.reached = [];
    return last < 0 ? null : this.trace(from, last, to);
  }

  /** The last corner of a shortest path, or -1. */
  private search(from: Point, to: Point): number {
    const { open, costs, views } = this;
    const { pitch, corners } = this.space;
    open.clear();
    for (const corner of this.sight.viewFrom(from.x, from.y)) {
      const { x, y } = this.positionOf(corner, from);
      this.reach(corner, -1, norm(x - from.x, y - from.y), to.x - x, to.y - y);
    }
    while (open.size > 0) {
      const estimate = open.lowest;
      const corner = open.pop();
      const cost = costs[corner];
      const y = (corner / pitch) | 0;
      const x = corner - y * pitch;
      if (estimate > cost + norm(to.x - x, to.y - y)) continue;
      // The last leg costs just what was estimated, and no estimate is lower.
      if (this.seesGoal[corner]) return corner;
      const parent = this.positionOf(this.parents[corner], from);
      const inX = x - parent.x;
      const inY = y - parent.y;
      const wallSide = Math.sign(inX * WALL_Y[corners[corner]] - inY * WALL_X[corners[corner]]);
      const first = views.of(corner);
      const { pool } = views;
      for (let at = first, end = pool[first - 1]; at < end; at++) {
        const next = pool[at];
        const nextY = (next / pitch) | 0;
        const outX = next - nextY * pitch - x;
        const outY = nextY - y;
        // A taut path turns towards the wall, if at all, and by no more than a right angle.
        if ((inX * outY - inY * outX) * wallSide < -SLACK || inX * outX + inY * outY < -SLACK) continue;
        this.reach(next, corner, cost + norm(outX, outY), to.x - (x + outX), to.y - nextY);
      }
    }
    return -1;
  }

  private reach(corner: number, parent: number, cost: number, leftX: number, leftY: number): void {
    const { costs } = this;
    if (costs[corner] <= cost) return;
    if (costs[corner] === Infinity) this.reached.push(corner);
    costs[corner] = cost;
    this.parents[corner] = parent;
    this.open.push(corner, cost + norm(leftX, leftY));
  }

  private positionOf(corner: number, start: Point): Point {
    const { pitch } = this.space;
    return { x: corner < 0 ? start.x : corner % pitch, y: corner < 0 ? start.y : (corner / pitch) | 0 };
  }

  /** The path through `last` and its parents, without the corners that it passes straight by. */
  private trace(from: Point, last: number, to: Point): Path {
    const points = [to];
    let length = 0;
    let after = to;
    const add = (point: Point): void => {
      length += norm(after.x - point.x, after.y - point.y);
      points.push((after = point));
    };
    for (let corner = last; corner >= 0; corner = this.parents[corner]) {
      const { x, y } = this.positionOf(corner, from);
      const before = this.positionOf(this.parents[corner], from);
      if ((x - before.x) * (after.y - y) !== (y - before.y) * (after.x - x)) add({ x, y });
    }
    if (from.x !== after.x || from.y !== after.y) add(from);
    return { points: points.reverse(), length };
  }
}
