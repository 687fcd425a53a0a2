import type { Point3 } from '../../level/mesh.ts';
import { boundsOf } from '../search/space.ts';
import { turn } from './outline.ts';

/** For each triangle: its first corner, two rows that give a point's shares of the other two, and their rises. */
const STRIDE = 9;
/** Triangles whose corners are all this near to one plane are that plane. */
const FLAT = 1e-7;

/** The height of each polygon's floor, from triangles that cover it. */
export class FloorHeights {
  /** The least and the greatest height of each polygon's floor. */
  readonly spans: Float64Array;
  private readonly starts: Int32Array;
  private readonly table: Float64Array;

  /** For each polygon, the corners of its triangles in threes. At least one must have some area. */
  constructor(floors: readonly (readonly Point3[])[]) {
    const table: number[] = [];
    this.starts = new Int32Array(floors.length + 1);
    this.spans = new Float64Array(2 * floors.length);
    floors.forEach((corners, polygon) => {
      const { z0, z1 } = boundsOf(corners);
      this.spans.set([z0 - FLAT, z1 + FLAT], 2 * polygon);
      const rows: number[][] = [];
      for (let at = 0; at < corners.length; at += 3) {
        const [a, b, c] = corners.slice(at, at + 3);
        const area = turn(a, b, c);
        if (Math.abs(area) < 1e-14) continue;
        const shares = [c.y - a.y, a.x - c.x, a.y - b.y, b.x - a.x].map((part) => part / area);
        rows.push([a.x, a.y, a.z, ...shares, b.z - a.z, c.z - a.z]);
      }
      if (rows.length === 0) rows.push([0, 0, corners[0].z, 0, 0, 0, 0, 0, 0]);
      const isFlat = corners.every(({ x, y, z }) => Math.abs(heightOnPlane(rows[0], x, y) - z) < FLAT);
      // The largest is the likeliest to hold a place, so it is tried first.
      rows.sort((a, b) => smallness(a) - smallness(b));
      for (const row of isFlat ? [rows[0]] : rows) table.push(...row);
      this.starts[polygon + 1] = table.length;
    });
    this.table = Float64Array.from(table);
  }

  /** A place that no triangle covers takes the plane of the one that it is least outside. */
  at(polygon: number, x: number, y: number): number {
    const { table } = this;
    const end = this.starts[polygon + 1];
    for (let at = this.starts[polygon], isPlane = end - at === STRIDE; at < end; at += STRIDE) {
      const dx = x - table[at];
      const dy = y - table[at + 1];
      const u = table[at + 3] * dx + table[at + 4] * dy;
      const v = table[at + 5] * dx + table[at + 6] * dy;
      if (isPlane || (u >= 0 && v >= 0 && u + v <= 1)) return table[at + 2] + u * table[at + 7] + v * table[at + 8];
    }
    return this.outside(polygon, x, y);
  }

  private outside(polygon: number, x: number, y: number): number {
    const { table } = this;
    const end = this.starts[polygon + 1];
    let height = 0;
    let deepest = -Infinity;
    for (let at = this.starts[polygon]; at < end; at += STRIDE) {
      const dx = x - table[at];
      const dy = y - table[at + 1];
      const u = table[at + 3] * dx + table[at + 4] * dy;
      const v = table[at + 5] * dx + table[at + 6] * dy;
      const depth = Math.min(u, v, 1 - u - v);
      if (depth <= deepest) continue;
      deepest = depth;
      height = table[at + 2] + u * table[at + 7] + v * table[at + 8];
    }
    return height;
  }
}

function smallness(row: readonly number[]): number {
  return Math.abs(row[3] * row[6] - row[4] * row[5]);
}

function heightOnPlane(row: readonly number[], x: number, y: number): number {
  const [dx, dy] = [x - row[0], y - row[1]];
  return row[2] + (row[3] * dx + row[4] * dy) * row[7] + (row[5] * dx + row[6] * dy) * row[8];
}

/** A convex polygon's triangles, as corners in threes. */
export function fanOf(outline: readonly Point3[]): Point3[] {
  return outline.slice(2).flatMap((corner, index) => [outline[0], outline[index + 1], corner]);
}
