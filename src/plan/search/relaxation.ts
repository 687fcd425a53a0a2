import { holding, lacking, type Literal, type Task } from '../task.ts';
import { isTrue } from './dynamics.ts';
import { flatMap, invertLists, type Lists, packLists } from './lists.ts';
import { NodeQueue } from './node-queue.ts';

/** Estimates the cost that is left from a state. */
export interface Heuristic {
  /** Infinity when the goal is out of reach. */
  estimate(state: Int32Array): number;
  /** The most by which an operator can lower the latest estimate. */
  progress(operator: number): number;
  /** For a greedy search: how many times running the latest estimate would use an operator. */
  repeats?(operator: number): number;
}

export const BLIND: Heuristic = { estimate: () => 0, progress: () => 0 };

export const NO_SUPPORT = -1;

/**
 * A task in which nothing is ever undone. Its nodes are the literals that something asks about, and its rules are the
 * effects of operators, and the cases of derived facts and the goal, which belong to an extra operator that is free.
 */
export class Relaxation {
  readonly goal: number;
  /** By rule. */
  readonly owners: Int32Array;
  readonly inputs: Lists;
  readonly outputs: Lists;
  /** By node. */
  readonly users: Lists;
  readonly makers: Lists;
  /** By operator. */
  readonly rules: Lists;
  /** What `explore` found: each node's cost and cheapest rule, and each rule's dearest input. */
  readonly reach: Float64Array;
  readonly madeBy: Int32Array;
  readonly support: Int32Array;
  readonly open = new NodeQueue();
  /** By node. */
  readonly literals: Int32Array;
  private readonly nodes = new Map<Literal, number>();
  private readonly waiting: Int32Array;
  private readonly sums: Float64Array;
  private readonly ready: Int32Array;

  constructor({ operators, derived, goal }: Task) {
    const { nodes } = this;
    const nodeOf = (literal: Literal): number => nodes.get(literal) ?? (nodes.set(literal, nodes.size + 1), nodes.size);
    const written = [
      ...flatMap(operators.entries(), ([owner, { needs, effects }]) =>
        effects.map(({ when, adds, deletes }) => ({
          owner,
          inputs: [...needs, ...when],
          outputs: [...adds.map(holding), ...deletes.filter((fact) => !adds.includes(fact)).map(lacking)],
        })),
      ),
      ...flatMap(derived, ({ fact, cases }) =>
        cases.map((inputs) => ({ owner: operators.length, inputs, outputs: [holding(fact)] })),
      ),
      { owner: operators.length, inputs: goal, outputs: [] },
    ];
    // Node 0 always holds.
    const inputs = written.map((rule) => (rule.inputs.length > 0 ? [...new Set(rule.inputs)].map(nodeOf) : [0]));
    const outputs = written.map((rule) =>
      rule.outputs.map((literal) => nodes.get(literal) ?? 0).filter((node) => node > 0),
    );
    this.goal = nodes.size + 1;
    outputs[outputs.length - 1] = [this.goal];
    this.literals = new Int32Array([0, ...nodes.keys()]);
    this.owners = new Int32Array(written.map(({ owner }) => owner));
    [this.inputs, this.outputs] = [packLists(inputs), packLists(outputs)];
    [this.users, this.makers] = [invertLists(inputs, this.goal + 1), invertLists(outputs, this.goal + 1)];
    this.rules = invertLists(
      written.map(({ owner }) => [owner]),
      operators.length + 1,
    );
    this.reach = new Float64Array(this.goal + 1);
    this.madeBy = new Int32Array(this.goal + 1);
    this.ready = new Int32Array(this.goal + 1);
    this.support = new Int32Array(written.length);
    this.waiting = new Int32Array(written.length);
    this.sums = new Float64Array(written.length);
  }

  /** A literal that nothing asks about has node 0. */
  nodeOf(literal: Literal): number {
    return this.nodes.get(literal) ?? 0;
  }

  /** Works out each node's cost from a state. A rule's inputs cost their sum if `adding`, or else their greatest. */
  explore(state: Int32Array, costs: Float64Array, adding: boolean, beyondGoal = !adding): void {
    const { reach, support, waiting, sums, ready, open, literals, owners, goal } = this;
    const { starts, items } = this.users;
    const sizes = this.inputs.starts;
    for (let rule = 0, count = support.length; rule < count; rule++) {
      support[rule] = NO_SUPPORT;
      waiting[rule] = sizes[rule + 1] - sizes[rule];
    }
    if (adding) sums.fill(0);
    let free = 1;
    reach[0] = ready[0] = 0;
    reach[goal] = Infinity;
    for (let node = 1; node < goal; node++) {
      if (isTrue(state, literals[node])) reach[(ready[free++] = node)] = 0;
      else reach[node] = Infinity;
    }
    open.clear();
    while (free > 0 || open.size > 0) {
      const cost = free > 0 ? 0 : open.lowest;
      const node = free > 0 ? ready[--free] : open.pop();
      if (cost > reach[node]) continue;
      if (!beyondGoal && node === goal) return;
      for (let at = starts[node], end = starts[node + 1]; at < end; at++) {
        const rule = items[at];
        if (adding) sums[rule] += cost;
        if (--waiting[rule] > 0) continue;
        support[rule] = node;
        this.offer(rule, (adding ? sums[rule] : cost) + costs[owners[rule]]);
      }
    }
  }

  /** Lowers what a rule makes to a cost, where that is cheaper. */
  offer(rule: number, cost: number): void {
    const { reach } = this;
    const { starts, items } = this.outputs;
    for (let at = starts[rule], end = starts[rule + 1]; at < end; at++) {
      const node = items[at];
      if (cost >= reach[node]) continue;
      reach[node] = cost;
      this.madeBy[node] = rule;
      this.open.push(node, cost);
    }
  }
}
