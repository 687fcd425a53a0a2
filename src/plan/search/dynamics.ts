import type { Literal, Task } from '../task.ts';
import { type Lists, ListWriter } from './lists.ts';
import { floats } from './slab.ts';

export function isTrue(state: Int32Array, literal: Literal): boolean {
  return ((state[literal >> 6] >> ((literal >> 1) & 31)) & 1) !== (literal & 1);
}

function allTrue(state: Int32Array, literals: readonly Literal[]): boolean {
  for (let index = 0; index < literals.length; index++) if (!isTrue(state, literals[index])) return false;
  return true;
}

/** All that a search asks of `Dynamics`. */
export type Transitions = Pick<Dynamics, keyof Dynamics>;

/** What a task's operators do to states, which have a bit for each fact. */
export class Dynamics {
  /** Words to a state. */
  readonly width: number;
  readonly start: Int32Array;
  readonly costs: Float64Array;
  private readonly task: Task;
  private readonly needs: Lists;

  /** `spare` words follow those of the facts. */
  constructor(task: Task, spare = 0) {
    this.task = task;
    this.width = (task.facts >> 5) + 1 + spare;
    const costs = (this.costs = floats(task.operators.length));
    const needs = new ListWriter();
    task.operators.forEach((operator, index) => {
      costs[index] = operator.cost;
      for (const literal of operator.needs) needs.add(literal);
      needs.endList();
    });
    this.needs = needs.finish();
    this.start = new Int32Array(this.width);
    for (const fact of task.initial) this.start[fact >> 5] |= 1 << fact;
    this.derive(this.start);
  }

  isGoal(state: Int32Array): boolean {
    return allTrue(state, this.task.goal);
  }

  /** The first operator from `from` on that can be applied, or -1. */
  nextApplicable(state: Int32Array, from: number): number {
    const { starts, items } = this.needs;
    for (let operator = from; operator < starts.length - 1; operator++) {
      let at = starts[operator];
      const end = starts[operator + 1];
      while (at < end && isTrue(state, items[at])) at++;
      if (at === end) return operator;
    }
    return -1;
  }

  /** Whether an operator that has just been applied is worth applying again. */
  mayRepeat(state: Int32Array, operator: number): boolean {
    return allTrue(state, this.task.operators[operator].needs);
  }

  apply(state: Int32Array, operator: number, next: Int32Array): void {
    const { effects } = this.task.operators[operator];
    for (let word = 0; word < state.length; word++) next[word] = state[word];
    for (let index = 0; index < effects.length; index++) {
      const { when, deletes } = effects[index];
      if (allTrue(state, when))
        for (let at = 0; at < deletes.length; at++) next[deletes[at] >> 5] &= ~(1 << deletes[at]);
    }
    for (let index = 0; index < effects.length; index++) {
      const { when, adds } = effects[index];
      if (allTrue(state, when)) for (let at = 0; at < adds.length; at++) next[adds[at] >> 5] |= 1 << adds[at];
    }
    this.derive(next);
  }

  protected derive(state: Int32Array): void {
    const { derived } = this.task;
    for (let index = 0; index < derived.length; index++) {
      const { fact, cases } = derived[index];
      let one = 0;
      while (one < cases.length && !allTrue(state, cases[one])) one++;
      state[fact >> 5] = (state[fact >> 5] & ~(1 << fact)) | (Number(one < cases.length) << fact);
    }
  }
}
