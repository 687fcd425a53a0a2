export { readPddl } from './pddl/read.ts';
export {
  continuePlanning,
  plan,
  type Plan,
  type PlanMode,
  type Planning,
  type PlanOptions,
  startPlanning,
} from './plan.ts';
export type { Task } from './task.ts';
export { createTask, type TaskOptions } from './goals/create-task.ts';
export { explainPlan } from './goals/explain.ts';
export type { GoalTask } from './goals/goal-task.ts';
export type { Site, Step } from './goals/scene.ts';
