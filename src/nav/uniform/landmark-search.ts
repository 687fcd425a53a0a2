import type { BitGrid } from './bit-grid.ts';
import { JumpSearch } from './jump-search.ts';
import type { Path } from './octile.ts';
import { LANDMARKS, type PreparedTables } from './prepared-tables.ts';
import { FAR, STRAIGHT, Subgoals } from './subgoals.ts';

/** Jump point search, guided by the distances from each subgoal to a few landmarks. Every jump point is a subgoal. */
export class LandmarkSearch {
  private readonly subgoals: Subgoals;
  readonly tables: PreparedTables;
  private readonly jumps: JumpSearch;
  private readonly goalToLandmarks = new Int32Array(LANDMARKS);

  constructor(bits: BitGrid, tables: PreparedTables) {
    this.subgoals = new Subgoals(bits, false);
    this.tables = tables;
    this.jumps = new JumpSearch(bits, (x, y) => this.boundFrom(x, y));
  }

  /** For two open cells with no plain walk between them. */
  find(fromX: number, fromY: number, toX: number, toY: number): Path | null {
    const { subgoals, goalToLandmarks } = this;
    const { regions, landmarks } = this.tables;
    const [first] = subgoals.linksOf(fromX, fromY);
    const lasts = [...subgoals.linksOf(toX, toY)];
    if (first === undefined || lasts.length === 0 || regions[first] !== regions[lasts[0]]) return null;
    goalToLandmarks.fill(FAR);
    for (const subgoal of lasts) {
      for (let landmark = 0; landmark < LANDMARKS; landmark++) {
        const distance = subgoals.costTo(subgoal, toX, toY) + landmarks[subgoal * LANDMARKS + landmark];
        goalToLandmarks[landmark] = Math.min(goalToLandmarks[landmark], distance);
      }
    }
    return this.jumps.find(fromX, fromY, toX, toY);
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
