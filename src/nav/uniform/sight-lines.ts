import { type Extent, type FreeSpace, WALL_X, WALL_Y } from './free-space.ts';

/**
 * Finds what is in sight from a position by following beams row by row. A beam is a range of slopes: x gained for
 * each unit of distance up or down. Equal fractions give equal quotients, so slopes from a grid point compare exactly.
 *
 * A beam with no width is dropped. That closes the gap between walls that meet at a corner and loses nothing, since
 * any other such beam grazes a corner, and a path can go on from there.
 */
export class SightLines {
  /** A box round all that the latest view's lines met. */
  extent: Extent = [0, 0, 0, 0];
  private readonly space: FreeSpace;
  private x = 0;
  private y = 0;
  /** The position that `sees` is looking for. NaN while a view is being filled. */
  private targetX = NaN;
  private targetY = NaN;
  private seen: number[] = [];

  constructor(space: FreeSpace) {
    this.space = space;
  }

  /** Whether the straight line between two positions is free. It may say no to a line that grazes a corner. */
  sees(x: number, y: number, targetX: number, targetY: number): boolean {
    this.begin(x, y, targetX, targetY);
    const dx = targetX - x;
    const dy = targetY - y;
    if (dy === 0) return dx === 0 || this.slide(dx < 0 ? -1 : 1, 0);
    const down = dy < 0 ? -1 : 1;
    if (dx === 0) return this.slide(0, down);
    const slope = dx / Math.abs(dy);
    return this.sweep(down, slope * (dx < 0 ? 1.0001 : 0.9999), slope * (dx < 0 ? 0.9999 : 1.0001));
  }

  /** The corners that a taut path can go to next. From a `corner` it heads neither into the wall nor away from it. */
  viewFrom(x: number, y: number, corner = 0): number[] {
    this.begin(x, y, NaN, NaN);
    for (let way = -1; way < 2; way += 2) {
      const slant = WALL_X[corner] * WALL_Y[corner] * way;
      this.sweep(way, slant < 0 ? 0 : -Infinity, slant > 0 ? 0 : Infinity);
      if (y % 1 === 0) this.slide(way, 0);
      // Beams follow every upright line but those that a square body fits exactly.
      if (x % 1 === 0 && this.space.side > 0) this.slide(0, way);
    }
    return this.seen;
  }

  private begin(x: number, y: number, targetX: number, targetY: number): void {
    this.x = x;
    this.y = y;
    this.targetX = targetX;
    this.targetY = targetY;
    this.seen = [];
    this.extent = [x | 0, y | 0, x | 0, y | 0];
  }

  /** Follows a beam up or down, as walls split and narrow it, and says whether it met the target. */
  private sweep(down: number, firstLow: number, firstHigh: number): boolean {
    const { x, y, targetX } = this;
    const { blocked, cornerBits, bits } = this.space;
    const toTarget = (this.targetY - y) * down;
    // A stack, with three numbers to a beam: the row that it is about to enter, and its slopes.
    const beams = [down > 0 ? Math.floor(y) : Math.ceil(y) - 1, firstLow, firstHigh];
    for (let top = 3; top > 0;) {
      const beamHigh = beams[--top];
      const beamLow = beams[--top];
      const row = beams[--top] | 0;
      const farLine = down > 0 ? row + 1 : row;
      const far = (farLine - y) * down;
      const near = Math.max(0, (farLine - down - y) * down);
      // A cell's margin on each side covers any rounding.
      const first = Math.max(0, x + beamLow * (beamLow < 0 ? far : near) - 1) | 0;
      const last = Math.min(bits.width - 1, (near > 0 ? x + beamHigh * near : x) + 1) | 0;
      for (let end = first; end <= last;) {
        const start = blocked.next(row, end, 0);
        if (start > last) break;
        end = blocked.next(row, start, 1);
        // Keep the rays that enter this run of free cells. From its very end a quotient is NaN, and clips nothing.
        let low = (start - x) / near > beamLow ? (start - x) / near : beamLow;
        let high = (end - x) / near < beamHigh ? (end - x) / near : beamHigh;
        if (low >= high) continue;
        if (toTarget <= far) {
          const slope = (targetX - x) / toTarget;
          if (targetX >= start && targetX <= end && slope >= low && slope <= high) return true;
          continue;
        }
        const left = Math.min(end, Math.max(start, x + low * far - 1)) | 0;
        const right = Math.max(start, Math.min(end, x + high * far + 1)) | 0;
        this.touch(left, right, farLine);
        // Keep those that leave it by the far edge.
        low = Math.max(low, (start - x) / far);
        high = Math.min(high, (end - x) / far);
        if (low >= high) continue;
        for (let at = cornerBits.next(farLine, left, 1); at <= right; at = cornerBits.next(farLine, at + 1, 1)) {
          const slope = (at - x) / far;
          if (slope >= low && slope <= high) this.add(at, farLine);
        }
        beams[top++] = row + down;
        beams[top++] = low;
        beams[top++] = high;
      }
    }
    return false;
  }

  /** Goes along a row or a column, to the first corner or else as far as is free. Says whether it met the target. */
  private slide(dx: number, dy: number): boolean {
    const { space } = this;
    for (let { x, y } = this; ;) {
      const nextX = dx === 0 ? x : dx > 0 ? Math.floor(x) + 1 : Math.ceil(x) - 1;
      const nextY = dy === 0 ? y : dy > 0 ? Math.floor(y) + 1 : Math.ceil(y) - 1;
      let stop = !space.contains(nextX - dx / 2, nextY - dy / 2);
      if (!stop && (nextX - this.targetX) * dx + (nextY - this.targetY) * dy >= 0) return true;
      x = nextX;
      y = nextY;
      if (!stop && x === Math.floor(x) && y === Math.floor(y)) {
        stop = space.cornerBits.at(y, x) === 1;
        if (stop) this.add(x, y);
        else stop = space.pinches(x, y);
      }
      if (!stop) continue;
      this.touch(x | 0, x | 0, y | 0);
      return false;
    }
  }

  /** Lists a corner in sight, unless the line to it heads into its wall. */
  private add(x: number, y: number): void {
    const point = y * this.space.pitch + x;
    const corner = this.space.corners[point];
    if ((x - this.x) * (y - this.y) * WALL_X[corner] * WALL_Y[corner] <= 0) this.seen.push(point);
  }

  private touch(left: number, right: number, y: number): void {
    const { extent } = this;
    if (left < extent[0]) extent[0] = left;
    if (y < extent[1]) extent[1] = y;
    if (right > extent[2]) extent[2] = right;
    if (y > extent[3]) extent[3] = y;
  }
}
