import { clone } from '../../core/plain-data.ts';
import { explainPlan } from '../../plan/goals/explain.ts';
import { goalTask } from '../../plan/goals/goal-task.ts';
import type { Step } from '../../plan/goals/scene.ts';
import { plan } from '../../plan/plan.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import type { Situation, Thing, Value } from '../../rules/thing.ts';
import { situationVocabulary } from '../../rules/vocabulary.ts';
import { plannersOf } from '../plugins/planning/lookup.ts';
import type { Planners } from '../plugins/planning/planners.ts';
import { sceneOf } from '../plugins/planning/scenes.ts';
import type { Character, Runtime } from '../tasks/character.ts';
import { phraseOf } from './menu.ts';
import { asGiven } from './numeric-ids.ts';

export interface Intentions {
  /** The steps that are left, in words. */
  plan: string[];
  /** It sees to a motive by `start`, until `stop`, so that `level` never gets to `limit`. */
  motives: { name: string; attribute: string; level: number; stop: number; start: number; limit: number }[];
}

export interface TrialPlan {
  status: 'found' | 'impossible' | 'budget';
  cost: number | null;
  steps: string[];
  /** The plan told backwards from the goal, or what is missing. */
  why: string;
}

const TRIAL_BUDGET = 20_000;

function inWords({ runtime }: Character, steps: readonly Step[]): string[] {
  return steps.map((step) => phraseOf(runtime, step, null));
}

export function intentionsOf(character: Character): Intentions {
  const { self } = character;
  const reservations: Planners | undefined = plannersOf(character);
  const motives = (reservations?.agenda.motives.get(self.kind) ?? []).map(
    ({ name, attribute, sign, stop, start, limit }) => {
      const level = Number(self.attributes[attribute] ?? 0);
      return { name, attribute, level, stop: sign * stop, start: sign * start, limit: sign * limit };
    },
  );
  return { plan: inWords(character, reservations?.stepsOf(self.id) ?? []), motives };
}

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
  const steps = inWords(
    character,
    found.operators.map((index) => task.operators[index].step),
  );
  return { status: found.status, cost: found.cost, steps, why: explainPlan(task, found) };
}

/** An expression's value in the true world. Throws an `InputError` for a faulty one. */
export function evaluateIn(runtime: Runtime, expression: string, self: Thing | null): Value {
  const { world } = runtime;
  const at = new Cursor(sourceFromData({ expression })).at('expression');
  const vocabulary = situationVocabulary(world.scenario.rules.declared, self ? ['self'] : []);
  const evaluate = compileExpression<Situation, Value | Thing>(expression, 'any', vocabulary, at);
  at.throwProblems();
  const value = evaluate({ view: world, self, target: null, tool: null });
  return typeof value === 'object' && value !== null && 'id' in value ? asGiven(runtime, value.id) : clone(value);
}
