import { Heap } from '../../core/heap.ts';
import type { Transitions } from './dynamics.ts';
import type { Heuristic } from './relaxation.ts';
import { States } from './states.ts';

/** What `run` gives when it has reached no goal. */
export const EXHAUSTED = -1;
export const PAUSED = -2;
export const FULL = -3;

/** Costs closer than this differ only by rounding. */
const ROUNDING = 1e-9;

/** A greedy search counts the cost left this many times over. */
const GREED = 5;

/** After each new lowest estimate, a greedy search follows its relaxed plans for this many more expansions. */
const BOOST = 200;

const MOST_BYTES = 1 << 29;

/** The arrays of the latest small search to end, for the next to empty and use. Making them takes as long as a short search. */
let spare: { states: States; open: Heap; favoured: Heap } | undefined;
const MOST_SPARE_BYTES = 1 << 16;

/** The most times that one expansion applies an operator. */
const MOST_REPEATS = 1000;

export interface Searching {
  /** States expanded: the unit of every budget. */
  readonly work: number;
  /** Searches on until `work` reaches a limit, and gives the number of a goal state. */
  run(mostWork: number): number;
  /** The operators that lead to a state. */
  trace(number: number): number[];
  /** Whether the plan that it found, at this cost, is known to be a cheapest one. */
  isCheapest(cost: number): boolean;
  /** Gives up its memory. It must not be used again. */
  release(): void;
}

/**
 * Best-first search in which a state is estimated only when it is expanded. Until then it waits under its parent's
 * estimate, less what its operator can have taken off. With a heuristic that never overestimates that is a true bound,
 * so the first goal is a cheapest one. Of equals, the state with less left goes first.
 */
export class Search implements Searching {
  work = 0;
  private readonly states: States;
  private readonly dynamics: Transitions;
  private readonly heuristic: Heuristic;
  private readonly greedy: boolean;
  private readonly open: Heap;
  /** For a greedy search: the states that a step of a relaxed plan led to. */
  private readonly favoured: Heap;
  private readonly state: Int32Array;
  private readonly next: Int32Array;
  private lowest = Infinity;
  private boost = 0;

  constructor(dynamics: Transitions, heuristic: Heuristic, greedy: boolean) {
    this.dynamics = dynamics;
    this.heuristic = heuristic;
    this.greedy = greedy;
    const { states, open, favoured } = spare ?? { states: new States(), open: new Heap(), favoured: new Heap() };
    spare = undefined;
    this.states = states;
    this.open = open;
    this.favoured = favoured;
    this.state = dynamics.start.slice();
    this.next = dynamics.start.slice();
    states.clear(dynamics.width);
    open.clear();
    favoured.clear();
    states.costs[states.numberOf(dynamics.start)] = 0;
    open.push(0, 0);
  }

  isCheapest(): boolean {
    return !this.greedy;
  }

  release(): void {
    const { states, open, favoured } = this;
    if (states.bytes <= MOST_SPARE_BYTES) spare = { states, open, favoured };
  }

  run(mostWork: number): number {
    const { states, open, favoured, state, greedy } = this;
    while (open.size > 0) {
      if (states.bytes > MOST_BYTES) return FULL;
      const queue = favoured.size > 0 && (this.boost > 0 || this.work % 2 === 0) ? favoured : open;
      const priority = queue.lowest;
      const number = queue.first;
      states.read(number, state);
      const cost = states.costs[number];
      const bound = states.bounds[number];
      if (cost >= states.expandedAt[number] || bound === Infinity) queue.pop();
      else if (!greedy && cost + bound > priority + ROUNDING) queue.push(queue.pop(), cost + bound, bound);
      else if (this.dynamics.isGoal(state)) return number;
      else if (this.work >= mostWork) return PAUSED;
      else this.expand(queue.pop());
    }
    return EXHAUSTED;
  }

  trace(number: number): number[] {
    const { parents, operators } = this.states;
    const steps: number[] = [];
    const { length } = this.dynamics.costs;
    for (let at = number; at !== 0; at = parents[at])
      for (let left = operators[at]; left >= 0; left -= length) steps.push(operators[at] % length);
    return steps.reverse();
  }

  private expand(number: number): void {
    const { states, dynamics, heuristic, state, next, greedy } = this;
    const before = states.costs[number];
    const known = states.bounds[number];
    const estimate = heuristic.estimate(state);
    this.work++;
    this.boost = estimate < this.lowest ? BOOST : this.boost - 1;
    this.lowest = Math.min(this.lowest, estimate);
    states.expandedAt[number] = greedy ? 0 : before;
    states.bounds[number] = Math.max(known, estimate);
    if (estimate === Infinity) return;
    for (let step = dynamics.nextApplicable(state, 0); step >= 0; step = dynamics.nextApplicable(state, step + 1)) {
      dynamics.apply(state, step, next);
      this.offer(number, step, 1, estimate, known);
      if (heuristic.repeats) this.repeat(number, step, Math.min(heuristic.repeats(step), MOST_REPEATS), estimate);
    }
  }

  /** Goes on from `next` with the same operator, so that a batch of any size is one step of the search. */
  private repeat(parent: number, step: number, most: number, estimate: number): void {
    const { dynamics, next } = this;
    if (most < 2) return;
    const before = next.slice();
    let times = 1;
    for (; times < most && dynamics.mayRepeat(next, step) && !dynamics.isGoal(next); times++) {
      before.set(next);
      dynamics.apply(before, step, next);
    }
    if (times > 1) this.offer(parent, step, times, estimate, 0);
  }

  /** Queues `next`. `known` is the bound that its parent had before it was estimated. */
  private offer(parent: number, step: number, times: number, estimate: number, known: number): void {
    const { states, dynamics, greedy } = this;
    const child = states.numberOf(this.next);
    const cost = states.costs[parent] + times * dynamics.costs[step];
    const progress = times * this.heuristic.progress(step);
    let left = Math.max(0, estimate - progress);
    if (!greedy) left = states.bounds[child] = Math.max(left, known - dynamics.costs[step], states.bounds[child]);
    if (cost >= states.costs[child] - ROUNDING) return;
    states.costs[child] = cost;
    states.parents[child] = parent;
    states.operators[child] = step + (times - 1) * dynamics.costs.length;
    const priority = cost + (greedy ? GREED * left : left);
    this.open.push(child, priority, left);
    if (greedy && progress > 0) this.favoured.push(child, priority, left);
  }
}
