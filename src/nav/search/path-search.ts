import { checkAmount, checkCount } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import { EXHAUSTED, type Frontier, PAUSED } from './frontier.ts';
import { GoalGuide } from './goal-guide.ts';
import { nodesWithin } from './nodes-within.ts';
import { gapIn, type Position, type Space } from './space.ts';

export interface GoalOptions {
  /** Stop at the cheapest place within this straight-line distance of the goal. Walls do not count. */
  within?: number;
  /** When there is no way, go as near as possible. The result is then `partial`. */
  nearest?: boolean;
}

export interface FindOptions extends GoalOptions {
  /** The most cells or points to expand. When they run out the result is `partial`, with the best start so far. */
  budget?: number;
}

/** A search that fails after less work than this is not worth a pass over the map to prevent. */
const CHEAP_FAILURE = 1000;

/**
 * One search for the cheapest of some goals, which can run in slices. The space must have caught up.
 *
 * The regions only ever spare it work: its goals, and so its result, are the same however loose they are.
 */
export class PathSearch<P extends Path, At> {
  /** Set once the search has ended. */
  result: PathResult<P> | undefined;
  /** Which of the goals the result reaches, or comes nearest to. */
  goal = -1;

  private readonly space: Space<P, At>;
  private readonly frontier: Frontier;
  private readonly from: At;
  private readonly to: readonly At[];
  private readonly targets: Position[];
  private readonly options: GoalOptions;
  private readonly start: number;
  /** For each node that would end the search, the goal that it stands for. */
  private readonly goalAt = new Map<number, number>();
  private fallsShort = false;

  constructor(space: Space<P, At>, frontier: Frontier, from: At, to: readonly At[], options: GoalOptions) {
    this.space = space;
    this.frontier = frontier;
    this.from = from;
    this.to = to;
    this.options = options;
    const origin = space.resolve(from, 'from');
    this.targets = to.map((at, index) => space.resolve(at, to.length > 1 ? `goals[${index}]` : 'to'));
    const { within } = options;
    if (within !== undefined) checkAmount('within', within);
    frontier.work = 0;

    this.start = space.locate(from, 'start');
    if (this.start < 0) {
      this.result = { status: 'none', reason: 'start-blocked' };
      return;
    }
    this.goal = within ? this.targets.findIndex((target) => gapIn(space, origin, target) <= within) : -1;
    if (this.goal >= 0) {
      this.result = { status: 'found', ...space.describe([this.start], 0, from, from) };
      return;
    }
    to.forEach((at, index) => {
      for (const node of [
        space.locate(at, 'goal'),
        ...(within ? nodesWithin(space, this.targets[index], within) : []),
      ]) {
        if (node >= 0 && !this.goalAt.has(node)) this.goalAt.set(node, index);
      }
    });
    this.aim(space.reachFrom(this.start));
  }

  /** Goes on until the search ends, or has done `mostWork` since it began. */
  advance(mostWork: number): PathResult<P> | undefined {
    const { space, frontier } = this;
    while (this.result === undefined) {
      const slot = frontier.run(space, false, mostWork);
      if (slot === PAUSED) break;
      if (slot !== EXHAUSTED) return (this.result = this.arrive(slot));
      if (frontier.count > CHEAP_FAILURE) space.refreshRegions();
      this.aim((node) => frontier.costOf(node) < Infinity);
    }
    return this.result;
  }

  /** The path to whichever node reached so far lies nearest a goal. */
  bestSoFar(): PathResult<P> {
    const { space, frontier, targets } = this;
    const gaps = (node: number): number[] => targets.map((target) => gapIn(space, space.positionOf(node), target));
    const slot = frontier.best((node) => gaps(node).reduce((a, b) => Math.min(a, b)));
    this.goal = gaps(frontier.nodes[slot]).reduce((best, gap, index, all) => (gap < all[best] ? index : best), 0);
    return {
      status: 'partial',
      reason: 'budget',
      ...space.describe(frontier.trace(slot), frontier.costs[slot], this.from),
    };
  }

  /** Starts towards the goals or, if none may be reached, towards the next best; or else gives up. */
  private aim(reaches: (node: number) => boolean): void {
    const { space, frontier, goalAt } = this;
    if (![...goalAt.keys()].some(reaches)) {
      if (!this.options.nearest || this.to.length === 0) {
        this.result = { status: 'none', reason: goalAt.size > 0 ? 'disconnected' : 'goal-blocked' };
        return;
      }
      this.aimNearest(reaches);
    }
    const { work } = frontier;
    frontier.begin(space, [this.start], new GoalGuide(space, [...goalAt.keys()]));
    frontier.work = work;
  }

  /** Makes goals of all the nodes that are exactly as near a target as the nearest one that may be reached. */
  private aimNearest(reaches: (node: number) => boolean): void {
    const { space, targets, goalAt, start } = this;
    this.fallsShort = true;
    goalAt.clear();
    for (let range = 2; goalAt.size === 0; range *= 2) {
      const near = targets.map((target) => [...nodesWithin(space, target, range), start]);
      const gapOf = (node: number, index: number): number => gapIn(space, space.positionOf(node), targets[index]);
      let least = Infinity;
      near.forEach((nodes, index) =>
        nodes.forEach((node) => reaches(node) && (least = Math.min(least, gapOf(node, index)))),
      );
      if (least > range) continue;
      near.forEach((nodes, index) =>
        nodes.forEach((node) => gapOf(node, index) === least && !goalAt.has(node) && goalAt.set(node, index)),
      );
    }
  }

  private arrive(slot: number): PathResult<P> {
    const { space, frontier, fallsShort } = this;
    const { within } = this.options;
    const node = frontier.nodes[slot];
    this.goal = this.goalAt.get(node) ?? -1;
    const inRange = within && gapIn(space, space.positionOf(node), this.targets[this.goal]) <= within;
    const path = space.describe(
      frontier.trace(slot),
      frontier.costs[slot],
      this.from,
      fallsShort || inRange ? undefined : this.to[this.goal],
    );
    return fallsShort ? { status: 'partial', reason: 'nearest', ...path } : { status: 'found', ...path };
  }
}

/** Runs a whole search now. The space must have caught up. */
export function searchNow<P extends Path, At>(
  space: Space<P, At>,
  from: At,
  to: readonly At[],
  options: FindOptions,
): { result: PathResult<P>; goal: number } {
  const { budget = Infinity } = options;
  if (budget !== Infinity) checkCount('budget', budget, 0);
  const search = new PathSearch(space, space.frontier, from, to, options);
  const result = search.advance(budget);
  // With loose regions, a search might run out of budget where with exact ones it would not have begun.
  if (result === undefined && space.refreshRegions()) return searchNow(space, from, to, options);
  return { result: result ?? search.bestSoFar(), goal: search.goal };
}
