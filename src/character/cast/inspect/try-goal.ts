import { explainPlan } from '../../../plan/goals/explain.ts';
import { goalTask } from '../../../plan/goals/goal-task.ts';
import { plan } from '../../../plan/plan.ts';
import { Cursor, sourceFromData } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import type { Situation } from '../../../rules/thing.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { sceneOf } from '../../plugins/planning/scenes.ts';
import type { Character } from '../../tasks/character.ts';
import { phraseOf } from '../host/menu.ts';

export interface TrialPlan {
  status: 'found' | 'impossible' | 'budget';
  cost: number | null;
  steps: string[];
  /** The plan told backwards from the goal, or what is missing. */
  why: string;
}

const TRIAL_BUDGET = 20_000;

/** Plans with the whole truth, and changes nothing. */
export function tryGoal(character: Character, goal: string): TrialPlan {
  const { world } = character.runtime;
  const at = new Cursor(sourceFromData({ goal })).at('goal');
  const vocabulary = situationVocabulary(world.scenario.rules.declared, ['self']);
  const holds = compileExpression<Situation, boolean>(goal, 'boolean', vocabulary, at);
  at.throwProblems();
  const things = [...world.things.values()].filter((thing) => thing !== character.self);
  const task = goalTask({ ...sceneOf(character, things, world.space.graph), isTruth: true }, { text: goal, holds });
  const found = plan(task, { budget: TRIAL_BUDGET });
  const steps = found.operators.map((index) => phraseOf(character.runtime, task.operators[index].step, null));
  return { status: found.status, cost: found.cost, steps, why: explainPlan(task, found) };
}
