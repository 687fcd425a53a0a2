import type { Heuristic, Relaxation } from './relaxation.ts';

/** Every step is taken to cost a little more, so that free ones still count as progress. The last is the goal's. */
export function paddedCosts(costs: Float64Array): Float64Array {
  const least = costs.reduce((lowest, cost) => (cost > 0 ? Math.min(lowest, cost) : lowest), Infinity);
  return Float64Array.from([...costs.map((cost) => cost + (least < Infinity ? least : 1)), 0]);
}

/** The cost of a plan for the relaxed task, as in FF (Hoffmann and Nebel). It may overestimate. */
export class RelaxedPlan implements Heuristic {
  private readonly relaxation: Relaxation;
  private readonly costs: Float64Array;
  /** The round in which each operator, and each rule, was last in the plan. */
  private readonly usedIn: Float64Array;
  private readonly neededIn: Float64Array;
  private round = 0;

  constructor(relaxation: Relaxation, costs: Float64Array) {
    this.relaxation = relaxation;
    this.costs = paddedCosts(costs);
    this.usedIn = new Float64Array(this.costs.length);
    this.neededIn = new Float64Array(relaxation.owners.length);
  }

  estimate(state: Int32Array): number {
    const { relaxation, costs, usedIn, neededIn } = this;
    const { reach, madeBy, owners, inputs, goal } = relaxation;
    relaxation.explore(state, costs, true);
    if (reach[goal] === Infinity) return Infinity;
    const round = ++this.round;
    let total = 0;
    for (const needed = [goal]; needed.length > 0;) {
      const node = needed.pop() as number;
      const rule = madeBy[node];
      if (reach[node] === 0 || neededIn[rule] === round) continue;
      neededIn[rule] = usedIn[owners[rule]] = round;
      total += costs[owners[rule]];
      for (let at = inputs.starts[rule]; at < inputs.starts[rule + 1]; at++) needed.push(inputs.items[at]);
    }
    return total;
  }

  progress(operator: number): number {
    return this.usedIn[operator] === this.round ? this.costs[operator] : 0;
  }
}
