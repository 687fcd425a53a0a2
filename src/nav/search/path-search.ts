import { checkAmount, checkCount } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import { EXHAUSTED, type Frontier, PAUSED } from './frontier.ts';
import { GoalGuide } from './goal-guide.ts';
import { type Position, separation, type Space } from './space.ts';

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

/** One search for the cheapest of some goals, which can run in slices. Use it only inside `Space.use`. */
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

  /** A search that may be paused must be `exact`, or edits long past could decide whether it pauses or fails. */
  constructor(
    space: Space<P, At>,
    frontier: Frontier,
    from: At,
    to: readonly At[],
    options: GoalOptions,
    exact: boolean,
  ) {
    this.space = space;
    this.frontier = frontier;
    this.from = from;
    this.to = to;
    this.options = options;
    const origin = space.resolve(from, 'from');
    this.targets = to.map((at, index) => space.resolve(at, to.length > 1 ? `goals[${index}]` : 'to'));
    const { within, nearest = false } = options;
    if (within !== undefined) checkAmount('within', within);
    frontier.work = 0;

    this.start = space.locate(from, 'start');
    if (this.start < 0) {
      this.result = { status: 'none', reason: 'start-blocked' };
      return;
    }
    this.goal = within ? this.targets.findIndex((target) => separation(origin, target) <= within) : -1;
    if (this.goal >= 0) {
      this.result = { status: 'found', ...space.describe([this.start], 0, from, from) };
      return;
    }
    const reaches = space.reachFrom(this.start, exact || nearest || to.length > 1 || within !== undefined);
    let standable = false;
    to.forEach((at, index) => {
      const nodes = within ? space.nodesWithin(this.targets[index], within) : [];
      const own = space.locate(at, 'goal');
      if (own >= 0) nodes.push(own);
      standable ||= nodes.length > 0;
      for (const node of nodes) if (reaches(node) && !this.goalAt.has(node)) this.goalAt.set(node, index);
    });
    if (this.goalAt.size === 0 && nearest && to.length > 0) this.aimNearest(reaches);
    if (this.goalAt.size === 0) this.result = { status: 'none', reason: standable ? 'disconnected' : 'goal-blocked' };
    else frontier.begin(space, [this.start], new GoalGuide(space, [...this.goalAt.keys()]));
  }

  /** Goes on until the search ends, or has done `mostWork` since it began. */
  advance(mostWork: number): PathResult<P> | undefined {
    if (this.result !== undefined) return this.result;
    const { space, frontier, options } = this;
    const slot = frontier.run(space, false, mostWork);
    if (slot === PAUSED) return undefined;
    if (slot === EXHAUSTED) {
      // Brings the regions up to date, so that the next such query needs no search.
      space.reachFrom(this.start, true);
      this.result = options.nearest ? this.bestSoFar('nearest') : { status: 'none', reason: 'disconnected' };
      return this.result;
    }
    const node = frontier.nodes[slot];
    this.goal = this.goalAt.get(node) ?? -1;
    const goal = this.to[this.goal];
    const inRange = options.within && separation(space.positionOf(node), this.targets[this.goal]) <= options.within;
    const arrives = !this.fallsShort && !inRange;
    const path = space.describe(frontier.trace(slot), frontier.costs[slot], this.from, arrives ? goal : undefined);
    this.result = this.fallsShort ? { status: 'partial', reason: 'nearest', ...path } : { status: 'found', ...path };
    return this.result;
  }

  /** The path to whichever node reached so far lies nearest a goal. */
  bestSoFar(reason: 'budget' | 'nearest'): PathResult<P> {
    const { space, frontier, targets } = this;
    const gaps = (node: number): number[] => targets.map((target) => separation(space.positionOf(node), target));
    const slot = frontier.best((node) => gaps(node).reduce((a, b) => Math.min(a, b)));
    this.goal = gaps(frontier.nodes[slot]).reduce((best, gap, index, all) => (gap < all[best] ? index : best), 0);
    return { status: 'partial', reason, ...space.describe(frontier.trace(slot), frontier.costs[slot], this.from) };
  }

  /** Makes goals of the reachable nodes that lie nearest a target, looking ever further out. */
  private aimNearest(reaches: (node: number) => boolean): void {
    const { space, targets, goalAt } = this;
    this.fallsShort = true;
    let least = Infinity;
    for (let range = 2; goalAt.size === 0 && range < Infinity; range *= 2) {
      targets.forEach((target, index) => {
        const candidates = space.nodesWithin(target, range).filter(reaches);
        if (separation(space.positionOf(this.start), target) <= range) candidates.push(this.start);
        for (const node of candidates) {
          const gap = separation(space.positionOf(node), target);
          if (gap < least) goalAt.clear();
          if (gap <= least && !goalAt.has(node)) goalAt.set(node, index);
          least = Math.min(least, gap);
        }
      });
    }
  }
}

/** Runs a whole search now. Use it only inside `Space.use`. */
export function searchNow<P extends Path, At>(
  space: Space<P, At>,
  from: At,
  to: readonly At[],
  options: FindOptions,
): { result: PathResult<P>; goal: number } {
  const { budget = Infinity } = options;
  if (budget !== Infinity) checkCount('budget', budget, 0);
  const search = new PathSearch(space, space.frontier, from, to, options, budget !== Infinity);
  const result = search.advance(budget) ?? search.bestSoFar('budget');
  return { result, goal: search.goal };
}
