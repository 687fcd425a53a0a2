/** Numbered points sorted into square buckets, which wrap round so that the world may be any size. */
export class SpatialIndex {
  /** What the latest query found. Its order must not be relied on. */
  found = new Int32Array(0);
  /** How far any point may have moved since the build, along either axis. Whoever moves them keeps it up. */
  slack = 0.5;
  /** How many others shared a point's bucket at the build, on average. */
  crowding = 0.5;
  /** Buckets each way. */
  private side = 4;
  private perCell = 0.5;
  private x = 0.5;
  private y = 0.5;
  private range = 0.5;
  private xs: Float64Array = new Float64Array(0);
  private ys: Float64Array = new Float64Array(0);
  private bucketStart = new Int32Array(17);
  /** The points in bucket order. */
  private sorted = new Int32Array(0);

  /** Takes in the first `count` points. */
  build(x: Float64Array, y: Float64Array, count: number, bucketSize: number): void {
    if (count > this.sorted.length) this.reserve(x.length);
    const { side, bucketStart, sorted, found: bucketOf } = this;
    const perCell = (this.perCell = 1 / bucketSize);
    this.slack = 0;
    this.xs = x;
    this.ys = y;
    bucketStart.fill(0);
    let mates = 0;
    for (let point = 0; point < count; point++) {
      const column = Math.floor(x[point] * perCell) & (side - 1);
      bucketOf[point] = (Math.floor(y[point] * perCell) & (side - 1)) * side + column;
      mates += bucketStart[bucketOf[point]]++;
    }
    this.crowding = (2 * mates) / Math.max(1, count);
    for (let bucket = 1, sum = bucketStart[0]; bucket < bucketStart.length; bucket++)
      bucketStart[bucket] = sum += bucketStart[bucket];
    for (let point = 0; point < count; point++) sorted[--bucketStart[bucketOf[point]]] = point;
  }

  /** Lists in `found` the points within `range` along both axes, and gives how many. */
  near(x: number, y: number, range: number): number {
    this.x = x;
    this.y = y;
    this.range = range;
    return this.query();
  }

  /** The same, round one of its own points. */
  around(point: number, range: number): number {
    return this.near(this.xs[point], this.ys[point], range);
  }

  /** Its numbers come through fields, since engines box those passed as arguments. */
  private query(): number {
    const { side, perCell, bucketStart, sorted, xs, ys, found, x, y, range } = this;
    const reach = range + this.slack;
    const left = Math.floor((x - reach) * perCell);
    const top = Math.floor((y - reach) * perCell);
    const columns = Math.min(side, Math.floor((x + reach) * perCell) - left + 1) | 0;
    const rows = Math.min(side, Math.floor((y + reach) * perCell) - top + 1) | 0;
    const first = left & (side - 1);
    const firstRow = top & (side - 1);
    let count = 0;
    for (let row = 0; row < rows; row++) {
      const line = ((firstRow + row) & (side - 1)) * side;
      // Buckets side by side are one run of the sorted list, or two if they wrap.
      for (let from = first, to = first + columns; to > 0; from = 0, to -= side) {
        const end = bucketStart[line + Math.min(side, to)];
        for (let slot = bucketStart[line + from]; slot < end; slot++) {
          const point = sorted[slot];
          // With no branch, which a processor would guess wrong half the time.
          found[count] = point;
          count += +(Math.abs(xs[point] - x) <= range) & +(Math.abs(ys[point] - y) <= range);
        }
      }
    }
    return count;
  }

  private reserve(capacity: number): void {
    while (this.side * this.side < capacity) this.side *= 2;
    this.bucketStart = new Int32Array(this.side * this.side + 1);
    this.sorted = new Int32Array(capacity);
    this.found = new Int32Array(capacity);
  }
}
