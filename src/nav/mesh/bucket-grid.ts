/** Whether a thing may reach into the square with a centre and half a side. */
export type Touches = (item: number, x: number, y: number, half: number) => boolean;

/** Finds numbered things by where they are as seen from above, through square buckets that hold a few each. */
export class BucketGrid {
  /** Bucket b holds `items` from `starts[b]` up to `starts[b + 1]`, in rising order. */
  readonly starts: Int32Array;
  readonly items: Int32Array;
  readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly left: number;
  private readonly top: number;
  private readonly perMetre: number;

  /** `bounds` holds the least x and y, then the greatest, of each thing. `touches` rules out squares within those. */
  constructor(bounds: ArrayLike<number>, bucketsPerItem = 2, touches?: Touches) {
    const count = bounds.length / 4;
    let [left, top, right, bottom] = count > 0 ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 1, 1];
    let covered = 0;
    for (let at = 0; at < bounds.length; at += 4) {
      left = Math.min(left, bounds[at]);
      top = Math.min(top, bounds[at + 1]);
      right = Math.max(right, bounds[at + 2]);
      bottom = Math.max(bottom, bounds[at + 3]);
      covered += (bounds[at + 2] - bounds[at]) * (bounds[at + 3] - bounds[at + 1]);
    }
    const [width, height, buckets] = [right - left, bottom - top, bucketsPerItem * count + 1];
    // Long thin things cover many buckets each, so those make the buckets larger.
    const side = Math.max(Math.sqrt(Math.max(width * height, covered / 8) / buckets), (width + height) / buckets) || 1;
    this.side = side;
    this.left = left;
    this.top = top;
    this.perMetre = 1 / side;
    this.columns = Math.floor(width / side) + 1;
    this.rows = Math.floor(height / side) + 1;
    const starts = (this.starts = new Int32Array(this.columns * this.rows + 1));
    const eachBucket = (item: number, visit: (bucket: number) => void): void =>
      this.eachBucket(
        bounds[4 * item],
        bounds[4 * item + 1],
        bounds[4 * item + 2],
        bounds[4 * item + 3],
        (bucket, x, y) => {
          if (touches?.(item, x, y, 0.501 * side) ?? true) visit(bucket);
        },
      );
    for (let item = 0; item < count; item++) eachBucket(item, (bucket) => starts[bucket]++);
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    const items = (this.items = new Int32Array(starts[starts.length - 1]));
    for (let item = count - 1; item >= 0; item--) eachBucket(item, (bucket) => (items[--starts[bucket]] = item));
  }

  /** A place outside the grid has the nearest bucket. */
  bucketAt(x: number, y: number): number {
    return this.rowOf(y) * this.columns + this.columnOf(x);
  }

  /** The things that may reach into a rectangle, in rising order. */
  within(left: number, top: number, right: number, bottom: number): number[] {
    const { starts, items } = this;
    const found: number[] = [];
    this.eachBucket(left, top, right, bottom, (bucket) => {
      for (let at = starts[bucket]; at < starts[bucket + 1]; at++) found.push(items[at]);
    });
    return found.sort((a, b) => a - b).filter((item, index) => item !== found[index - 1]);
  }

  /** Visits each bucket that meets a rectangle, with its centre. */
  eachBucket(
    left: number,
    top: number,
    right: number,
    bottom: number,
    visit: (bucket: number, x: number, y: number) => void,
  ): void {
    const [first, last, lastRow] = [this.columnOf(left), this.columnOf(right), this.rowOf(bottom)];
    for (let row = this.rowOf(top); row <= lastRow; row++)
      for (let column = first; column <= last; column++)
        visit(row * this.columns + column, this.left + (column + 0.5) * this.side, this.top + (row + 0.5) * this.side);
  }

  private columnOf(x: number): number {
    const column = (x - this.left) * this.perMetre;
    return column > 0 ? (column < this.columns ? column | 0 : this.columns - 1) : 0;
  }

  private rowOf(y: number): number {
    const row = (y - this.top) * this.perMetre;
    return row > 0 ? (row < this.rows ? row | 0 : this.rows - 1) : 0;
  }
}

/** How many buckets to have for each of so many things, when they are looked up on every tick. */
export function fineBuckets(count: number): number {
  return Math.max(1, Math.min(32, 200_000 / count));
}

/** A small whole number that stands for a square of a sparse grid. */
export function bucketKey(column: number, row: number): number {
  return ((row & 0x7fff) << 15) | (column & 0x7fff);
}
