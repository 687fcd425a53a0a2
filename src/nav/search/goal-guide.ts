import type { Path } from '../path-result.ts';
import type { Guide } from './frontier.ts';
import { TABLES } from './landmarks.ts';
import { type Bounds, boundsOf, type Space } from './space.ts';

/** With more shortcuts than this, measuring to each takes longer than it saves. */
const MOST_ENTRANCES = 8;

/** Estimates the cost to the cheapest of some goals, from straight lines, shortcuts and landmarks. */
export class GoalGuide<At> implements Guide {
  readonly bounds: Bounds;
  private readonly space: Space<Path, At>;
  private readonly onlyGoal: number;
  private readonly goals: Set<number> | undefined;
  /** Where each shortcut that may help begins, and the least that it costs from there. */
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
      this.goalEntries.forEach((_, table, lowest) => {
        lowest[table] = goals.reduce((least, goal) => Math.min(least, entries[goal * TABLES + table]), Infinity);
      });
    }

    // Any way that takes shortcuts ends with one of them and an ordinary stretch.
    let lastStretch = Infinity;
    for (const { to, cost } of shortcuts) lastStretch = Math.min(lastStretch, cost + space.leastCost(to, bounds));
    const helpful = shortcuts
      .map(({ from, to, cost }) => ({ from, rest: cost + Math.min(space.leastCost(to, bounds), lastStretch) }))
      .filter(({ from, rest }) => rest < space.leastCost(from, bounds));
    if (helpful.length > (landmarks === undefined ? MOST_ENTRANCES : 0)) this.ceiling = lastStretch;
    else this.entrances = helpful.map(({ from, rest }) => ({ bounds: boundsOf([space.positionOf(from)]), rest }));
  }

  isGoal(node: number): boolean {
    return this.goals === undefined ? node === this.onlyGoal : this.goals.has(node);
  }

  estimate(node: number): number {
    const { space, entries, entrances, goalEntries } = this;
    let least = space.leastCost(node, this.bounds);
    if (least > this.ceiling) least = this.ceiling;
    for (let index = 0; index < entrances.length; index++) {
      const { bounds, rest } = entrances[index];
      if (rest < least) least = Math.min(least, rest + space.leastCost(node, bounds));
    }
    if (entries === undefined) return least;
    let most = 0;
    for (let table = 0, at = node * TABLES; table < TABLES; table++, at++) {
      const rise = goalEntries[table] - entries[at] - most;
      most += rise & ~(rise >> 31);
    }
    const bound = most * this.unit;
    return bound > least ? bound : least;
  }
}
