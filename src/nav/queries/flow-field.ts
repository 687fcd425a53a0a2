import { norm, type Point } from '../../core/geometry.ts';
import { checkAmount } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import type { Finder, Position, Space } from '../search/space.ts';

export interface FlowFieldOptions {
  /** Leaves out the places that cost more than this to reach a goal from. */
  limit?: number;
}

/** The way to the nearest goal from everywhere, for any number of bodies to read. It follows the map's edits. */
export class FlowField<P extends Path = Path, At = Point> {
  private readonly space: Space<P, At>;
  private readonly goals: readonly At[];
  private readonly limit: number;
  private costs = new Float64Array(0);
  /** By node: the next one on the way, or -1 at a goal. */
  private nexts = new Int32Array(0);
  private readonly goalAt = new Map<number, At>();
  private version = -1;

  /** @internal */
  constructor(space: Space<P, At>, goals: readonly At[], limit: number) {
    this.space = space;
    this.goals = goals.map((goal) => (typeof goal === 'object' ? { ...goal } : goal));
    this.limit = limit;
    for (const goal of goals) space.resolve(goal, 'goal');
    this.update();
  }

  /** Infinity where there is no way. */
  costAt(at: At): number {
    const node = this.reachableNode(at);
    return node < 0 ? Infinity : this.costs[node];
  }

  /** The next cell or point on the way, which a portal may put far off. Undefined at a goal, or with no way. */
  next(at: At): Position | undefined {
    const node = this.reachableNode(at);
    return node < 0 || this.nexts[node] < 0 ? undefined : this.space.positionOf(this.nexts[node]);
  }

  /** The unit vector towards `next` on the ground plane, or (0, 0) when there is none. */
  directionAt(at: At): Point {
    const inPlan = (place: Position): Point => this.space.planOf?.(place) ?? place;
    const step = this.next(at);
    const next = step && inPlan(step);
    const { x, y } = inPlan(this.space.resolve(at, 'The place'));
    const length = next === undefined ? 0 : norm(next.x - x, next.y - y);
    return next === undefined || length === 0 ? { x: 0, y: 0 } : { x: (next.x - x) / length, y: (next.y - y) / length };
  }

  pathFrom(from: At): PathResult<P> {
    const start = this.reachableNode(from);
    if (start < 0) {
      const blocked = this.space.locate(from, 'start') < 0;
      return {
        status: 'none',
        reason: blocked ? 'start-blocked' : this.goalAt.size > 0 ? 'disconnected' : 'goal-blocked',
      };
    }
    const nodes = [];
    for (let node = start; node >= 0; node = this.nexts[node]) nodes.push(node);
    return {
      status: 'found',
      ...this.space.describe(nodes, this.costs[start], from, this.goalAt.get(nodes[nodes.length - 1])),
    };
  }

  /** Every step of the field. */
  *steps(): Generator<[from: Position, to: Position]> {
    const { space } = this;
    this.update();
    for (const [node, next] of this.nexts.entries())
      if (next >= 0) yield [space.positionOf(node), space.positionOf(next)];
  }

  private reachableNode(at: At): number {
    const { space } = this;
    this.update();
    space.resolve(at, 'The place');
    const node = space.locate(at, 'start');
    return node >= 0 && this.costs[node] < Infinity ? node : -1;
  }

  private update(): void {
    const { space, goalAt } = this;
    space.catchUp();
    if (this.version === space.version) return;
    this.version = space.version;
    goalAt.clear();
    for (const goal of this.goals) {
      const node = space.locate(goal, 'goal');
      if (node >= 0 && !goalAt.has(node)) goalAt.set(node, goal);
    }
    const { frontier, nodeCount } = space;
    frontier.begin(space, [...goalAt.keys()]);
    frontier.run(space, true, Infinity, this.limit);
    if (this.costs.length !== nodeCount)
      [this.costs, this.nexts] = [new Float64Array(nodeCount), new Int32Array(nodeCount)];
    this.costs.fill(Infinity);
    this.nexts.fill(-1);
    const { nodes, parents, settled } = frontier;
    for (let slot = 0; slot < frontier.count; slot++) {
      if (settled[slot] === 0) continue;
      this.costs[nodes[slot]] = frontier.costs[slot];
      if (parents[slot] >= 0) this.nexts[nodes[slot]] = nodes[parents[slot]];
    }
  }
}

/** A flow field: for every place, the next step towards the nearest goal. One field serves any number of bodies. */
export function createFlowField<P extends Path, At>(
  finder: Finder<P, At>,
  goals: At | readonly At[],
  { limit }: FlowFieldOptions = {},
): FlowField<P, At> {
  const { space } = finder;
  const all = (Array.isArray(goals) ? goals : [goals]) as readonly At[];
  return new FlowField(space, all, limit === undefined ? Infinity : checkAmount('limit', limit));
}
