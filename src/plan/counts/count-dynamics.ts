import { clamp } from '../../core/maths.ts';
import { totalOf } from './sum.ts';
import { Dynamics } from '../search/dynamics.ts';
import type { Effect, Operator, Task } from '../task.ts';
import { boundsOf, type CountedTask, gainsOf, type Range } from './ranges.ts';

/** States that have, after the bits of their facts, two words for each count. */
export class CountDynamics extends Dynamics {
  private readonly counted: CountedTask;
  private readonly bounds: Range[];
  private readonly first: number;
  private readonly amounts: Float64Array;
  private readonly words: Int32Array;
  private readonly results: Float64Array;

  constructor(task: CountedTask) {
    const { amounts } = task.counts;
    super(task, 2 * amounts.length);
    this.counted = task;
    this.bounds = boundsOf(task.counts);
    this.first = this.width - 2 * amounts.length;
    this.amounts = Float64Array.from(amounts);
    this.words = new Int32Array(this.amounts.buffer);
    this.results = new Float64Array(amounts.length);
    this.write(this.start);
    this.derive(this.start);
  }

  /** The array is written over by the next call of any method. */
  amountsOf(state: Int32Array): Float64Array {
    const { words, first } = this;
    for (let word = 0; word < words.length; word++) words[word] = state[first + word];
    return this.amounts;
  }

  /** Whether an operator would change some count, with none cut short by its bounds. */
  isFruitful(state: Int32Array, operator: number): boolean {
    const amounts = this.amountsOf(state);
    let changes = false;
    for (const [count, sum] of this.counted.operators[operator].sets ?? []) {
      const result = totalOf(sum, amounts);
      if (result < this.bounds[count][0] || result > this.bounds[count][1]) return false;
      changes ||= result !== amounts[count];
    }
    return changes;
  }

  override mayRepeat(state: Int32Array, operator: number): boolean {
    return super.mayRepeat(state, operator) && this.isFruitful(state, operator);
  }

  override apply(state: Int32Array, operator: number, next: Int32Array): void {
    super.apply(state, operator, next);
    const { sets } = this.counted.operators[operator];
    if (!sets) return;
    const { results, bounds } = this;
    const amounts = this.amountsOf(next);
    for (let index = 0; index < sets.length; index++) results[index] = totalOf(sets[index][1], amounts);
    for (let index = 0; index < sets.length; index++) {
      const count = sets[index][0];
      amounts[count] = clamp(results[index], bounds[count][0], bounds[count][1]) + 0;
    }
    this.write(next);
    this.derive(next);
  }

  private write(state: Int32Array): void {
    state.set(this.words, this.first);
    for (const { fact, sum } of this.counted.counts.tests)
      state[fact >> 5] = (state[fact >> 5] & ~(1 << fact)) | (Number(totalOf(sum, this.amounts) >= 0) << fact);
  }
}

/** For a relaxation: the task with no counts, in which one step in the right direction passes or fails any test. */
export function withoutCounts(task: CountedTask): Task {
  const loosened = (operator: Operator): Operator => {
    const [passes, fails]: Effect[] = [0, 1].map(() => ({ when: [], adds: [], deletes: [] }));
    const gains = new Map(gainsOf(operator));
    for (const { fact, sum } of task.counts.tests) {
      let [mayRise, mayFall] = [false, false];
      for (const [count, factor] of sum.terms) {
        const gain = gains.get(count);
        mayRise ||= gain !== undefined && (gain.terms.length > 0 || factor * gain.constant > 0);
        mayFall ||= gain !== undefined && (gain.terms.length > 0 || factor * gain.constant < 0);
      }
      if (mayRise) passes.adds.push(fact);
      if (mayFall) fails.deletes.push(fact);
    }
    return { ...operator, effects: [...operator.effects, passes, fails] };
  };
  return { ...task, counts: undefined, operators: task.operators.map((one) => (one.sets ? loosened(one) : one)) };
}
