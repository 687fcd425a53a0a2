import type * as z from 'zod/mini';
import { placeOf, type Point } from '../../core/geometry.ts';
import { type BoardKey, boardKey } from '../../decide/blackboard.ts';
import { compileValue } from '../../rules/actions.ts';
import { type Attribute, storable, valueFault } from '../../rules/attributes.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { type Term, TYPE_WORDS } from '../../rules/terms.ts';
import type { AttributeValue, Thing } from '../../rules/thing.ts';
import { describe } from '../../rules/wording.ts';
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

/** An entry has a type and a default as an attribute has, and no bounds. */
export interface BoardEntry extends Attribute {
  type: keyof typeof BLANKS;
  /** Null under it stands for the default. */
  key: BoardKey<Entry>;
}

export function boardEntries(definition: z.input<typeof blackboardSchema> = {}): Map<string, BoardEntry> {
  const entries = Object.entries(definition).map(([name, { default: written, type = typeOf(written), shared }]) => {
    const key = boardKey<Entry>(name, null, shared ? 'group' : 'character');
    return { name, type, key, default: written ?? BLANKS[type], min: -Infinity, max: Infinity, hidden: true };
  });
  return new Map(entries.map((entry) => [entry.name, entry]));
}

function typeOf(written: unknown): keyof typeof BLANKS {
  return typeof written === 'string' ? 'text' : typeof written === 'boolean' ? 'boolean' : 'number';
}

/** Works a new value out, and gives what stores it. */
type Change = ((character: Character) => () => void) | null;

/** `taken` holds the names that expressions have already. `set` also takes the attributes of the `world`. */
export function compileBlackboard(
  definition: z.input<typeof blackboardSchema>,
  taken: readonly string[],
  at: Cursor,
  world: ReadonlyMap<string, Attribute> = new Map(),
): Blackboard {
  const terms: Blackboard['terms'] = {};
  const parameters: Record<string, Parameter<Change>> = {};
  for (const { name, type, key, default: fallback } of boardEntries(definition).values()) {
    const written = definition[name].default;
    const shared = key.scope === 'group';
    if (taken.includes(name)) at.at(name).report(`"${name}" has a meaning in expressions already.`, 'key');
    if (written !== undefined && type !== typeOf(written))
      at.at(name, 'default').report(`"${name}" must be ${TYPE_WORDS[type]}, not ${describe(written)}.`);
    const read: Ask<AttributeValue> = (character) => {
      // Any of the group may set it.
      if (shared) character.stayAwake();
      return character.board.entry(key) ?? fallback;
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
  for (const [name, attribute] of world) parameters[`world.${name}`] = worldParameter(attribute);
  const set = word(
    'Sets entries of the blackboard and attributes of the world, all from the values before.',
    parameters,
    (given) => {
      const changes = Object.values(given).filter((change) => change !== null);
      return (character) => {
        for (const apply of changes.map((change) => change(character))) apply();
        return 'success';
      };
    },
  );
  return { terms, set };
}

/** A value that the attribute cannot hold, such as a number read from nobody, leaves it as it was. */
function worldParameter(attribute: Attribute): Parameter<Change> {
  return {
    required: false,
    type: attribute.type,
    values: attribute.values,
    compile(given, { vocabulary }, at) {
      if (given === undefined) return null;
      const ask = compileValue(attribute, given, vocabulary, at);
      return (character) => {
        const value = storable(attribute, ask(character));
        const fault = valueFault(attribute, value);
        if (fault !== undefined) return () => void character.fail(fault);
        return () => {
          character.runtime.world.setWorldValue(attribute.name, value as AttributeValue);
        };
      };
    },
  };
}

/** Null stands for the default, so a number that JSON cannot hold becomes that. */
function plain(value: unknown, type: keyof typeof BLANKS): Entry {
  if (value === null || (type === 'number' && !Number.isFinite(value))) return null;
  if (type === 'place') return placeOf(value as Point);
  return type === 'thing' ? (value as Thing).id : (value as Entry);
}
