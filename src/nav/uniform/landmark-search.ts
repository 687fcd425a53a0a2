import type { BitGrid } from './bit-grid.ts';
import { JumpSearch } from './jump-search.ts';
import type { Path } from './octile.ts';
import { LANDMARKS, type PreparedTables } from './prepared-tables.ts';
import { FAR, type Links, STRAIGHT, type Subgoals } from './subgoals.ts';

/** Jump point search, guided by the distances from each subgoal to a few landmarks. Every jump point is a subgoal. */
export class LandmarkSearch {
  private readonly subgoals: Subgoals;
  private readonly tables: PreparedTables;
  private readonly jumps: JumpSearch;
  private readonly goalToLandmarks = new Int32Array(LANDMARKS);

  constructor(bits: BitGrid, subgoals: Subgoals, tables: PreparedTables) {
    this.subgoals = subgoals;
    this.tables = tables;
    this.jumps = new JumpSearch(bits, (x, y) => this.boundFrom(x, y));
  }

  /** Each end must have a link. */
  find(from: Links, to: Links): Path | null {
    const { subgoals, goalToLandmarks } = this;
    const { regions, landmarks } = this.tables;
    if (regions[from.found[0]] !== regions[to.found[0]]) return null;
    goalToLandmarks.fill(FAR);
    for (let link = 0; link < to.count; link++) {
      const subgoal = to.found[link];
      for (let landmark = 0; landmark < LANDMARKS; landmark++) {
        const distance = subgoals.costTo(subgoal, to.x, to.y) + landmarks[subgoal * LANDMARKS + landmark];
        goalToLandmarks[landmark] = Math.min(goalToLandmarks[landmark], distance);
      }
    }
    return this.jumps.find(from.x, from.y, to.x, to.y);
  }

  /** By the triangle inequality. */
  private boundFrom(x: number, y: number): number {
    const { goalToLandmarks } = this;
    const { landmarks } = this.tables;
    const first = this.subgoals.at(x, y) * LANDMARKS;
    let bound = 0;
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      bound = Math.max(bound, Math.abs(landmarks[first + landmark] - goalToLandmarks[landmark]));
    }
    return bound / STRAIGHT;
  }
}
