import { distance, norm, type Point } from '../../core/geometry.ts';
import { Heap } from '../../core/heap.ts';
import type { BitGrid } from './bit-grid.ts';
import { type Corner, FreeSpace, type View } from './free-space.ts';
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
  private readonly open = new Heap();
  private search = 0;

  /** `side` is 0 for a point, or the side in cells of a square body whose position is its top-left corner. */
  constructor(bits: BitGrid, side = 0) {
    this.space = new FreeSpace(bits, side);
    this.sight = new SightLines(this.space);
  }

  /** Whether the body may be at a position. It may touch walls. */
  contains(x: number, y: number): boolean {
    return this.space.contains(x, y);
  }

  /** Finds now what every corner sees. */
  prepare(): void {
    this.space.refresh();
    for (const corner of this.space.corners.values()) this.viewOf(corner);
  }

  /** Null when there is no way, or the body cannot be at one of the ends. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    const { space, sight, open } = this;
    if (!space.contains(fromX, fromY) || !space.contains(toX, toY)) return null;
    space.refresh();
    const from = { x: fromX, y: fromY };
    const to = { x: toX, y: toY };
    if (sight.sees(fromX, fromY, toX, toY)) return trace(from, null, to);
    const search = ++this.search;
    for (const corner of sight.viewFrom(toX, toY).corners) corner.seesGoalIn = search;
    open.clear();
    for (const corner of sight.viewFrom(fromX, fromY).corners) {
      this.reach(corner, null, norm(corner.x - fromX, corner.y - fromY), to);
    }
    while (open.size > 0) {
      const estimate = open.lowest;
      const corner = space.corners.get(open.pop()) as Corner;
      const { x, y, wallX, wallY, cost, parent } = corner;
      if (estimate > cost + norm(toX - x, toY - y)) continue;
      // The last leg costs just what was estimated, and no estimate is lower.
      if (corner.seesGoalIn === search) return trace(from, corner, to);
      const inX = x - (parent ? parent.x : fromX);
      const inY = y - (parent ? parent.y : fromY);
      const wallSide = Math.sign(inX * wallY - inY * wallX);
      for (const next of this.viewOf(corner).corners) {
        const outX = next.x - x;
        const outY = next.y - y;
        // A taut path turns towards the wall, or not at all.
        if ((inX * outY - inY * outX) * wallSide > -SLACK) this.reach(next, corner, cost + norm(outX, outY), to);
      }
    }
    return null;
  }

  private viewOf(corner: Corner): View {
    return (corner.view ??= this.sight.viewFrom(corner.x, corner.y, corner.wallX, corner.wallY));
  }

  private reach(corner: Corner, parent: Corner | null, cost: number, to: Point): void {
    if (corner.reachedIn === this.search && corner.cost <= cost) return;
    corner.reachedIn = this.search;
    corner.cost = cost;
    corner.parent = parent;
    this.open.push(this.space.keyOf(corner.x, corner.y), cost + norm(to.x - corner.x, to.y - corner.y));
  }
}

/** The path through `last` and its parents, without the corners that it passes straight by. */
function trace(from: Point, last: Corner | null, to: Point): Path {
  const points = [to];
  let length = 0;
  let after = to;
  for (let corner = last; corner; corner = corner.parent) {
    const { x, y } = corner;
    const before = corner.parent ?? from;
    if ((x - before.x) * (after.y - y) === (y - before.y) * (after.x - x)) continue;
    length += norm(after.x - x, after.y - y);
    points.push((after = { x, y }));
  }
  if (from.x !== after.x || from.y !== after.y) points.push(from);
  return { points: points.reverse(), length: length + distance(from, after) };
}
