import { clone } from '../../../core/plain-data.ts';
import { Cursor, sourceFromData } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import type { Situation, Thing, Value } from '../../../rules/thing.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { plannersOf } from '../../plugins/planning/lookup.ts';
import type { Planners } from '../../plugins/planning/planners.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { phraseOf } from '../host/menu.ts';
import { asGiven } from '../host/numeric-ids.ts';

export interface Intentions {
  /** The steps that are left, in words. */
  plan: string[];
  /** It sees to a motive by `start`, until `stop`, so that `level` never gets to `limit`. */
  motives: { name: string; attribute: string; level: number; stop: number; start: number; limit: number }[];
}

export function intentionsOf(character: Character): Intentions {
  const { self, runtime } = character;
  const planners: Planners | undefined = plannersOf(character);
  const motives = (planners?.agenda.motives.get(self.kind) ?? []).map(
    ({ name, attribute, sign, stop, start, limit }) => {
      const level = Number(self.attributes[attribute] ?? 0);
      return { name, attribute, level, stop: sign * stop, start: sign * start, limit: sign * limit };
    },
  );
  const steps = planners?.stepsOf(self.id) ?? [];
  return { plan: steps.map((step) => phraseOf(runtime, step, null)), motives };
}

type Compiled = (situation: Situation) => Value | Thing;

/** A game or a breakpoint may ask the same of every character on every tick. */
const compiled = new WeakMap<object, Map<string, Compiled>>();
const MOST_COMPILED = 200;

function compile({ declared }: Runtime['world']['rules'], expression: string, hasSelf: boolean): Compiled {
  const [known, key] = [compiled.get(declared) ?? new Map<string, Compiled>(), `${hasSelf} ${expression}`];
  let evaluate = known.get(key);
  if (evaluate) return evaluate;
  const at = new Cursor(sourceFromData({ expression })).at('expression');
  const vocabulary = situationVocabulary(declared, hasSelf ? ['self'] : []);
  evaluate = compileExpression<Situation, Value | Thing>(expression, 'any', vocabulary, at);
  at.throwProblems();
  if (known.size >= MOST_COMPILED) known.clear();
  compiled.set(declared, known.set(key, evaluate));
  return evaluate;
}

/** An expression's value in the true world. Throws an `InputError` for a faulty one. */
export function evaluateIn(runtime: Runtime, expression: string, self: Thing | null): Value {
  const { world } = runtime;
  const evaluate = compile(world.scenario.rules, expression, self !== null);
  const value = evaluate({ view: world, self, target: null, tool: null });
  return typeof value === 'object' && value !== null && 'id' in value ? asGiven(runtime, value.id) : clone(value);
}
