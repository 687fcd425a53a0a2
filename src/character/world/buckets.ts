import type { Point } from '../../core/geometry.ts';
import { Table } from '../../nav/crowd/table.ts';

/** Ends a chain. No entry has this slot. */
export const NO_SLOT = 0;

const NOTHING: readonly number[] = [];

class Entries extends Table {
  readonly x = new Float64Array(0);
  readonly y = new Float64Array(0);
  /** Its bucket, counted from 1, or 0 when it is in none. */
  readonly bucket = new Int32Array(0);
  /** The next slot in that bucket. */
  readonly next = new Int32Array(0);
}

/** Numbered positions sorted into squares of a level, to find those near a point without looking at all of them. */
export class Buckets {
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly firsts: Int32Array;
  private readonly entries = new Entries();

  constructor({ width, height }: { width: number; height: number }, side: number) {
    this.side = side;
    this.columns = Math.ceil(width / side);
    this.rows = Math.ceil(height / side);
    this.firsts = new Int32Array(1 + this.columns * this.rows);
  }

  /** Adds a slot, or moves it. */
  put(slot: number, { x, y }: Point): void {
    const { entries, firsts } = this;
    if (slot >= entries.capacity) entries.reserve(slot + 1);
    entries.x[slot] = x;
    entries.y[slot] = y;
    const bucket = 1 + this.lineOf(y, this.rows) * this.columns + this.lineOf(x, this.columns);
    if (bucket === entries.bucket[slot]) return;
    if (entries.bucket[slot] > 0) this.remove(slot);
    entries.bucket[slot] = bucket;
    entries.next[slot] = firsts[bucket];
    firsts[bucket] = slot;
  }

  remove(slot: number): void {
    const { bucket, next } = this.entries;
    let before = this.firsts[bucket[slot]];
    if (before === slot) {
      this.firsts[bucket[slot]] = next[slot];
    } else {
      while (next[before] !== slot) before = next[before];
      next[before] = next[slot];
    }
    bucket[slot] = 0;
  }

  /** The slots that are within `range` along both axes, apart from `own`. Their order must not be relied on. */
  near({ x, y }: Point, range: number, own: number): readonly number[] {
    const { firsts, columns, rows, entries } = this;
    let found: number[] | null = null;
    const left = 1 + this.lineOf(x - range, columns);
    const right = 1 + this.lineOf(x + range, columns);
    for (let row = this.lineOf(y - range, rows), last = this.lineOf(y + range, rows); row <= last; row++) {
      for (let column = left; column <= right; column++) {
        for (let slot = firsts[row * columns + column]; slot !== NO_SLOT; slot = entries.next[slot]) {
          if (slot === own || Math.abs(entries.x[slot] - x) > range || Math.abs(entries.y[slot] - y) > range) continue;
          if (found === null) found = [slot];
          else found.push(slot);
        }
      }
    }
    return found ?? NOTHING;
  }

  /** Whatever is off the level counts as being at its edge. */
  private lineOf(coordinate: number, lines: number): number {
    const line = coordinate / this.side;
    return line < 0 ? 0 : line < lines ? line | 0 : lines - 1;
  }
}
