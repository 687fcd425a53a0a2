import { plan } from '../plan.ts';
import { explainPlan } from './explain.ts';
import { goalTask } from './goal-task.ts';
import type { Goal, Scene, Trial } from './scene.ts';

const TRIAL_BUDGET = 20_000;

export function planTrial(scene: Scene, goal: Goal): Trial {
  const task = goalTask(scene, goal);
  const found = plan(task, { budget: TRIAL_BUDGET });
  const steps = found.operators.map((index) => task.operators[index].step);
  return { status: found.status, cost: found.cost, steps, why: explainPlan(task, found) };
}
