import { isTrue } from '../search/dynamics.ts';
import type { Heuristic, Relaxation } from '../search/relaxation.ts';
import { paddedCosts } from '../search/relaxed-plan.ts';
import type { Literal } from '../task.ts';
import type { CountDynamics } from './count-dynamics.ts';
import { type Column, Flows } from './flows.ts';
import type { CountedTask } from './ranges.ts';

/** Any progress with the counts outweighs this many of the dearest operator. */
const WEIGHT = 100;
/** In operators: added when the counts do not add up for the way that the relaxed plan takes. */
const DOUBT = 1e5;
/** Shares of a cost that break ties: for what is far off, for gains that vary, and for each unit of those. */
const TIES = { distance: 1e-6, varying: 1e-3, unit: 0.02 };
const MARGIN = 1e-4;
const NEARLY = 1e-6;
const MOST_ROUNDS = 4;

/**
 * Guides a quick search through a task with counts. Flows say how often each recipe is needed. Of those that can be
 * done, it heads for the one at hand or else the earliest in the chain, so that work is done in batches.
 */
export class FlowGuide implements Heuristic {
  private readonly task: CountedTask;
  private readonly flows: Flows;
  private readonly dynamics: CountDynamics;
  private readonly relaxation: Relaxation;
  private readonly costs: Float64Array;
  private readonly weight: number;
  private readonly dearest: number;
  /** The first column of each operator that has any. */
  private readonly firsts = new Map<number, Column>();
  private readonly columnCosts: Float64Array;
  private readonly uses: Float64Array;
  /** What the latest estimate found: the operators that other facts call for, the tests to pass, and the next steps. */
  private readonly forced = new Set<number>();
  private readonly demands = new Set<Literal>();
  private readonly next = new Map<number, number>();
  private chosen = -1;
  private times = 1;

  constructor(task: CountedTask, flows: Flows, dynamics: CountDynamics, relaxation: Relaxation) {
    [this.task, this.flows, this.dynamics, this.relaxation] = [task, flows, dynamics, relaxation];
    this.costs = paddedCosts(dynamics.costs);
    const some = this.costs.subarray(0, -1);
    this.dearest = some.reduce((a, b) => Math.max(a, b), 1);
    this.weight = (WEIGHT * this.dearest) / some.reduce((a, b) => Math.min(a, b), this.dearest) / TIES.unit;
    for (const column of flows.columns) if (!this.firsts.has(column.operator)) this.firsts.set(column.operator, column);
    this.columnCosts = new Float64Array(flows.columns.length);
    this.uses = new Float64Array(flows.columns.length);
  }

  estimate(state: Int32Array): number {
    const { relaxation, flows, forced, demands, costs, weight } = this;
    relaxation.explore(state, costs, true, true);
    if (relaxation.reach[relaxation.goal] === Infinity) return Infinity;
    for (const found of [forced, demands, this.next]) found.clear();
    this.chosen = -1;
    this.gather(state, this.task.goal);
    const used = this.addUp(state);
    if (!used) {
      flows.begin(state, this.dynamics.amountsOf(state));
      return weight * (DOUBT * this.dearest + flows.solve()) + this.approach(this.task.goal);
    }
    let work = 0;
    for (const operator of forced) work += costs[operator];
    flows.columns.forEach((column, index) => (work += this.uses[index] * this.costOf(column)));
    if (used.size === 0) return weight * work + this.approach(this.task.goal);
    this.chosen = this.choose(state, [...used.keys()]);
    this.times = used.get(this.chosen) as number;
    return weight * work + this.approach(this.task.operators[this.chosen].needs);
  }

  progress(operator: number): number {
    const isWork = operator === this.chosen || (this.forced.has(operator) && this.next.has(operator));
    return isWork ? this.weight * this.costs[operator] : (this.next.get(operator) ?? 0);
  }

  repeats(operator: number): number {
    return operator === this.chosen ? this.times : 1;
  }

  private costOf({ operator, form }: Column): number {
    return this.costs[operator] * (form === 'ray' ? TIES.unit : form === 'end' ? 1 + TIES.varying : 1);
  }

  /** What the relaxation says that an operator's needs cost, other than its tests. */
  private distanceTo(operator: number): number {
    let total = 0;
    for (const need of this.task.operators[operator].needs) {
      const cost = this.relaxation.reach[this.relaxation.nodeOf(need)];
      if (cost === Infinity || !this.flows.tests.has(need)) total += cost;
    }
    return total;
  }

  /** Goes back through the relaxed plan for some literals. `isLeft` says whether to stop at one. */
  private trace(
    literals: readonly Literal[],
    visit: (operator: number) => void,
    isLeft?: (one: Literal) => boolean,
  ): void {
    const { relaxation } = this;
    const { reach, madeBy, owners, inputs } = relaxation;
    const nodes = new Set(literals.map((literal) => relaxation.nodeOf(literal)));
    for (const node of nodes) {
      if (node === 0 || isLeft?.(relaxation.literals[node]) || reach[node] === 0) continue;
      const rule = madeBy[node];
      visit(owners[rule]);
      for (let at = inputs.starts[rule]; at < inputs.starts[rule + 1]; at++) nodes.add(inputs.items[at]);
    }
  }

