import type * as z from 'zod';
import type { Point } from '../../core/geometry.ts';
import { boardKey } from '../../decide/blackboard.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { describe } from '../../rules/shape.ts';
import { type Term, TYPE_WORDS } from '../../rules/terms.ts';
import type { Thing } from '../../rules/thing.ts';
import type { blackboardSchema } from '../scenario/schema.ts';
import type { Character } from './character.ts';
import { type Ask, type Parameter, type Word, word } from './word.ts';

const BLANKS = { number: 0, boolean: false, text: '', thing: null, place: null };

/** A thing is kept as its id. */
type Entry = number | boolean | string | Point | null;

export interface Blackboard {
  terms: Record<string, Term<Character>>;
  set: Word;
}

/** `taken` holds the names that expressions have already. */
export function compileBlackboard(
  definition: z.input<typeof blackboardSchema>,
  taken: readonly string[],
  at: Cursor,
): Blackboard {
  const terms: Blackboard['terms'] = {};
  const parameters: Record<string, Parameter<((character: Character) => () => void) | null>> = {};
  for (const [name, entry] of Object.entries(definition)) {
    const written = entry.default;
    const implied = typeof written === 'string' ? 'text' : typeof written === 'boolean' ? 'boolean' : 'number';
    const { type = implied, shared = false } = entry;
    if (taken.includes(name)) at.at(name).report(`"${name}" has a meaning in expressions already.`, 'key');
    if (written !== undefined && type !== implied)
      at.at(name, 'default').report(`"${name}" must be ${TYPE_WORDS[type]}, not ${describe(written)}.`);
    const key = boardKey<Entry>(name, null, shared ? 'group' : 'character');
    const read: Ask<Entry> = (character) => {
      // Any of the group may set it.
      if (shared) character.stayAwake();
      return character.board.entry(key) ?? written ?? BLANKS[type];
    };
    terms[name] = { type, evaluate: type === 'thing' ? (one) => one.view.thing(String(read(one) ?? '')) : read };
    parameters[name] = {
      required: false,
      compile(given, { vocabulary }, valueAt) {
        if (given === undefined) return null;
        const ask = compileExpression<Character, unknown>(given, type, vocabulary, valueAt);
        return (character) => {
          const value = plain(ask(character), type);
          return () => character.board.set(key, value);
        };
      },
    };
  }
  const set = word('Sets entries of the blackboard, all from the values before.', parameters, (given) => {
    const changes = Object.values(given).filter((change) => change !== null);
    return (character) => {
      for (const apply of changes.map((change) => change(character))) apply();
      return 'success';
    };
  });
  return { terms, set };
}

/** Null stands for the default, so a number that JSON cannot hold becomes that. */
function plain(value: unknown, type: keyof typeof BLANKS): Entry {
  if (value === null || (type === 'number' && !Number.isFinite(value))) return null;
  if (type === 'place') return { x: (value as Point).x, y: (value as Point).y };
  return type === 'thing' ? (value as Thing).id : (value as Entry);
}
