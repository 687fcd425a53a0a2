import type { Status } from '../../decide/tree.ts';
import type { PlatformStep } from '../../nav/platform/scene.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { FunctionWord } from '../../rules/terms.ts';
import type { Actor, Character } from './character.ts';
import type { WordAnswer } from './runtime.ts';
import { expression, type Word, word } from './word.ts';

/** `value` is what the expression after the word gives on this tick, if one is written. */
export type GameTick = (actor: Actor, value: unknown) => Status;

/** A game's own conditions and actions, by the names that its brain files use. */
export interface GameWords {
  conditions?: Record<string, (actor: Actor, ...values: unknown[]) => boolean>;
  actions?: Record<string, GameTick | { start?(actor: Actor): void; tick: GameTick; halt?(actor: Actor): void }>;
  /** Step functions, for a kind's `physics` to name. */
  physics?: Record<string, PlatformStep>;
}

function answered<Value extends WordAnswer[0]>(character: Character, value: Value): Value {
  character.runtime.onAnswer?.([value, [...character.stream]]);
  return value;
}

const ASYNC = 'is async. A word must answer at once: start the work, keep it in a variable, and answer from that';

/** A function that is not declared async may give a promise all the same. */
function atOnce<Value>(name: string, value: Value): Value {
  if (typeof (value as Partial<Promise<unknown>> | null)?.then === 'function')
    throw new TypeError(`"${name}" ${ASYNC}.`);
  return value;
}

export function checkGameWords({ conditions = {}, actions = {} }: GameWords, at: Cursor): void {
  const ticks = Object.entries(actions).map(
    ([name, action]) => [name, typeof action === 'function' ? action : action?.tick] as const,
  );
  for (const [name, call] of [...Object.entries(conditions), ...ticks])
    if (call?.constructor.name === 'AsyncFunction') at.report(`the game's word "${name}" ${ASYNC}.`);
}

const MOST_ARGUMENTS = 4;

export function gameFunctions({ conditions = {} }: GameWords): [string, FunctionWord<Character>][] {
  const takes = new Array<'any'>(MOST_ARGUMENTS).fill('any');
  return Object.entries(conditions).map(([name, call]) => [
    name,
    {
      takes,
      optional: MOST_ARGUMENTS,
      gives: 'boolean',
      varies: true,
      call: (character, ...values) => answered(character, Boolean(atOnce(name, call(character, ...values)))),
    },
  ]);
}

export function gameActions({ actions = {} }: GameWords): [string, Word][] {
  return Object.entries(actions).map(([name, action]) => [
    name,
    word("The game's own action.", { value: expression<unknown>('any', () => undefined) }, ({ value }) =>
      typeof action === 'function'
        ? (character) => answered(character, atOnce(name, action(character, value(character))))
        : {
            start: (character) => action.start?.(character),
            tick: (character) => answered(character, atOnce(name, action.tick(character, value(character)))),
            halt: (character) => action.halt?.(character),
          },
    ),
  ]);
}
