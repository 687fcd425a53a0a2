// What the flows say of a whole task, before any search.
import { sideTable } from '../../core/side-table.ts';
import { addSums, constantSum, countSum, scaleSum, totalOf } from './sum.ts';
import { isTrue } from '../search/dynamics.ts';
import type { Literal, Task } from '../task.ts';
import { CountDynamics } from './count-dynamics.ts';
import { Flows, flowsOf } from './flows.ts';
import { boundsOf, type CountedTask, isCounted } from './ranges.ts';
import { Simplex } from './simplex.ts';

const known = sideTable<CountedTask, CountDynamics>();

export function dynamicsOf(task: CountedTask): CountDynamics {
  let dynamics = known.get(task);
  if (!dynamics) known.set(task, (dynamics = new CountDynamics(task)));
  return dynamics;
}

function flowsFrom(task: CountedTask, state = dynamicsOf(task).start): Flows {
  const flows = flowsOf(task);
  flows.begin(state, dynamicsOf(task).amountsOf(state));
  return flows;
}

function actionsBy(flows: Flows): number {
  if (flows.solve() === Infinity) return Infinity;
  const uses = new Float64Array(flows.columns.length);
  flows.simplex.readAmounts(uses);
  return uses.reduce((sum, times, index) => sum + (flows.columns[index].form === 'ray' ? 0 : times), 0);
}

/** All the states of a task with no more facts than this are searched sooner than its flows are built. */
const FEW_FACTS = 16;

/** Whether a task is small, and any one of the operators that change its counts is all that those need. */
export function isOneStepAway(task: CountedTask): boolean {
  const { facts, operators, goal, counts } = task;
  if (facts > FEW_FACTS || !operators.some(({ sets }) => sets)) return false;
  const dynamics = dynamicsOf(task);
  const next = dynamics.start.slice();
  const isTest = (literal: Literal): boolean => counts.tests.some(({ fact }) => fact === literal >> 1);
  return operators.every(({ sets, needs }, index) => {
    if (!sets) return true;
    dynamics.apply(dynamics.start, index, next);
    return (
      needs.every((need) => !isTest(need) || isTrue(dynamics.start, need)) && goal.every((one) => isTrue(next, one))
    );
  });
}

/** About how many steps of a plan will change a count. Infinity when the counts cannot add up. */
export function countedSteps(task: Task): number {
  if (!isCounted(task)) return 0;
  return isOneStepAway(task) ? 1 : actionsBy(flowsFrom(task));
}

function statesAlong(task: CountedTask, operators: readonly number[]): Int32Array[] {
  const dynamics = dynamicsOf(task);
  const states = [dynamics.start];
  operators.forEach((operator, index) =>
    dynamics.apply(states[index], operator, (states[index + 1] = states[index].slice())),
  );
  return states;
}

/** The counts before each of some operators, and after the last. */
export function amountsAlong(task: CountedTask, operators: readonly number[]): number[][] {
  return statesAlong(task, operators).map((state) => [...dynamicsOf(task).amountsOf(state)]);
}

/** Whether the counts can still add up after some operators. */
export function staysPossible(task: CountedTask, operators: readonly number[]): boolean {
  return flowsFrom(task, statesAlong(task, operators).at(-1)).solve() < Infinity;
}

/** Where the counts cannot add up: those that run out, and those that have no room. */
export function shortageOf(task: CountedTask): { lacking: number[]; full: number[] } | undefined {
  if (isOneStepAway(task)) return undefined;
  const flows = flowsFrom(task);
  if (flows.solve() < Infinity) return undefined;
  const ends = flows.simplex
    .conflict()
    .map((index) => flows.rows[index])
    .filter(({ form, factors }) => form === 'bound' && !factors.some((factor) => factor > 0))
    .map(({ sum }) => sum.terms[0]);
  const [lacking, full] = [1, -1].map((sign) => ends.filter((term) => term[1] === sign).map((term) => term[0]));
  return { lacking, full };
}

