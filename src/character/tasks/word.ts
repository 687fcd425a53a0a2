import type { Point } from '../../core/geometry.ts';
import type { BrainScope } from '../../decide/file/scope.ts';
import { compileSeconds } from '../../decide/file/values.ts';
import type { ActionHooks, Status, TreeNode } from '../../decide/tree.ts';
import type { Goal } from '../../plan/goals/scene.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { checkName } from '../../rules/lists.ts';
import type { Evaluate, FunctionWord, Type, Vocabulary } from '../../rules/terms.ts';
import type { Situation, Thing } from '../../rules/thing.ts';
import type { Character } from './character.ts';
import { paceOf } from './moving.ts';

/** What compiling a word's arguments needs. */
export interface Scope {
  vocabulary: Vocabulary<Character>;
  kinds: readonly string[];
  /** Those that the kind can do. */
  actions: readonly string[];
  tasks: readonly string[];
  lines: readonly string[];
  /** For expressions that are about the game alone, and not about the brain. */
  situations: Vocabulary<Situation>;
  /** For a word that stands for more of the scenario than its own arguments. */
  origin?: {
    definition: object;
    at: Cursor;
    /** The kind whose brain this is. */
    kind: string;
    isA(kind: string, sort: string): boolean;
    /** Has the kind ready for a built-in word, as if its brain named it. */
    needs(word: string): void;
  };
  /** Told of each goal, so that `check` can try it. */
  onGoal(goal: Goal, at: Cursor): void;
}

export interface Parameter<Compiled> {
  required: boolean;
  /** For editors: its type, and its choices if it has any. */
  type?: string;
  values?: readonly string[];
  /** `written` is undefined when the argument was left out. */
  compile(written: unknown, scope: Scope, at: Cursor): Compiled;
}

export type Ask<Result> = Evaluate<Character, Result>;

type WordTick = (character: Character, dt: number) => Status;

export interface WordHooks extends Pick<ActionHooks<Character>, 'returns'> {
  /** @internal */
  isTrying?(character: Character): boolean;
  available?(character: Character): boolean;
  start?(character: Character): void;
  tick: WordTick;
  halt?(character: Character): void;
}

export type WordAction = WordTick | WordHooks;

/** Something that a brain file can tell a character to do. Its first parameter may be given without its name. */
export interface Word<Name extends PropertyKey = string> {
  summary: string;
  parameters: Record<Name, Parameter<unknown>>;
  /**
   * Whether a brain may sleep while the word runs. Such a word reads only its arguments, its notes and its move's
   * status, waits with `waitsFor`, and calls `stayAwake` when it changes a note.
   */
  sleeps?: boolean;
  /** Whether one who stands at it is left alone, rather than asked to step aside. Unless given: when it cannot sleep. */
  isWork?: boolean;
  /** Whether it should not be cut short when its character's turn to attack is over; `maybe` if it may never end. */
  commits?: boolean | 'maybe';
  /** Reports what is wrong with its arguments, as they are written, taken together. */
  check?(written: Record<string, unknown>, at: Cursor): void;
  /** `key` is where in the character's notes this use of the word may keep plain data. */
  create(given: never, key: string): WordAction;
  /** In place of `create`, for a word that stands for a piece of a brain. */
  expand?(given: never, scope: BrainScope<Character>, key: string, use: WordPlace): TreeNode<Character>;
  /** Whether editors leave it out. @internal */
  isHidden?: boolean;
  /** Whether it is a game's own, whose `start` always follows the `halt` of what it interrupts. @internal */
  isGames?: boolean;
}

/** A key that stands beside `do`, and runs that node under some terms. It takes arguments as a word does. */
export interface Wrapper extends Pick<Word, 'summary' | 'parameters'> {
  wrap(given: never, child: TreeNode<Character>, key: string): TreeNode<Character>;
}

/** `label` is what the character is then said to be doing, and `title` is the node's name. */
export interface WordPlace {
  label: string;
  title: string;
  at: Cursor;
}

type Given<Parameters> = {
  [Name in keyof Parameters]: Parameters[Name] extends Parameter<infer Compiled> ? Compiled : never;
};

/** Declares a plugin's task: a summary for editors, its parameters, and a function that makes its action. */
export function word<Parameters extends Word['parameters']>(
  summary: string,
  parameters: Parameters,
  create: (given: Given<Parameters>, key: string) => WordAction,
  check?: Word['check'],
): Word<keyof Parameters> {
  return { summary, parameters, create, check };
}

