import { checkAmount, checkCount } from '../checks.ts';
import { EXHAUSTED, type Frontier, PAUSED } from '../search/frontier.ts';
import { GoalGuide } from '../search/goal-guide.ts';
import type { FindOptions } from '../search/path-search.ts';
import type { Sliced } from '../search/sliced.ts';
import { type Position, separation } from '../search/space.ts';
import { BudgetedSearch } from './budgeted-search.ts';
import type { GraphSpace } from './graph-space.ts';
import type { JumpSteps } from './jump-steps.ts';
import { buildRoute } from './route.ts';
import type { Place, Route, RouteResult } from './types.ts';

/** In units of work: to set a search up, and then for each goal and each avoided point. */
const SET_UP_WORK = 28;
const GOAL_WORK = 2;
const AVOID_WORK = 4;

/** To expand a point by its added edges, or with a toll. */
const SLOW_EXPANSION_WORK = 3;

/** Most short searches end within this much work, and so never ask the regions. Avoided points make those dearer. */
const TRIAL_WORK = 64;
const TRIAL_WORK_AVOIDING = 400;

/** One search of a graph. */
export class RouteSearch extends BudgetedSearch {
  private readonly space: GraphSpace;
  private readonly frontier: Frontier;
  private readonly origin: Required<Position>;
  private readonly target: Required<Position>;
  protected readonly course: Sliced<RouteResult>;
  private jumps: JumpSteps | undefined;

  /** Nothing else may use the frontier until the search is over. */
  constructor(space: GraphSpace, frontier: Frontier, from: Place, to: Place, options: FindOptions) {
    super();
    const { within = 0, nearest = false, budget = Infinity } = options;
    if (budget !== Infinity) checkCount('budget', budget, 0);
    space.catchUp();
    this.space = space;
    this.frontier = frontier;
    this.origin = space.resolve(from, 'from');
    this.target = space.resolve(to, 'to');
    const start = space.locate(typeof from === 'number' ? from : this.origin, 'start');
    const goal = typeof to === 'number' ? to : this.target;
    this.course = this.run(start, goal, checkAmount('within', within), nearest, budget);
  }

  private *run(start: number, to: Place, within: number, nearest: boolean, budget: number): Sliced<RouteResult> {
    const { space, frontier, origin, target } = this;
    const avoided = space.permit.points;
    yield SET_UP_WORK + AVOID_WORK * avoided.size;
    if (start < 0) return { status: 'none', reason: 'start-blocked' };
    if (within > 0 && separation(origin, target) <= within)
      return { status: 'found', ...(yield* buildRoute(space, [start], origin, origin)) };
    const goals = space.goalsAt(to, within);
    let slot = EXHAUSTED;
    if (goals.length > 0) {
      yield* this.aim(start, goals, budget);
      slot = yield* this.expand(Math.min(budget, avoided.size > 0 ? TRIAL_WORK_AVOIDING : TRIAL_WORK));
    }
    let fallsShort = false;
    if (slot < 0) {
      const reach = space.reach([start]);
      fallsShort = slot === EXHAUSTED || !goals.some((goal) => reach.has(goal));
      if (fallsShort && nearest) yield* this.aim(start, reach.nearest(target), budget);
      yield reach.work;
      slot = fallsShort && !nearest ? EXHAUSTED : yield* this.expand(budget);
    }
    if (slot === EXHAUSTED) return { status: 'none', reason: goals.length > 0 ? 'disconnected' : 'goal-blocked' };
    const gapOf = (node: number): number => separation(space.positionOf(node), target);
    if (slot === PAUSED) return { status: 'partial', reason: 'budget', ...(yield* this.route(frontier.best(gapOf))) };
    if (fallsShort) return { status: 'partial', reason: 'nearest', ...(yield* this.route(slot)) };
    const isInRange = within > 0 && gapOf(frontier.nodes[slot]) <= within;
    return { status: 'found', ...(yield* this.route(slot, isInRange ? undefined : target)) };
  }

  /** A budget counts points, so it rules out jumps. */
  private *aim(start: number, goals: number[], budget: number): Sliced<void> {
    const { space, frontier } = this;
    this.jumps = budget === Infinity ? space.jumpSteps(frontier, start, goals) : undefined;
    frontier.begin(space, [start], new GoalGuide(space, goals));
    yield GOAL_WORK * goals.length;
  }

  /** Gives what `Frontier.run` does, with PAUSED only at the limit. */
  private *expand(limit: number): Sliced<number> {
    const { frontier, jumps, space } = this;
    const weight = space.cells === undefined || space.permit.toll !== undefined ? SLOW_EXPANSION_WORK : 1;
    for (;;) {
      jumps?.resume();
      const before = frontier.work;
      const slot = frontier.run(jumps ?? space, false, Math.min(limit, before + (this.granted - this.work) / weight));
      yield (frontier.work - before) * weight;
      if (slot !== PAUSED || frontier.work >= limit) return slot;
    }
  }

  private route(slot: number, end?: Required<Position>): Sliced<Route> {
    const chain = this.frontier.trace(slot);
    const nodes = this.jumps?.fillIn(chain) ?? chain;
    return buildRoute(this.space, nodes, this.origin, end);
  }
}
