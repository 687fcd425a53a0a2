import { totalOf } from '../counts/sum.ts';
import { amountsAlong, countedSteps } from '../counts/outlook.ts';
import { type CountedTask, isCounted } from '../counts/ranges.ts';
import type { Plan } from '../plan.ts';
import { holding } from '../task.ts';
import { THERE } from './deeds.ts';
import type { GoalOperator, GoalTask, Stated } from './goal-task.ts';

export const OVER_BUDGET = 'no plan was found within the budget';

function furthered(chain: string[], { phrase }: GoalOperator, { text }: Stated): string[] {
  const link = `to ${phrase}, ${text}`;
  return chain.includes(link) ? chain.slice(0, chain.indexOf(link) + 1) : [...chain, link];
}

/** Going back through a plan: the tests of counts that its later steps and its goal rely on. */
class CountUses {
  private readonly task: GoalTask & CountedTask;
  private readonly operators: readonly number[];
  private readonly amounts: number[][];
  /** For each test, and whether it passes: the least that it has to spare, and the shortest reasons for it. */
  private readonly uses = new Map<number, { test: number; sign: number; spare: number; chain: string[] }>();

  constructor(task: GoalTask & CountedTask, operators: readonly number[]) {
    this.task = task;
    this.operators = operators;
    this.amounts = amountsAlong(task, operators);
    task.counts.tests.forEach(({ fact }, test) => {
      if (task.aim.tests?.includes(test) || task.goal.some((literal) => literal >> 1 === fact))
        this.note(test, operators.length, [`the goal is ${task.aim.text}`]);
    });
  }

  add(index: number, chain: string[]): void {
    const operator = this.task.operators[this.operators[index]];
    for (const reason of operator.reasons)
      for (const test of reason.tests ?? []) this.note(test, index, furthered(chain, operator, reason));
  }

  /** The shortest reasons for a test that would fail without a step. */
  servedBy(index: number): string[] | undefined {
    let best: string[] | undefined;
    for (const { test, sign, spare, chain } of this.uses.values()) {
      const { sum } = this.task.counts.tests[test];
      const gain = sign * (totalOf(sum, this.amounts[index + 1]) - totalOf(sum, this.amounts[index]));
      if ((sign > 0 ? gain > spare : gain >= spare) && (!best || chain.length < best.length)) best = chain;
    }
    return best;
  }

  private note(test: number, index: number, chain: string[]): void {
    const total = totalOf(this.task.counts.tests[test].sum, this.amounts[index]);
    const sign = total >= 0 ? 1 : -1;
    const known = this.uses.get(sign * (test + 1));
    const spare = Math.min(sign * total, known?.spare ?? Infinity);
    this.uses.set(sign * (test + 1), {
      test,
      sign,
      spare,
      chain: known && known.chain.length < chain.length ? known.chain : chain,
    });
  }
}

/** For each step of a plan, the reasons that lead to it from the goal. */
export function reasonsOf(task: GoalTask, plan: Plan): string[][] {
  const { operators, aim } = task;
  const uses = isCounted(task) ? new CountUses(task, plan.operators) : undefined;
  const steps = plan.operators.map((index) => operators[index]);
  const chains: string[][] = [];
  for (let index = steps.length - 1; index >= 0; index--) {
    const { changes, step } = steps[index];
    chains[index] = [`the goal is ${aim.text}`];
    const counted = uses?.servedBy(index);
    if (counted) chains[index] = counted;
    for (let later = index + 1; later < steps.length && !counted; later++) {
      const served = steps[later].reasons.filter(({ reads }) => reads.some((variable) => changes.includes(variable)));
      const reason = served.find(({ text }) => (text === THERE) === (step.action === null));
      if (!reason) continue;
      const goesWithoutSaying = reason.text === THERE;
      chains[index] = goesWithoutSaying ? chains[later] : furthered(chains[later], steps[later], reason);
      break;
    }
    uses?.add(index, chains[index]);
  }
  return chains;
}

/** Whether it is plain from the start that there is no plan, though a count has no bound. */
export function isHopeless(task: GoalTask): boolean {
  if (!isCounted(task) || task.horizon !== undefined) return false;
  const isNever = task.derived.some(({ fact, cases }) => cases.length === 0 && task.goal.includes(holding(fact)));
  return isNever || countedSteps(task) === Infinity;
}

/** A plan told backwards from its goal; or, with no plan, the condition that is missing. */
export function explainPlan(task: GoalTask, plan: Plan): string {
  if (plan.status === 'impossible' || (plan.status === 'budget' && task.horizon === 0)) return task.whyNot;
  if (plan.status === 'budget' && isHopeless(task)) return task.whyNot;
  if (plan.status === 'budget') return OVER_BUDGET;
  return [...new Set(reasonsOf(task, plan).reverse().flat())].join('; ') || `${task.aim.text} holds already`;
}
