import type { Point } from '../core/geometry.ts';

const SIDE = 8;

/** Things sorted into squares of a level, to find those near a point without looking at all of them. */
export class Buckets<Item extends Point> {
  private readonly columns: number;
  private readonly rows: number;
  private readonly buckets = new Map<number, Item[]>();

  constructor(width: number, height: number) {
    this.columns = Math.ceil(width / SIDE);
    this.rows = Math.ceil(height / SIDE);
  }

  add(item: Item): void {
    const key = this.keyOf(item);
    const bucket = this.buckets.get(key);
    if (bucket) bucket.push(item);
    else this.buckets.set(key, [item]);
  }

  remove(item: Item): void {
    const bucket = this.buckets.get(this.keyOf(item));
    bucket?.splice(bucket.indexOf(item), 1);
  }

  move(item: Item, to: Point): void {
    const changes = this.keyOf(item) !== this.keyOf(to);
    if (changes) this.remove(item);
    item.x = to.x;
    item.y = to.y;
    if (changes) this.add(item);
  }

  /** All that are within `range` along both axes, and some beyond. Their order must not be relied on. */
  near({ x, y }: Point, range: number): Item[] {
    const found: Item[] = [];
    for (let row = lineOf(y - range, this.rows); row <= lineOf(y + range, this.rows); row++) {
      for (let column = lineOf(x - range, this.columns); column <= lineOf(x + range, this.columns); column++) {
        for (const item of this.buckets.get(row * this.columns + column) ?? []) found.push(item);
      }
    }
    return found;
  }

  private keyOf({ x, y }: Point): number {
    return lineOf(y, this.rows) * this.columns + lineOf(x, this.columns);
  }
}

/** Whatever is off the level counts as being at its edge. */
function lineOf(coordinate: number, lines: number): number {
  return Math.max(0, Math.min(lines - 1, Math.floor(coordinate / SIDE)));
}
