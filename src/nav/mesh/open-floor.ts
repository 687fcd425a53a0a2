import type { NavMesh } from './nav-mesh.ts';

/** The most room that is measured, in metres. */
const FURTHEST = 1.5;
/** From a square's centre to its corner, as a share of its side, with some to spare. */
const TO_CORNER = 0.72;
/** More than a height can lose by being kept in 32 bits. */
const ROUNDING = 0.01;

/** How far each square of a navmesh's grid is from any wall. Most moves are in the open, and need no more than this. */
export class OpenFloor {
  private readonly mesh: NavMesh;
  /** For each square: the room round all of it, and the least and greatest height of the floors that meet it. */
  private readonly table: Float32Array;

  constructor(mesh: NavMesh) {
    const { grid, heights, x, y, next } = mesh;
    const { starts, items, side } = grid;
    const table = (this.table = new Float32Array(3 * (starts.length - 1)));
    this.mesh = mesh;
    for (let square = 0; square < starts.length - 1; square++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = starts[square]; at < starts[square + 1]; at++) {
        low = Math.min(low, heights.spans[2 * items[at]]);
        high = Math.max(high, heights.spans[2 * items[at] + 1]);
      }
      table[3 * square] = low <= high ? FURTHEST : 0;
      table[3 * square + 1] = low - ROUNDING;
      table[3 * square + 2] = high + ROUNDING;
    }
    mesh.twin.forEach((twin, wall) => {
      if (twin >= 0) return;
      const [left, right] = [x[wall], x[next[wall]]].sort((a, b) => a - b);
      const [top, bottom] = [y[wall], y[next[wall]]].sort((a, b) => a - b);
      grid.eachBucket(left - FURTHEST, top - FURTHEST, right + FURTHEST, bottom + FURTHEST, (square, atX, atY) => {
        const room = Math.sqrt(mesh.squaredGap(wall, atX, atY)) - TO_CORNER * side;
        if (room < table[3 * square]) table[3 * square] = room;
      });
    });
  }

  /** True only if a place has a floor within `reach` of its height, and no wall within `room`. */
  isOpen({ x, y, z = 0 }: { x: number; y: number; z?: number }, room: number, reach: number): boolean {
    const { table } = this;
    // A place outside the grid has the nearest square, which has no floor or is beside a wall.
    const at = 3 * this.mesh.grid.bucketAt(x, y);
    return room < table[at] && z - reach < table[at + 1] && z + reach > table[at + 2];
  }
}
