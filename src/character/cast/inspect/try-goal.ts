import { walkTrial } from '../../../plan/goals/walk-trial.ts';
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

/** Plans with the whole truth, and changes nothing. A scenario with actions must give its `trial`. */
export function tryGoal(character: Character, goal: string, trial = walkTrial): TrialPlan {
  const { world } = character.runtime;
  const at = new Cursor(sourceFromData({ goal })).at('goal');
  const vocabulary = situationVocabulary(world.scenario.rules.declared, ['self']);
  const holds = compileExpression<Situation, boolean>(goal, 'boolean', vocabulary, at);
  at.throwProblems();
  const things = [...world.things.values()].filter((thing) => thing !== character.self);
  const scene = { ...sceneOf(character, things, world.space.graph), isTruth: true };
  const tried = trial(scene, { text: goal, holds });
  return { ...tried, steps: tried.steps.map((step) => phraseOf(character.runtime, step, null)) };
}
