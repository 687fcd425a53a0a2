import { type Box, norm } from '../../core/geometry.ts';
import { sweepMeets } from '../../nav/sweep.ts';
import type { Spot } from '../settings.ts';
import type { Points } from './points.ts';
import { type PutByte, Rows } from './rows.ts';

/** How far to the side of the straight line between two points a measure may look. */
const LINE_WIDTH = 0.5;

/** A small whole number for each pair of points that are within a range of each other, and 0 for all other pairs. */
export class PairTable {
  readonly rows: Rows;
  private readonly points: Points;
  private readonly range: number;
  private readonly bits: number;
  private readonly measure: (row: Spot, column: Spot) => number;

  constructor(points: Points, range: number, bits: 1 | 4, measure: (row: Spot, column: Spot) => number) {
    this.points = points;
    this.range = range;
    this.bits = bits;
    this.measure = measure;
    this.rows = new Rows(points.count, (row, put) => this.fill(row, put, measure));
  }

  read(row: number, column: number): number {
    return this.valueIn(this.rows.read(row, (column * this.bits) >> 3), column);
  }

  /** Measures again the baked pairs whose line passes through a box, and no others. */
  update(box: Box): void {
    const { points, rows, bits, measure } = this;
    const old = new Uint8Array(Math.ceil((points.count * bits) / 8));
    for (const row of points.within(box, this.range + norm(box.w, box.h) + LINE_WIDTH)) {
      if (!rows.isBaked(row)) continue;
      const line = { ...points.spot(row), w: LINE_WIDTH, h: LINE_WIDTH };
      rows.addTo(row, old.fill(0));
      rows.bake(row, (_, put) =>
        this.fill(row, put, (from, to, column) =>
          sweepMeets(line, to, box) ? measure(from, to) : this.valueIn(old[(column * bits) >> 3], column),
        ),
      );
    }
  }

  private valueIn(byte: number, column: number): number {
    return (byte >> ((column * this.bits) & 7)) & ((1 << this.bits) - 1);
  }

  private fill(row: number, put: PutByte, valueOf: (from: Spot, to: Spot, column: number) => number): void {
    const { points, bits } = this;
    const from = points.spot(row);
    for (const column of points.within(from, this.range)) {
      const value = valueOf(from, points.spot(column), column);
      if (value !== 0) put((column * bits) >> 3, value << ((column * bits) & 7));
    }
  }
}
