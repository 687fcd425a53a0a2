import { sideTable } from '../../core/side-table.ts';
import { addSums, constantSum, countSum, type Sum, totalOf } from './sum.ts';
import { isTrue } from '../search/dynamics.ts';
import { flatMap } from '../search/lists.ts';
import { holding, type Literal, type Operator } from '../task.ts';
import { boundsOf, type CountedTask, gainsOf, type Range, rangeOf, reachableRanges, testedSums } from './ranges.ts';
import { Simplex } from './simplex.ts';

/** One way in which an operator changes the counts. One whose gains depend on the counts has several, which mix. */
export interface Column {
  operator: number;
  gains: Map<number, number>;
  /** `fixed` is the only way. An `end` is one use at an end of a range, and a `ray` is each unit beyond that. */
  form: 'fixed' | 'end' | 'ray';
  /** The counts whose loss may be cut short by their `min`, and whose gain by their `max`. */
  floored: number[];
  capped: number[];
}

/** Something that must be 0 or more when a plan ends. */
export interface Row {
  /** A `bound` on a count; a `test` that the goal or an operator asks for; a fact that is `spent`; an `aim` to meet. */
  form: 'bound' | 'test' | 'spent' | 'aim';
  sum: Sum;
  literal: Literal;
  factors: Float64Array;
  /** Whatever is done adds a multiple of this. 0 when there is no such number. */
  step: number;
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : commonDivisor(b, a % b);
}

function columnsOf(task: CountedTask, operator: number, ranges: Range[], guards: Sum[], bounds: Range[]): Column[] {
  const { sets = [] } = task.operators[operator];
  const gains = gainsOf(task.operators[operator]);
  const beyond = (side: 0 | 1): number[] =>
    sets
      .filter(([count, sum]) => (side ? 1 : -1) * (rangeOf(sum, ranges, guards)[side] - bounds[count][side]) > 0)
      .map(([count]) => count);
  const [floored, capped] = [beyond(0), beyond(1)];
  const column = (form: Column['form'], gainAt: (gain: Sum) => number): Column => ({
    operator,
    gains: new Map(gains.map(([count, gain]) => [count, gainAt(gain)])),
    form,
    floored,
    capped,
  });
  const base: number[] = [];
  const free: [count: number, range: Range][] = [];
  for (const count of new Set(flatMap(gains, ([, { terms }]) => terms.map((term) => term[0])))) {
    const range = rangeOf(countSum(count), ranges, guards);
    base[count] = range.find(Number.isFinite) ?? 0;
    if (range[0] < range[1]) free.push([count, range]);
  }
  const columns = [column(free.length > 0 ? 'end' : 'fixed', (gain) => totalOf(gain, base))];
  for (const [count, [low, high]] of free) {
    const slope = (gain: Sum): number => gain.terms.find((term) => term[0] === count)?.[1] ?? 0;
    if (free.length === 1 && high - low < Infinity)
      columns.push(column('end', (gain) => totalOf(gain, base) + slope(gain) * (high - low)));
    else {
      if (high > base[count]) columns.push(column('ray', slope));
      if (low < base[count]) columns.push(column('ray', (gain) => -slope(gain)));
    }
  }
  return columns;
}

/**
 * How often each operator must be used for the counts to add up, whatever their order: a linear program, known as the
 * state equation. Its size does not depend on the amounts. Every plan meets its rows, so its cost never overestimates.
 */
export class Flows {
  readonly columns: Column[];
  readonly rows: Row[] = [];
  /** The row of each literal about a test. */
  readonly tests = new Map<Literal, number>();
  readonly simplex: Simplex;
  /** For `simplex`: where each row starts, and what each column costs. */
  readonly starts: Float64Array;
  readonly costs: Float64Array;
  private readonly task: CountedTask;

  constructor(task: CountedTask) {
    this.task = task;
    const { counts, operators, goal, derived } = task;
    const sums = testedSums(counts);
    const changers = [...operators.keys()].filter((index) => operators[index].sets);
    const guards = changers.map((index) => operators[index].needs.map((need) => sums.get(need)).filter((sum) => !!sum));
    const bounds = boundsOf(counts);
    const ranges = reachableRanges(
      counts,
      changers.map((index) => operators[index]),
      guards,
    );
    this.columns = flatMap(changers.entries(), ([place, index]) =>
      columnsOf(task, index, ranges, guards[place], bounds),
    );
    this.costs = Float64Array.from(this.columns, ({ operator, form }) =>
      form === 'ray' ? 0 : operators[operator].cost,
    );

    ranges.forEach(([low, high], count) => {
      if (low > -Infinity) this.addRow('bound', addSums(countSum(count), constantSum(low), -1));
      if (high < Infinity) this.addRow('bound', addSums(constantSum(high), countSum(count), -1));
    });
    const asked = [
      ...goal,
      ...flatMap(operators, ({ needs }) => needs),
      ...flatMap(derived, ({ cases }) => cases.flat()),
    ];
    for (const literal of new Set(asked.filter((one) => sums.has(one)))) {
      this.tests.set(literal, this.rows.length);
      this.addRow('test', sums.get(literal) as Sum, literal);
    }
    this.addFacts(
      changers.map((index) => operators[index]),
      sums,
    );
    this.starts = new Float64Array(this.rows.length);
    this.simplex = new Simplex(
      this.rows.map(({ factors }) => factors),
      this.columns.length,
    );
  }

