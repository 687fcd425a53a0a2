import type { Point } from '../core/geometry.ts';

/** Things sorted into squares of a level, to find those near a point without looking at all of them. */
export class Buckets<Item extends Point> {
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly buckets: (Item[] | undefined)[];

  constructor({ width, height }: { width: number; height: number }, side: number) {
    this.side = side;
    this.columns = Math.ceil(width / side);
    this.rows = Math.ceil(height / side);
    this.buckets = new Array<undefined>(this.columns * this.rows).fill(undefined);
  }

  add(item: Item, at: Point = item): void {
    const key = this.keyOf(at);
    this.buckets[key]?.push(item);
    this.buckets[key] ??= [item];
  }

  remove(item: Item): void {
    const key = this.keyOf(item);
    const bucket = this.buckets[key];
    // An empty list would still have to be fetched from memory by each search.
    if (bucket?.length === 1) this.buckets[key] = undefined;
    else bucket?.splice(bucket.indexOf(item), 1);
  }

  /** Call it before the item moves. */
  move(item: Item, to: Point): void {
    if (this.keyOf(item) === this.keyOf(to)) return;
    this.remove(item);
    this.add(item, to);
  }

  /** Those that are within `range` along both axes, apart from `centre` itself. Their order must not be relied on. */
  near(centre: Point, range: number): Item[] {
    const { buckets, columns, rows } = this;
    const { x, y } = centre;
    const found: Item[] = [];
    const left = this.lineOf(x - range, columns);
    const right = this.lineOf(x + range, columns);
    for (let row = this.lineOf(y - range, rows), last = this.lineOf(y + range, rows); row <= last; row++) {
      for (let column = left; column <= right; column++) {
        const bucket = buckets[row * columns + column];
        for (let index = 0; bucket !== undefined && index < bucket.length; index++) {
          const item = bucket[index];
          if (item !== centre && Math.abs(item.x - x) <= range && Math.abs(item.y - y) <= range) found.push(item);
        }
      }
    }
    return found;
  }

  private keyOf({ x, y }: Point): number {
    return this.lineOf(y, this.rows) * this.columns + this.lineOf(x, this.columns);
  }

  /** Whatever is off the level counts as being at its edge. */
  private lineOf(coordinate: number, lines: number): number {
    return Math.max(0, Math.min(lines - 1, Math.floor(coordinate / this.side))) | 0;
  }
}
