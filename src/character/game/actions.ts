import type { Status } from '../../decide/tree.ts';
import { sayValue } from '../../decide/why/sentence.ts';
import type { Character } from '../tasks/character.ts';
import { type Ask, expression, type Word, type WordAction } from '../tasks/word.ts';
import { atOnce, GameActor } from './actor.ts';
import type { Code, Hook, OwnWord } from './declarations.ts';
import { systemOf } from './lookup.ts';
import { actionParameter } from './parameters.ts';
import { noteUse } from './remarks.ts';

export type Given = Record<string, Ask<unknown>>;

/** How a game's action is written in a brain, whether code or a stand-in does it. */
export function signatureOfAction({ declaration, parameters }: OwnWord): Pick<Word, 'summary' | 'parameters'> {
  return {
    summary: declaration.summary ?? "The game's own action.",
    parameters: parameters
      ? Object.fromEntries(parameters.map((one) => [one.name, actionParameter(one)]))
      : { value: expression<unknown>('any', () => undefined) },
  };
}

/** Whether it has all the places and things that it must be given. If not, `why` says which it lacks. */
export function hasArguments({ name: word, parameters }: OwnWord, given: Given): (character: Character) => boolean {
  const needed = (parameters ?? []).filter(({ type, required }) => required && (type === 'place' || type === 'thing'));
  return (character) => {
    const lacking = needed.find(({ name }) => given[name](character) === null);
    if (lacking) character.fail(`${word} has nothing for its "${lacking.name}"`);
    return !lacking;
  };
}

export function actionWord(word: OwnWord, code: Code): Word {
  return {
    ...signatureOfAction(word),
    sleeps: word.sleeps,
    isWork: true,
    commits: 'maybe',
    isGames: true,
    create: (given: Given, key) => hooksOf(word, code, given, key),
  };
}

function hooksOf(word: OwnWord, code: Code, given: Given, user: string): WordAction {
  const { name, parameters } = word;
  const available = hasArguments(word, given);
  const argumentsOf: Ask<unknown> = parameters
    ? (character) => Object.fromEntries(parameters.map((one) => [one.name, given[one.name](character)]))
    : given.value;
  const call = (character: Character, suffix: string, hook: Hook | undefined, ...values: unknown[]): unknown => {
    const actor = GameActor.of(character);
    const about = { name: name + suffix, user, blank: 'failure' };
    return hook && GameActor.consult(actor, about, [], () => hook(actor, ...values));
  };
  const answer: Hook = (...values) => atOnce(name, code.answer(...values));
  const quietly = (hook: Hook | undefined): Hook | undefined => hook && ((...values) => void hook(...values));
  const [start, halt] = [quietly(code.start), quietly(code.halt)];
  const tick = (character: Character): Status => {
    let status: Status = 'failure';
    try {
      const value = argumentsOf(character);
      if (parameters?.some((one) => one.required && isNothing(value, one.name)) && !available(character)) return status;
      status = call(character, '', answer, value) as Status;
      if (status === 'failure' && character.journal?.hasCause === false) character.decline(sayFailure(word, value));
      noteUse(word, GameActor.of(character), [value]);
      return status;
    } finally {
      if (status !== 'running') systemOf(character).release(character, user);
    }
  };
  if (code.isPlain) return tick;
  return {
    ...(parameters && { available }),
    // An action with no `params` may not expect its value to be worked out twice, as that can draw on its luck.
    start: (character) => void call(character, '.start', start, ...(parameters ? [argumentsOf(character)] : [])),
    tick,
    halt(character) {
      call(character, '.halt', halt);
      systemOf(character).release(character, user);
    },
  };
}

/** For code that did not call `fail`: all that is known is what it was given. */
function sayFailure({ name, parameters }: OwnWord, value: unknown): string {
  const given = parameters ? Object.entries(value as object) : value === undefined ? [] : [['value', value]];
  const values = given.map(([key, one]) => `${key} is ${sayValue(one)}`).join(', ');
  return `the game's code for ${name} returned 'failure'${values && ` (${values})`}, and did not call fail to say why`;
}

function isNothing(values: unknown, name: string): boolean {
  return (values as Record<string, unknown>)[name] === null;
}