/** Leaves only the rows that every state meets, goal or not. */
function dropGoal({ rows, starts }: Flows): void {
  rows.forEach(({ form }, index) => (form === 'test' || form === 'aim') && (starts[index] = Infinity));
}

/** The task without those of its alternatives that ask for counts which can never be had. */
export function withoutVainCases(task: CountedTask): CountedTask {
  const flows = flowsOf(task);
  const { start } = dynamicsOf(task);
  const isVain = (literal: Literal): boolean => {
    const row = flows.tests.get(literal);
    if (row === undefined || isTrue(start, literal)) return false;
    dropGoal(flowsFrom(task));
    flows.ask(row, task.counts.amounts);
    return flows.solve() === Infinity;
  };
  const vain = [...new Set(task.derived.flatMap(({ cases }) => cases.flat()))].filter(isVain);
  const derived = task.derived.map(({ fact, cases }) => ({
    fact,
    cases: cases.filter((all) => !all.some((one) => vain.includes(one))),
  }));
  return { ...task, derived };
}

/** Whether some count can go up or down by so many of its smallest steps, as far as the flows tell. */
export function canCountTo(task: Task, steps: number): boolean {
  if (!isCounted(task)) return false;
  const flows = flowsFrom(task);
  dropGoal(flows);
  const { starts } = flows;
  return boundsOf(task.counts).some((bounds, count) =>
    [-1, 1].some((sign, side) => {
      const factors = Float64Array.from(flows.columns, (one) => Flows.factorOf(one, scaleSum(countSum(count), sign)));
      const distance = steps * factors.reduce((least, one) => (one > 0 ? Math.min(least, one) : least), Infinity);
      if (distance === Infinity || distance > Math.abs(bounds[side] - task.counts.amounts[count])) return false;
      const simplex = new Simplex([...flows.rows.map((row) => row.factors), factors], factors.length);
      return simplex.solve(Float64Array.from([...starts, -distance]), flows.costs);
    }),
  );
}

/**
 * The task with a nearer goal, which takes about so many counted steps or as few as will bring it closer. Undefined when
 * the goal is that near already, or asks for no amount that can be split.
 */
export function instalmentOf<Whole extends CountedTask>(task: Whole, most: number): Whole | undefined {
  const flows = flowsFrom(task);
  const { amounts, tests } = task.counts;
  const wanted = task.goal.flatMap((literal) => {
    const row = flows.tests.get(literal);
    const deficit = row === undefined ? 0 : -totalOf(flows.rows[row].sum, amounts);
    return row !== undefined && deficit > 0 ? [{ literal, row, deficit }] : [];
  });
  let [share, steps] = [1, actionsBy(flows)];
  const putOff = (deficit: number): number => Math.max(0, deficit - Math.ceil(share * deficit));
  while (steps > most && wanted.some(({ deficit }) => share * deficit > 1)) {
    share *= steps < Infinity ? Math.min(0.9, most / steps) : 0.5;
    for (const { row, deficit } of wanted) flows.ask(row, amounts, putOff(deficit));
    steps = actionsBy(flows);
  }
  const parts = wanted.filter(({ deficit }) => putOff(deficit) > 0);
  if (steps === Infinity || parts.length === 0) return undefined;
  const added = parts.map(({ literal, row, deficit }, index) => ({
    fact: task.facts + index,
    sum: scaleSum(addSums(flows.rows[row].sum, constantSum(putOff(deficit))), literal % 2 === 0 ? 1 : -1),
  }));
  const goal = task.goal.map((literal) => {
    const index = parts.findIndex((part) => part.literal === literal);
    return index < 0 ? literal : 2 * added[index].fact + (literal % 2);
  });
  return { ...task, facts: task.facts + added.length, goal, counts: { ...task.counts, tests: [...tests, ...added] } };
}
