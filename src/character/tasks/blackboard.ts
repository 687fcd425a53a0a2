import * as z from 'zod';
import type { Point } from '../../core/geometry.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { expression, named } from '../../rules/schema.ts';
import { describe, fields } from '../../rules/shape.ts';
import { type Term, TYPE_WORDS } from '../../rules/terms.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Character } from './character.ts';
import { type Ask, type Parameter, word, type Word } from './word.ts';

const BLANKS = { number: 0, boolean: false, text: '', thing: null, place: null };

export const blackboardSchema = named(
  fields({
    type: z.enum(['number', 'boolean', 'text', 'thing', 'place']).optional(),
    default: expression.optional(),
    shared: z.boolean().optional().describe('The characters of a group have one between them.'),
  }),
).describe('What brains can note with "set", and read by name. Others cannot see it.');

/** The entries that have been set. A thing is kept as its id. */
export type Board = Record<string, number | boolean | string | Point | null>;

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
    const boardOf = ({ state, stage, kind }: Character): Board => (shared ? stage.boards[kind.group] : state.board);
    const read: Ask<Board[string]> = (character) => boardOf(character)[name] ?? written ?? BLANKS[type];
    terms[name] = { type, evaluate: type === 'thing' ? (one) => one.view.thing(String(read(one) ?? '')) : read };
    parameters[name] = {
      required: false,
      compile(given, { vocabulary }, valueAt) {
        if (given === undefined) return null;
        const ask = compileExpression<Character, unknown>(given, type, vocabulary, valueAt);
        return (character) => {
          const value = plain(ask(character), type);
          return () => void (boardOf(character)[name] = value);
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
function plain(value: unknown, type: keyof typeof BLANKS): Board[string] {
  if (value === null || (type === 'number' && !Number.isFinite(value))) return null;
  if (type === 'place') return { x: (value as Point).x, y: (value as Point).y };
  return type === 'thing' ? (value as Thing).id : (value as Board[string]);
}
