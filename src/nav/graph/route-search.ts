import { checkAmount, checkCount } from '../checks.ts';
import { EXHAUSTED, type Frontier, PAUSED } from '../search/frontier.ts';
import { GoalGuide } from '../search/goal-guide.ts';
import type { FindOptions } from '../search/path-search.ts';
import { type Position, separation } from '../search/space.ts';
import type { GraphSpace } from './graph-space.ts';
import type { JumpSteps } from './jump-steps.ts';
import { buildRoute } from './route.ts';
import type { Place, Route, RouteResult } from './types.ts';

/** In units of work: to set a search up, and then for each goal, avoided point, and point of the route. */
const SET_UP_WORK = 20;
const GOAL_WORK = 2;
const AVOID_WORK = 4;
const ROUTE_WORK = 2;

/** Most short searches end within this much work, and so never ask the regions. Avoided points make those dearer. */
const TRIAL_WORK = 64;
const TRIAL_WORK_AVOIDING = 400;

/** Stops whenever the work granted is used up. */
type Sliced<T> = Generator<void, T, void>;

/**
 * One search of a graph, in slices. A unit of work takes about as long as A* takes to expand a cell. `work` and
 * `result` depend only on the graph as it is, the request, and the sum of the work granted.
 */
export class RouteSearch {
  /** It may run ahead of the work granted, and later grants then pay for that first. */
  work = 0;
  result: RouteResult | undefined;
  private granted = 0;
  private readonly space: GraphSpace;
  private readonly frontier: Frontier;
  private readonly origin: Required<Position>;
  private readonly target: Required<Position>;
  private readonly course: Sliced<RouteResult>;
  private jumps: JumpSteps | undefined;

  /** Nothing else may use the frontier until the search is over. */
  constructor(space: GraphSpace, frontier: Frontier, from: Place, to: Place, options: FindOptions) {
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

  advance(work: number): void {
    this.granted += work;
    if (this.result === undefined && this.work < this.granted) this.result = this.course.next().value ?? undefined;
  }

  finish(): RouteResult {
    this.advance(Infinity);
    return this.result as RouteResult;
  }

  private *run(start: number, to: Place, within: number, nearest: boolean, budget: number): Sliced<RouteResult> {
    const { space, frontier, origin, target } = this;
    const avoided = space.permit.points;
    this.work += SET_UP_WORK + AVOID_WORK * avoided.size;
    if (start < 0) return { status: 'none', reason: 'start-blocked' };
    if (within > 0 && separation(origin, target) <= within)
      return { status: 'found', ...buildRoute(space, [start], origin, origin) };
    const goals = space.goalsAt(to, within);
    let slot = EXHAUSTED;
    if (goals.length > 0) {
      this.aim(start, goals, budget);
      slot = yield* this.expand(Math.min(budget, avoided.size > 0 ? TRIAL_WORK_AVOIDING : TRIAL_WORK));
    }
    let fallsShort = false;
    if (slot < 0) {
      while (this.work >= this.granted) yield;
      const reach = space.reach([start]);
      fallsShort = slot === EXHAUSTED || !goals.some((goal) => reach.has(goal));
      if (fallsShort && nearest) this.aim(start, reach.nearest(target), budget);
      this.work += reach.work;
      if (!fallsShort || nearest) slot = yield* this.expand(budget);
      else slot = EXHAUSTED;
    }
    if (slot === EXHAUSTED) return { status: 'none', reason: goals.length > 0 ? 'disconnected' : 'goal-blocked' };
    const gapOf = (node: number): number => separation(space.positionOf(node), target);
    if (slot === PAUSED) return { status: 'partial', reason: 'budget', ...(yield* this.route(frontier.best(gapOf))) };
    if (fallsShort) return { status: 'partial', reason: 'nearest', ...(yield* this.route(slot)) };
    const isInRange = within > 0 && gapOf(frontier.nodes[slot]) <= within;
    return { status: 'found', ...(yield* this.route(slot, isInRange ? undefined : target)) };
  }

  /** A budget counts points, so it rules out jumps. */
  private aim(start: number, goals: number[], budget: number): void {
    const { space, frontier } = this;
    this.work += GOAL_WORK * goals.length;
    this.jumps = budget === Infinity ? space.jumpSteps(frontier, start, goals) : undefined;
    frontier.begin(space, [start], new GoalGuide(space, goals));
  }

  /** Gives what `Frontier.run` does, with PAUSED only at the limit. */
  private *expand(limit: number): Sliced<number> {
    const { frontier, jumps } = this;
    for (;;) {
      while (this.work >= this.granted) yield;
      jumps?.resume();
      const before = frontier.work;
      const slot = frontier.run(jumps ?? this.space, false, Math.min(limit, before + this.granted - this.work));
      this.work += frontier.work - before;
      if (slot !== PAUSED || frontier.work >= limit) return slot;
    }
  }

  private *route(slot: number, end?: Required<Position>): Sliced<Route> {
    while (this.work >= this.granted) yield;
    const chain = this.frontier.trace(slot);
    const nodes = this.jumps?.fillIn(chain) ?? chain;
    this.work += ROUTE_WORK * nodes.length;
    return buildRoute(this.space, nodes, this.origin, end);
  }
}
