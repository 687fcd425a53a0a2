import type { Plan } from '../plan.ts';
import { THERE } from './deeds.ts';
import type { GoalTask } from './goal-task.ts';

export const OVER_BUDGET = 'no plan was found within the budget';

/** For each step of a plan, the reasons that lead to it from the goal. */
export function reasonsOf({ operators, aim }: GoalTask, plan: Plan): string[][] {
  const steps = plan.operators.map((index) => operators[index]);
  const chains: string[][] = [];
  for (let index = steps.length - 1; index >= 0; index--) {
    const { changes, step } = steps[index];
    chains[index] = [`the goal is ${aim.text}`];
    for (let later = index + 1; later < steps.length; later++) {
      const served = steps[later].reasons.filter(({ reads }) => reads.some((variable) => changes.includes(variable)));
      const reason = served.find(({ text }) => (text === THERE) === (step.action === null));
      if (!reason) continue;
      const goesWithoutSaying = reason.text === THERE;
      chains[index] = [...chains[later], ...(goesWithoutSaying ? [] : [`to ${steps[later].phrase}, ${reason.text}`])];
      break;
    }
  }
  return chains;
}

/** A plan told backwards from its goal; or, with no plan, the condition that is missing. */
export function explainPlan(task: GoalTask, plan: Plan): string {
  if (plan.status === 'impossible' || (plan.status === 'budget' && task.horizon === 0)) return task.whyNot;
  if (plan.status === 'budget') return OVER_BUDGET;
  return [...new Set(reasonsOf(task, plan).reverse().flat())].join('; ') || `${task.aim.text} holds already`;
}