/**
 * Marks a word as one that lets its brain sleep. The plugin must call `character.wake()` when its result may change.
 */
export function sleeping<Own extends Word<PropertyKey>>(own: Own): Own {
  return { ...own, sleeps: true };
}

/** A function for the expressions of brains. */
export interface Condition extends FunctionWord<Character> {
  /** Whether a brain that asks may sleep: all that could change the answer touches the character's row. */
  sleeps?: boolean;
}

/** An expression of a type. With no fallback it must be given. */
export function expression<Result>(type: Type, fallback?: Ask<Result>): Parameter<Ask<Result>> {
  return {
    required: fallback === undefined,
    type,
    compile(written, { vocabulary, kinds }, at) {
      if (written === undefined && fallback) return fallback;
      const ask = compileExpression<Character, Result>(written, type, vocabulary, at);
      if (fallback || (type !== 'place' && type !== 'thing')) return ask;
      const lack = sayLack(String(written), kinds);
      return (character) => ask(character) ?? (character.decline(lack), null as Result);
    },
  };
}

/** Why an expression gave no thing or place. */
function sayLack(written: string, kinds: readonly string[]): string {
  if (written === 'enemy' || kinds.includes(written)) return `it knows of no ${written}`;
  return /^\w+$/.test(written) ? `it has no ${written}` : `${written} gives nothing`;
}

/** A required parameter: an expression that gives a place. */
export const place = expression<Point | null>('place');
/** A required parameter: an expression that gives a thing. */
export const thing = expression<Thing | null>('thing');

/** An optional parameter: an expression that gives a number. */
export function number(fallback: number): Parameter<Ask<number>> {
  return expression('number', () => fallback);
}

/** A number that is refused at load if it is written as one out of its range. */
export function measure(fallback: number, range: 'from 0' | 'above 0'): Parameter<Ask<number>> {
  const plain = number(fallback);
  return {
    ...plain,
    compile(written, scope, at) {
      if (typeof written === 'number' && !(range === 'from 0' ? written >= 0 : written > 0))
        at.report(`this must be a number ${range}${range === 'from 0' ? ' up' : ''}, not ${written}.`);
      return plain.compile(written, scope, at);
    },
  };
}

/** In cells a second. The kind's own caps it, and `why` says when it does. */
export const speed: Parameter<Ask<number>> = {
  required: false,
  type: 'number',
  compile(written, { vocabulary }, at) {
    if (written === undefined) return (character) => paceOf(character);
    const ask = compileExpression<Character, number>(written, 'number', vocabulary, at);
    return (character) => noteSpeed(character, ask(character));
  },
};

/** Gives the speed back, and tells `why` if the kind's own caps it. */
export function noteSpeed(character: Character, asked: number): number {
  const top = paceOf(character);
  if (asked > top) character.state.trouble ??= `held to its kind's speed of ${top}`;
  return asked;
}

/** A time such as `2s`, or an expression that gives seconds. */
export function seconds(fallback?: number): Parameter<Ask<number>> {
  return {
    required: fallback === undefined,
    type: 'time',
    compile(written = fallback, { vocabulary }, at) {
      const time = compileSeconds(written, vocabulary, at);
      return typeof time === 'number' ? () => time : time;
    },
  };
}

/** A distance or a count from an expression, which may have given anything. */
export function amount(value: number, most = 1000): number {
  return value > 0 ? Math.min(value, most) : 0;
}

/** The name of an action from the rules that the kind can do, if one is given. */
export const ownAction: Parameter<string | null> = {
  required: false,
  compile(written, { actions }, at) {
    if (written === undefined) return null;
    return checkName(String(written), actions, 'an action that this kind can do', at) ? String(written) : null;
  },
};

/** A required parameter that names a kind. */
export const kindName: Parameter<string> = {
  required: true,
  type: 'kind',
  compile(written, { vocabulary, kinds }, at) {
    // Naming a kind is what makes a character keep track of it.
    if (checkName(String(written), kinds, 'a kind', at)) vocabulary.name(String(written));
    return String(written);
  },
};

/** A word's own plain data in a character's notes, made when first asked for. */
export function noteOf<Note>(character: Character, key: string, blank: () => Note): Note {
  const { notes } = character;
  if (!notes[key]) character.stayAwake();
  return (notes[key] ??= blank()) as Note;
}

/** A hook that clears a word's note, for its `start` or `halt`. */
export function forgetNote(key: string): (character: Character) => void {
  return (character) => {
    if (key in character.notes) character.stayAwake();
    Reflect.deleteProperty(character.notes, key);
  };
}
