// What only a developer asks of a cast. It brings part of the planner and the cover tables, so a shipped game may go without.
export { castShapes } from './shapes.ts';
export { tryGoal } from './try-goal.ts';
