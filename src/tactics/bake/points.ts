import type { Point } from '../../core/geometry.ts';
import type { Spot } from '../settings.ts';

/**
 * Some of a graph's points, numbered along bands that run west to east. Neighbours thus have neighbouring numbers,
 * which keeps a row of a table short, and those near a place can be found without another index.
 */
export class Points {
  readonly count: number;
  /** Each one's id in the graph. */
  readonly nodes: Int32Array;
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  private readonly zs: Float64Array;
  /** The first point of each band, and then the count. */
  private readonly bands: number[] = [];
  private readonly none: Uint8Array;
  private readonly top: number;
  private readonly bandHeight: number;

  constructor(nodes: readonly number[], positionOf: (node: number) => Spot, bandHeight: number) {
    const spots = nodes.map(positionOf);
    this.count = nodes.length;
    this.none = bitsFor(nodes.length);
    this.top = spots.reduce((least, { y }) => Math.min(least, y), Infinity);
    this.bandHeight = bandHeight;
    const bands = spots.map(({ y }) => this.bandOf(y));
    const order = [...nodes.keys()].sort(
      (a, b) => bands[a] - bands[b] || spots[a].x - spots[b].x || nodes[a] - nodes[b],
    );
    this.nodes = new Int32Array(order.map((index) => nodes[index]));
    [this.xs, this.ys, this.zs] = (['x', 'y', 'z'] as const).map(
      (axis) => new Float64Array(order.map((index) => spots[index][axis])),
    );
    order.forEach((index, point) => {
      while (this.bands.length <= bands[index]) this.bands.push(point);
    });
    this.bands.push(this.count);
  }

  spot(point: number): Spot {
    return { x: this.xs[point], y: this.ys[point], z: this.zs[point] };
  }

  /** The first point that can lie at or south of `y`. */
  firstFrom(y: number): number {
    return this.bands[Math.max(0, Math.min(this.bands.length - 1, this.bandOf(y)))];
  }

  /** The point after the last that can lie at or north of `y`. */
  endAt(y: number): number {
    return this.bands[Math.max(0, Math.min(this.bands.length - 1, this.bandOf(y) + 1))];
  }

  /** The points within a radius along the ground, in rising order, leaving out those whose bit is set in either. */
  within({ x, y }: Point, radius: number, except = this.none, alsoExcept = except): number[] {
    const { xs, ys, bands } = this;
    const found: number[] = [];
    const lastBand = Math.min(bands.length - 2, this.bandOf(y + radius));
    for (let band = Math.max(0, this.bandOf(y - radius)); band <= lastBand; band++) {
      const end = bands[band + 1];
      let first = bands[band];
      for (let high = end; high - first > 8;) {
        const middle = (first + high) >> 1;
        if (xs[middle] < x - radius) first = middle + 1;
        else high = middle;
      }
      // Eight at a time, so that those left out cost nothing.
      for (let point = first; point < end && xs[point] <= x + radius; point = (point | 7) + 1) {
        let bits = (~(except[point >> 3] | alsoExcept[point >> 3]) & 255) >> (point & 7);
        for (; bits !== 0; bits &= bits - 1) {
          const one = point + 31 - Math.clz32(bits & -bits);
          if (one >= end) break;
          const dx = xs[one] - x;
          const dy = ys[one] - y;
          if (dx * dx + dy * dy <= radius * radius) found.push(one);
        }
      }
    }
    return found;
  }

  private bandOf(y: number): number {
    return Math.floor((y - this.top) / this.bandHeight);
  }
}

export function hasBit(bits: Uint8Array, point: number): boolean {
  return (bits[point >> 3] & (1 << (point & 7))) !== 0;
}

export function setBit(bits: Uint8Array, point: number, on = true): void {
  bits[point >> 3] = (bits[point >> 3] & ~(1 << (point & 7))) | (Number(on) << (point & 7));
}

export function bitsFor(points: number): Uint8Array {
  return new Uint8Array(Math.ceil(points / 8));
}
