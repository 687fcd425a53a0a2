import type { Random } from '../../core/random.ts';
import type { Status } from '../../decide/tree.ts';
import type { PlatformStep } from '../../nav/platform/scene.ts';
import type { FunctionWord } from '../../rules/terms.ts';
import type { Actor, Character } from './character.ts';
import { expression, word, type Word } from './word.ts';

/** `value` is what the expression after the word gives on this tick, if one is written. */
export type GameTick = (actor: Actor, value: unknown) => Status;

/** A game's own conditions and actions, by the names that its brain files use. */
export interface GameWords {
  conditions?: Record<string, (actor: Actor, ...values: unknown[]) => boolean>;
  actions?: Record<string, GameTick | { start?(actor: Actor): void; tick: GameTick; halt?(actor: Actor): void }>;
  /** Step functions, for a kind's `physics` to name. */
  physics?: Record<string, PlatformStep>;
}

/** What one of a game's words gave, and the character's random stream after it. */
export type WordAnswer = [value: boolean | Status, random: Random];

function answered<Value extends WordAnswer[0]>({ stage, state }: Character, value: Value): Value {
  stage.onAnswer?.([value, [...state.random]]);
  return value;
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
      call: (character, ...values) => answered(character, Boolean(call(character, ...values))),
    },
  ]);
}

export function gameActions({ actions = {} }: GameWords): [string, Word][] {
  return Object.entries(actions).map(([name, action]) => [
    name,
    word("The game's own action.", { value: expression<unknown>('any', () => undefined) }, ({ value }) =>
      typeof action === 'function'
        ? (character) => answered(character, action(character, value(character)))
        : {
            start: (character) => action.start?.(character),
            tick: (character) => answered(character, action.tick(character, value(character))),
            halt: (character) => action.halt?.(character),
          },
    ),
  ]);
}