  /** Sets `starts` to what every plan from a state must meet. */
  begin(state: Int32Array, amounts: ArrayLike<number>): void {
    const { rows, starts } = this;
    for (let index = 0; index < rows.length; index++) {
      const { form, literal } = rows[index];
      if (form === 'spent') starts[index] = Number(isTrue(state, literal));
      else if (form === 'aim') starts[index] = isTrue(state, literal) ? Infinity : -1;
      else if (form === 'bound' || this.task.goal.includes(literal)) this.ask(index, amounts);
      else starts[index] = Infinity;
    }
  }

  /** Has a row met, with its sum taken to be `more` than it is. `margin` is what to ask beyond 0 where 0 will not do. */
  ask(index: number, amounts: ArrayLike<number>, more = 0, margin = 0): void {
    const { form, sum, literal, step } = this.rows[index];
    const isStrict = form === 'test' && literal % 2 === 1;
    const value = totalOf(sum, amounts) + more;
    if (step === 0) this.starts[index] = value - (isStrict ? margin : 0);
    else this.starts[index] = step * (isStrict ? Math.ceil(value / step) - 1 : Math.floor(value / step + 1e-9));
  }

  /** The least cost by `starts`, or Infinity. */
  solve(): number {
    return this.simplex.solve(this.starts, this.costs) ? this.simplex.cost : Infinity;
  }

  /** What a column adds to a sum, at the most. */
  static factorOf({ gains, floored, capped }: Column, { terms }: Sum): number {
    let total = 0;
    for (const [count, factor] of terms) {
      const gain = factor * (gains.get(count) ?? 0);
      if (gain > 0 || !(factor > 0 ? floored : capped).includes(count)) total += gain;
    }
    return total;
  }

  private addRow(form: Row['form'], sum: Sum, literal = 0): void {
    const factors = Float64Array.from(this.columns, (column) => Flows.factorOf(column, sum));
    if (form === 'bound' && !factors.some((factor) => factor < 0)) return;
    const isWhole = factors.every(
      (one, index) => one === 0 || (Number.isSafeInteger(one) && this.columns[index].form === 'fixed'),
    );
    this.rows.push({ form, sum, literal, factors, step: isWhole ? factors.reduce(commonDivisor, 0) : 0 });
  }

  /** A fact is spent no more often than it is made, and a fact of the goal needs one of its makers. */
  private addFacts(changers: Operator[], tested: ReadonlyMap<Literal, Sum>): void {
    const { operators, goal, derived } = this.task;
    const add = (form: Row['form'], fact: number, spenders: Operator[]): void => {
      const makers = operators.filter(({ effects }) => effects.some(({ adds }) => adds.includes(fact)));
      if (!makers.every(({ sets }) => sets)) return;
      const factors = Float64Array.from(this.columns, ({ operator, form: own }) =>
        own === 'ray'
          ? 0
          : Number(makers.includes(operators[operator])) - Number(spenders.includes(operators[operator])),
      );
      this.rows.push({ form, sum: constantSum(0), literal: holding(fact), factors, step: 0 });
    };
    const spenders = new Map<number, Operator[]>();
    for (const operator of changers)
      for (const fact of flatMap(operator.effects, ({ when, deletes }) => (when.length === 0 ? deletes : [])))
        if (operator.needs.includes(holding(fact))) spenders.set(fact, [...(spenders.get(fact) ?? []), operator]);
    for (const [fact, some] of spenders) add('spent', fact, some);
    for (const literal of goal)
      if (literal % 2 === 0 && !tested.has(literal) && !derived.some(({ fact }) => holding(fact) === literal))
        add('aim', literal / 2, []);
  }
}

const known = sideTable<CountedTask, Flows>();

/** Nothing in it lasts from one use to the next, so all who work on a task share it. */
export function flowsOf(task: CountedTask): Flows {
  let flows = known.get(task);
  if (!flows) known.set(task, (flows = new Flows(task)));
  return flows;
}
