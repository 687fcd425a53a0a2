import { holding, lacking, type Literal, type Task } from '../task.ts';
import { isTrue } from './dynamics.ts';
import { invertLists, type Lists, ListWriter, packed } from './lists.ts';
import { NodeQueue } from './node-queue.ts';
import { floats, integers } from './slab.ts';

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
const NO_LITERALS: readonly Literal[] = [];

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
  /** By operator, and one more: its first rule. */
  readonly firstRules: Int32Array;
  /** What `explore` found: each node's cost and cheapest rule, and each rule's dearest input. */
  readonly reach: Float64Array;
  readonly madeBy: Int32Array;
  readonly support: Int32Array;
  readonly open = new NodeQueue();
  /** By node. */
  readonly literals: Int32Array;
  /** By literal. */
  private readonly nodes: Int32Array;
  private readonly waiting: Int32Array;
  private readonly sums: Float64Array;
  private readonly ready: Int32Array;

  constructor(task: Task) {
    const { operators } = task;
    const nodes = (this.nodes = integers(2 * task.facts));
    // Node 0 always holds.
    const literals = [0];
    const owners: number[] = [];
    const inputs = new ListWriter();
    // By node: how many rules there were when it was last an input.
    const usedBy = [0];
    const addInputs = (some: readonly Literal[]): void => {
      for (const literal of some) {
        const node = (nodes[literal] ||= literals.push(literal) - 1);
        if (usedBy[node] !== owners.length) inputs.add(node);
        usedBy[node] = owners.length;
      }
    };
    const addRule = (owner: number, needs: readonly Literal[], when: readonly Literal[] = NO_LITERALS): void => {
      owners.push(owner);
      addInputs(needs);
      addInputs(when);
      if (inputs.isEmpty) inputs.add(0);
      inputs.endList();
    };
    const firstRules = (this.firstRules = integers(operators.length + 2));
    operators.forEach(({ needs, effects }, owner) => {
      for (const { when } of effects) addRule(owner, needs, when);
      firstRules[owner + 1] = owners.length;
    });
    for (const { cases } of task.derived) for (const all of cases) addRule(operators.length, all);
    addRule(operators.length, task.goal);
    firstRules[operators.length + 1] = owners.length;

    const count = (this.goal = literals.length) + 1;
    this.literals = packed(literals);
    this.owners = packed(owners);
    this.inputs = inputs.finish();
    this.outputs = this.outputsOf(task);
    this.users = invertLists(this.inputs, count);
    this.makers = invertLists(this.outputs, count);
    this.reach = floats(count);
    this.madeBy = integers(count);
    this.ready = integers(count);
    this.support = integers(owners.length);
    this.waiting = integers(owners.length);
    this.sums = floats(owners.length);
  }

  /** A literal that nothing asks about has node 0. */
  nodeOf(literal: Literal): number {
    return this.nodes[literal] ?? 0;
  }

  private outputsOf({ operators, derived }: Task): Lists {
    const outputs = new ListWriter();
    const add = (literal: Literal): void => {
      if (this.nodeOf(literal) > 0) outputs.add(this.nodeOf(literal));
    };
    for (const { effects } of operators) {
      for (const { adds, deletes } of effects) {
        for (const fact of adds) add(holding(fact));
        for (const fact of deletes) if (this.nodeOf(lacking(fact)) > 0 && !adds.includes(fact)) add(lacking(fact));
        outputs.endList();
      }
    }
    for (const { fact, cases } of derived) {
      for (let one = 0; one < cases.length; one++) {
        add(holding(fact));
        outputs.endList();
      }
    }
    outputs.add(this.goal);
    outputs.endList();
    return outputs.finish();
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
