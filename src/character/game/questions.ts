import { type FunctionWord, missing, TYPE_WORDS } from '../../rules/terms.ts';
import type { Situation, Thing } from '../../rules/thing.ts';
import { describe } from '../../rules/wording.ts';
import { Character } from '../tasks/character.ts';
import type { ValueType } from '../tasks/game-words.ts';
import { asPlace, atOnce, describePlace, GameActor } from './actor.ts';
import type { Code, OwnWord } from './declarations.ts';
import { termType } from './parameters.ts';
import { noteUse } from './remarks.ts';

/** What a condition with no `params` takes. */
const ANY_ARGUMENTS = new Array<'any'>(4).fill('any');

export type Answer = (situation: Situation, values: readonly unknown[]) => unknown;

export function typeOfQuestion({ declaration }: OwnWord): ValueType {
  return declaration.type ?? 'boolean';
}

/** A game's condition or value, as a function for expressions. `onKind` is told of each kind that it is given. */
export function questionWord(
  word: OwnWord,
  answer: Answer,
  kinds: readonly string[],
  onKind?: (kind: string) => void,
): FunctionWord<Situation> {
  const { parameters } = word;
  const gives = typeOfQuestion(word);
  const common = { gives, varies: true };
  if (!parameters)
    return { ...common, takes: ANY_ARGUMENTS, optional: ANY_ARGUMENTS.length, call: (at, ...all) => answer(at, all) };
  return {
    ...common,
    takes: parameters.map(({ type, values }) =>
      values
        ? { what: 'one of its values', names: values }
        : type === 'kind'
          ? { what: 'a kind', names: kinds, onUse: onKind }
          : termType(type),
    ),
    optional: parameters.filter(({ required }) => !required).length,
    call(situation, ...values: unknown[]) {
      for (let index = 0; index < parameters.length; index++) {
        const { required, type, default: fallback } = parameters[index];
        // As with the built-in functions, a question about nothing has no answer.
        if (values[index] === null && required && type !== 'any') return missing(gives);
        if (index >= values.length && fallback !== undefined) values[index] = fallback;
      }
      return answer(situation, values);
    },
  };
}

/** Asks the game's code. */
export function codeAnswer(word: OwnWord, code: Code): Answer {
  const type = typeOfQuestion(word);
  const about = { name: word.name, user: null, blank: missing(type) };
  const check: (value: unknown, actor: GameActor) => unknown = word.section === 'conditions' ? Boolean : checker(word);
  const ask = (actor: GameActor, values: readonly unknown[]): unknown =>
    check(atOnce(word.name, code.answer(actor, ...values)), actor);
  return (situation, values) => {
    const actor = GameActor.of(situation);
    const { tape, world } = GameActor.runtimeOf(actor);
    const value = tape ? GameActor.consult(actor, about, values, () => ask(actor, values)) : ask(actor, values);
    if (!(situation instanceof Character)) world.table.isRestless = true;
    noteUse(word, actor, values);
    return value;
  };
}

/** Gives a value as expressions have it, and throws for one of the wrong type. */
function checker(word: OwnWord): (value: unknown, actor: GameActor) => unknown {
  const type = typeOfQuestion(word);
  const convert = CONVERTERS[type];
  return (value, actor) => {
    // A search that finds no thing or place gives undefined. For a number, that is a missing `return`.
    const isNone = value === null || (value === undefined && (type === 'thing' || type === 'place'));
    const converted = isNone ? missing(type) : convert(value, actor);
    if (converted !== undefined) return converted;
    const given = value === undefined ? 'undefined' : type === 'place' ? describePlace(value) : describe(value);
    throw new TypeError(`"${word.name}" must give ${TYPE_WORDS[type]}, or null, but gave ${given}.`);
  };
}

const ofType = (wanted: string) => (value: unknown) => (typeof value === wanted ? value : undefined);

const CONVERTERS: Record<ValueType, (value: unknown, actor: GameActor) => unknown> = {
  number: ofType('number'),
  boolean: ofType('boolean'),
  text: ofType('string'),
  place: (value, actor) => asPlace(value, actor.view, GameActor.runtimeOf(actor).world),
  /** What the character believes of a thing stays a belief. An id stands for the thing as it really is. */
  thing(value, actor) {
    const id: unknown = typeof value === 'object' ? (value as Partial<Thing>).id : value;
    if (typeof id !== 'string' && typeof id !== 'number') return undefined;
    const { world } = GameActor.runtimeOf(actor);
    const known = actor.view.thing(String(id));
    const isImagined = actor.view !== GameActor.characterOf(actor)?.view;
    if (known && (known === value || isImagined)) return known;
    world.table.isRestless = true;
    return world.thing(String(id));
  },
};
