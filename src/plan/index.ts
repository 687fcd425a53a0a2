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
