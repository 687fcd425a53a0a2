import type { Triangles } from '../../level/mesh.ts';
import { BucketGrid, fineBuckets } from '../../nav/mesh/bucket-grid.ts';

/** For each triangle: its first corner, two rows that give a point's shares of the other two, and their rises. */
const STRIDE = 9;
/** How far outside a triangle a point may be, as a share of its sides, so that none slips between two. */
const SEAM = 1e-9;

/** A level's triangles as seen from above. It answers rays that go straight down, several times faster than a tree. */
export class HeightField {
  private readonly table: Float64Array;
  private readonly grid: BucketGrid;

  constructor({ vertices, indices }: Triangles) {
    const [table, bounds] = [new Float64Array(3 * indices.length), new Float64Array((4 * indices.length) / 3)];
    let count = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
      const [x, y, z] = [vertices[a], vertices[a + 1], vertices[a + 2]];
      const [bX, bY, cX, cY] = [vertices[b] - x, vertices[b + 1] - y, vertices[c] - x, vertices[c + 1] - y];
      const area = bX * cY - bY * cX;
      if (Math.abs(area) < 1e-9) continue;
      const rises = [vertices[b + 2] - z, vertices[c + 2] - z];
      table.set([x, y, z, cY / area, -cX / area, -bY / area, bX / area, ...rises], STRIDE * count);
      const [left, top] = [x + Math.min(0, bX, cX), y + Math.min(0, bY, cY)];
      bounds.set(
        [left - SEAM, top - SEAM, x + Math.max(0, bX, cX) + SEAM, y + Math.max(0, bY, cY) + SEAM],
        4 * count++,
      );
    }
    this.table = table.slice(0, STRIDE * count);
    this.grid = new BucketGrid(bounds.subarray(0, 4 * count), fineBuckets(count), (triangle, x, y, half) => {
      const at = STRIDE * triangle;
      const most = (alongX: number, alongY: number): number =>
        alongX * (x - table[at]) + alongY * (y - table[at + 1]) + half * (Math.abs(alongX) + Math.abs(alongY));
      const [uX, uY, vX, vY] = [table[at + 3], table[at + 4], table[at + 5], table[at + 6]];
      return most(uX, uY) >= 0 && most(vX, vY) >= 0 && most(-uX - vX, -uY - vY) >= -1;
    });
  }

  /** The height of the first surface under a point, or -Infinity. */
  below(x: number, y: number, z: number): number {
    const { table, grid } = this;
    const { starts, items } = grid;
    const bucket = grid.bucketAt(x, y);
    let highest = -Infinity;
    for (let item = starts[bucket], end = starts[bucket + 1]; item < end; item++) {
      const at = STRIDE * items[item];
      const dx = x - table[at];
      const dy = y - table[at + 1];
      const u = table[at + 3] * dx + table[at + 4] * dy;
      const v = table[at + 5] * dx + table[at + 6] * dy;
      if (u < -SEAM || v < -SEAM || u + v > 1 + SEAM) continue;
      const height = table[at + 2] + u * table[at + 7] + v * table[at + 8];
      if (height > highest && height <= z) highest = height;
    }
    return highest;
  }
}
