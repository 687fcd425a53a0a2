import type { Bodies } from './bodies.ts';

/** A body looks ahead at this many of the nearest. It also heeds all that it could touch within the step. */
const WATCHED = 6;
const MOST_NEIGHBOURS = 48;

/** Each body's neighbours, nearest first, and in list order when they are equally near. */
export class Neighbours {
  /** A body's links are those from `first[body]` up to `first[body + 1]`. */
  first = new Int32Array(1);
  /** For each link: the neighbour, and the space between the two discs. */
  other = new Int32Array(2 * MOST_NEIGHBOURS);
  gap = new Float64Array(2 * MOST_NEIGHBOURS);

  /** Square buckets, this many each way, that wrap round so that the world may be any size. */
  private side = 4;
  private bucketStart = new Int32Array(0);
  private bucketOf = new Int32Array(0);
  /** The bodies in bucket order, and the x, y and radius of each. */
  private sorted = new Int32Array(0);
  private discs = new Float64Array(0);

  /** `range` is the gap within which bodies see each other. */
  find(bodies: Bodies, range: number): void {
    if (bodies.count > this.sorted.length) this.reserve(bodies.capacity);
    const { count, x, y, radius, speed, dt } = bodies;
    const { side, bucketStart, bucketOf, sorted, discs, first } = this;
    let widest = 0;
    let fastest = 0;
    for (let body = 0; body < count; body++) {
      widest = Math.max(widest, radius[body]);
      fastest = Math.max(fastest, speed[body]);
    }
    const sight = Math.max(range, 2 * fastest * dt);
    this.sortIntoBuckets(bodies, sight + 2 * widest);

    const mask = side - 1;
    let end = 0;
    for (let body = 0; body < count; body++) {
      if (end + MOST_NEIGHBOURS >= this.other.length) this.grow();
      const { other, gap } = this;
      const start = (first[body] = end);
      const touching = (speed[body] + fastest) * dt + radius[body] / 2;
      const ownX = x[body];
      const ownY = y[body];
      const ownRadius = radius[body];
      const column = bucketOf[body] & mask;
      const row = (bucketOf[body] - column) / side;
      let limit = sight;
      // Three buckets side by side are one run of the sorted list, unless they wrap.
      const runs = column === 0 || column === mask ? 3 : 1;
      for (let down = -1; down <= 1; down++) {
        for (let run = 0; run < runs; run++) {
          const bucket = ((row + down) & mask) * side + ((column - 1 + run) & mask);
          const last = bucketStart[bucket + 4 - runs];
          for (let slot = bucketStart[bucket]; slot < last; slot++) {
            const across = discs[3 * slot] - ownX;
            const along = discs[3 * slot + 1] - ownY;
            const radii = discs[3 * slot + 2] + ownRadius;
            const squared = across * across + along * along;
            const reach = limit + radii + 1e-9;
            if (squared > reach * reach) continue;
            const found = sorted[slot];
            const space = Math.sqrt(squared) - radii;
            if (found === body || space > limit) continue;
            let at = end++;
            for (; at > start && (gap[at - 1] > space || (gap[at - 1] === space && other[at - 1] > found)); at--) {
              gap[at] = gap[at - 1];
              other[at] = other[at - 1];
            }
            gap[at] = space;
            other[at] = found;
            if (end - start > MOST_NEIGHBOURS || (end - start > WATCHED && gap[end - 1] > touching)) end--;
            if (end - start === MOST_NEIGHBOURS) limit = gap[end - 1];
            else if (end - start >= WATCHED) limit = Math.min(sight, Math.max(touching, gap[end - 1]));
          }
        }
      }
    }
    first[count] = end;
  }

  private sortIntoBuckets({ count, x, y, radius }: Bodies, bucketSize: number): void {
    const { side, bucketStart, bucketOf, sorted, discs } = this;
    bucketStart.fill(0);
    for (let body = 0; body < count; body++) {
      const column = Math.floor(x[body] / bucketSize) & (side - 1);
      bucketOf[body] = (Math.floor(y[body] / bucketSize) & (side - 1)) * side + column;
      bucketStart[bucketOf[body]]++;
    }
    for (let bucket = 1; bucket < bucketStart.length; bucket++) bucketStart[bucket] += bucketStart[bucket - 1];
    for (let body = 0; body < count; body++) {
      const slot = --bucketStart[bucketOf[body]];
      sorted[slot] = body;
      discs[3 * slot] = x[body];
      discs[3 * slot + 1] = y[body];
      discs[3 * slot + 2] = radius[body];
    }
  }

  private reserve(capacity: number): void {
    while (this.side * this.side < 2 * capacity) this.side *= 2;
    this.bucketStart = new Int32Array(this.side * this.side + 1);
    this.bucketOf = new Int32Array(capacity);
    this.sorted = new Int32Array(capacity);
    this.discs = new Float64Array(3 * capacity);
    this.first = new Int32Array(capacity + 1);
  }

  private grow(): void {
    const { other, gap } = this;
    (this.other = new Int32Array(other.length * 2)).set(other);
    (this.gap = new Float64Array(gap.length * 2)).set(gap);
  }
}
