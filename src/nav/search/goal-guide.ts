import type { Path } from '../path-result.ts';
import type { Guide } from './frontier.ts';
import { TABLES } from './landmarks.ts';
import { type Bounds, boundsOf, type Space } from './space.ts';

/** With more shortcuts than this, measuring to each takes longer than it saves. */
export const MOST_ENTRANCES = 16;

/** Estimates the cost to the cheapest of some goals, from straight lines, shortcuts and landmarks. */
export class GoalGuide<At> implements Guide {
  readonly bounds: Bounds;
  private readonly space: Space<Path, At>;
  private readonly onlyGoal: number;
  private readonly goals: Set<number> | undefined;
  /** Where each shortcut begins, and the least that it costs from there. */
  private readonly entrances: { bounds: Bounds; rest: number }[] = [];
  private readonly ceiling: number = Infinity;
  private readonly entries: Uint16Array | undefined;
  /** In each landmark table, the lowest entry of any goal. */
  private readonly goalEntries = new Int32Array(TABLES);
  private readonly unit: number = 0;

  constructor(space: Space<Path, At>, goals: readonly number[]) {
    this.space = space;
    this.onlyGoal = goals[0];
    this.goals = goals.length > 1 ? new Set(goals) : undefined;
    const bounds = (this.bounds = boundsOf(goals.map((node) => space.positionOf(node))));

    const { landmarks, shortcuts } = space;
    if (landmarks !== undefined) {
      const { entries } = landmarks;
      this.entries = entries;
      this.unit = space.landmarkRate / landmarks.scale;
      const lowest = this.goalEntries.fill(0xffff);
      for (const goal of goals) {
        for (let table = 0; table < TABLES; table++)
          lowest[table] = Math.min(lowest[table], entries[goal * TABLES + table]);
      }
    }

    // Any way that takes shortcuts ends with one of them and an ordinary stretch.
    let lastStretch = Infinity;
    for (const { to, cost } of shortcuts) lastStretch = Math.min(lastStretch, cost + space.leastCost(to, bounds));
    if (landmarks !== undefined || shortcuts.length > MOST_ENTRANCES) {
      this.ceiling = lastStretch;
      return;
    }
    const waiting = shortcuts.map(({ from, to, cost }) => ({
      bounds: boundsOf([space.positionOf(from)]),
      rest: cost + space.leastCost(to, bounds),
      to,
      cost,
    }));
    // Dijkstra's search, from the goals back through the shortcuts.
    while (waiting.length > 0) {
      const next = waiting.reduce((best, other) => (other.rest < best.rest ? other : best));
      this.entrances.push(...waiting.splice(waiting.indexOf(next), 1));
      for (const other of waiting)
        other.rest = Math.min(other.rest, other.cost + space.leastCost(other.to, next.bounds) + next.rest);
    }
  }

  isGoal(node: number): boolean {
    return this.goals === undefined ? node === this.onlyGoal : this.goals.has(node);
  }

  estimate(node: number): number {
    const { space, entries, entrances, goalEntries: goal, ceiling } = this;
    let most = 0;
    for (let table = 0, at = node * TABLES; entries !== undefined && table < TABLES; table += 4, at += 4) {
      const first = Math.max(goal[table] - entries[at], goal[table + 1] - entries[at + 1]);
      most = Math.max(most, first, goal[table + 2] - entries[at + 2], goal[table + 3] - entries[at + 3]);
    }
    const bound = most * this.unit;
    if (bound >= ceiling) return bound;
    let least = space.leastCost(node, this.bounds);
    if (least > ceiling) least = ceiling;
    for (let index = 0; index < entrances.length; index++) {
      const { bounds, rest } = entrances[index];
      if (rest < least) least = Math.min(least, rest + space.leastCost(node, bounds));
    }
    return bound > least ? bound : least;
  }
}