  /** Notes the tests and the operators on the way to some literals. Says whether all those tests pass already. */
  private gather(state: Int32Array, literals: readonly Literal[]): boolean {
    let isReady = true;
    this.trace(
      literals,
      (operator) => this.firsts.has(operator) && this.forced.add(operator),
      (literal) => {
        if (!this.flows.tests.has(literal)) return false;
        this.demands.add(literal);
        isReady &&= isTrue(state, literal);
        return true;
      },
    );
    return isReady;
  }

  private otherNeeds(operator: number): Literal[] {
    return this.task.operators[operator].needs.filter((need) => !this.flows.tests.has(need));
  }

  /** How often each operator is needed, with what those need in their turn. */
  private addUp(state: Int32Array): Map<number, number> | undefined {
    const { flows, forced, demands, uses } = this;
    flows.columns.forEach((column, index) => {
      const cost = this.costOf(column);
      this.columnCosts[index] = cost + TIES.distance * this.distanceTo(column.operator) * (cost / this.dearest);
    });
    let used: Map<number, number> | undefined;
    for (let round = 0, asked = -1; round < MOST_ROUNDS && asked < forced.size + demands.size; round++) {
      asked = forced.size + demands.size;
      if (!this.solve(state)) break;
      used = new Map();
      for (const [index, { operator, form }] of flows.columns.entries())
        if (uses[index] > NEARLY) used.set(operator, form === 'fixed' ? Math.ceil(uses[index] - NEARLY) : 1);
      for (const operator of used.keys()) {
        this.gather(state, this.otherNeeds(operator));
        // A level to reach, rather than an amount to spend.
        for (const need of this.task.operators[operator].needs) {
          const row = flows.rows[flows.tests.get(need) ?? -1];
          if (
            row &&
            !isTrue(state, need) &&
            row.factors.every((factor, index) => factor === 0 || uses[index] <= NEARLY)
          )
            demands.add(need);
        }
      }
    }
    return used;
  }

  /** Fills `uses`, with whole numbers where it can. */
  private solve(state: Int32Array): boolean {
    const { flows, uses } = this;
    const { rows, simplex, columns } = flows;
    const amounts = this.dynamics.amountsOf(state);
    flows.begin(state, amounts);
    rows.forEach(({ form, sum, literal, factors }, index) => {
      if (form === 'aim') flows.starts[index] = Infinity;
      if (form === 'spent')
        for (const operator of this.forced)
          flows.starts[index] += Math.max(0, factors[columns.indexOf(this.firsts.get(operator) as Column)]);
      if (form !== 'bound' && !(form === 'test' && this.demands.has(literal))) return;
      let more = 0;
      let own = 0;
      for (const operator of this.forced) {
        const gain = Flows.factorOf(this.firsts.get(operator) as Column, sum);
        more += gain;
        if (form === 'test' && this.task.operators[operator].needs.includes(literal)) own = Math.min(own, gain);
      }
      // An operator's own test comes before what it spends.
      flows.ask(index, amounts, more - own, MARGIN);
    });
    if (!simplex.solve(flows.starts, this.columnCosts)) return false;
    simplex.readAmounts(uses);
    const shortfall = (index: number): number => Math.ceil(uses[index] - NEARLY) - uses[index];
    for (let left = 2 * columns.length; left > 0; left--) {
      const index = columns.findIndex(({ form }, one) => form === 'fixed' && shortfall(one) > NEARLY);
      if (index < 0 || !simplex.raise(index, shortfall(index))) break;
      simplex.readAmounts(uses);
    }
    return true;
  }

  private choose(state: Int32Array, used: number[]): number {
    const { flows, dynamics } = this;
    const depths = this.depthsOf(used);
    const ranks = used.map((operator, index): [number, number, number, number] => {
      const passes = this.task.operators[operator].needs.every((need) => !flows.tests.has(need) || isTrue(state, need));
      const isReady = passes && this.gather(state, this.otherNeeds(operator));
      const tier = !isReady ? 3 : !dynamics.isFruitful(state, operator) ? 2 : this.distanceTo(operator) > 0 ? 1 : 0;
      return [tier, tier === 2 ? depths[index] : -depths[index], this.distanceTo(operator), operator];
    });
    return ranks.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3])[0][3];
  }

  /** For each operator, the length of the chain of others that use what it gives. */
  private depthsOf(used: number[]): number[] {
    const gains = used.map((operator) => {
      const all = new Map<number, number>();
      this.flows.columns.forEach((column, index) => {
        if (column.operator === operator)
          for (const [count, gain] of column.gains) all.set(count, (all.get(count) ?? 0) + gain * this.uses[index]);
      });
      return all;
    });
    const feeds = gains.map((own) =>
      [...gains.keys()].filter((other) =>
        [...own].some(([count, gain]) => gain > 0 && (gains[other].get(count) ?? 0) < 0),
      ),
    );
    let depths = used.map(() => 0);
    for (let pass = 1; pass < used.length; pass++) {
      const before = depths;
      depths = feeds.map((others) => others.reduce((most, other) => Math.max(most, before[other] + 1), 0));
    }
    return depths;
  }

  /** The cost of the relaxed plan for some literals, whose steps are the next to try. */
  private approach(literals: readonly Literal[]): number {
    let total = 0;
    this.trace(literals, (operator) => {
      if (!this.next.has(operator)) total += this.costs[operator];
      this.next.set(operator, this.costs[operator]);
    });
    return total;
  }
}
