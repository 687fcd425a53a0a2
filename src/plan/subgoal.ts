import { createDraft, type Draft } from './goals/draft.ts';
import { explainPlan, OVER_BUDGET } from './goals/explain.ts';
import { advance, draftTask, type GoalTask, planningOf } from './goals/goal-task.ts';
import type { Goal, MayGoOn, Scene, Step } from './goals/scene.ts';
import type { Planning } from './plan.ts';

/** States expanded between two looks at the budget, and in all. */
const STATES = { slice: 16, most: 5000 };

/** The work on one goal within a task, as plain data. */
export interface Subgoal {
  /** The goal, and the things that it was begun with. */
  subject?: string;
  draft?: Draft;
  planning?: Planning<GoalTask>;
  /** Its steps, or why there are none. */
  answer?: Step[] | string;
}

/** Works on a goal while `mayGoOn`, and gives the answer once there is one. */
export function solveGoal(scene: Scene, goal: Goal, work: Subgoal, mayGoOn: MayGoOn): Subgoal['answer'] {
  const subject = [goal.text, goal.target, ...scene.things.map(({ id }) => id)].join('\n');
  if (work.subject !== subject)
    Object.assign(work, { subject, draft: undefined, planning: undefined, answer: undefined });
  if (work.answer !== undefined) return work.answer;
  if (!work.planning) {
    const task = draftTask(scene, goal, (work.draft ??= createDraft()), mayGoOn);
    if (!task) return undefined;
    Object.assign(work, { draft: undefined, planning: planningOf(task) });
  }
  const planning = work.planning as Planning<GoalTask>;
  const { task } = planning;
  let result = advance(scene, planning, STATES.slice);
  while (!result && planning.work < STATES.most) {
    if (!mayGoOn()) return undefined;
    result = advance(scene, planning, STATES.slice);
  }
  work.planning = undefined;
  if (result?.status === 'found')
    return (work.answer = result.operators.map((operator) => task.operators[operator].step));
  return (work.answer = result ? explainPlan(task, result) : OVER_BUDGET);
}
