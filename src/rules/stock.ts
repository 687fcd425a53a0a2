import { suggest } from '../core/suggest.ts';
import type { Check, Effect } from './actions.ts';
import { type Attribute, findAttribute, notOfWorld } from './attributes.ts';
import { Cursor, sourceFromData } from './cursor.ts';
import { compileExpression } from './expression.ts';
import type { ActionDefinition, AttributeDefinition, RulesDefinition } from './schema.ts';
import type { Evaluate, Vocabulary } from './terms.ts';
import type { Situation, Thing } from './thing.ts';
import { type Declared, type Role, STOCK } from './vocabulary.ts';

/** The attribute that holds the most items, in all, that a thing has room for. */
export const STORAGE = 'storage';
const AMPLE = 1e9;

/** So many of an item, which an action takes from one of its parts or gives to one. */
export interface Transfer {
  on: Role | 'world';
  attribute: Attribute;
  amount: Evaluate<Situation, number>;
}

/** An action's `takes` and `gives`, and the checks and effects that they come to. */
export interface Recipe {
  takes: Transfer[];
  gives: Transfer[];
  checks: Check[];
  effects: Effect[];
  worldEffects: Omit<Effect, 'on'>[];
}

/** The attributes that `items` stands for. */
export function itemAttributes({ items, kinds = {} }: RulesDefinition): Record<string, AttributeDefinition> {
  if (!items) return {};
  const counts = Object.entries(items).map(([name, item]) => [name, { min: 0, ...item }]);
  return { ...(!(STORAGE in kinds) && { [STORAGE]: { min: 0, default: AMPLE } }), ...Object.fromEntries(counts) };
}

/** How many more of an item, or of any number, a thing has room for. */
export function roomFor({ declared }: { declared: Declared }, { attributes }: Thing, name: string): number {
  const { items = [] } = declared;
  const amountOf = (one: string): number => Number(attributes[one] ?? declared.attributes.get(one)?.default ?? AMPLE);
  const inAll = items.includes(name) ? items.reduce((left, one) => left - amountOf(one), amountOf(STORAGE)) : Infinity;
  return Math.max(0, Math.min(inAll, (declared.attributes.get(name)?.max ?? 0) - amountOf(name)));
}

export interface RecipeSetting {
  declared: Declared;
  vocabulary: Vocabulary<Situation>;
  roles: readonly Role[];
  /** The parts that may be played by a kind with a `storage`. */
  limited: readonly Role[];
}

/** One count that an action changes, with the amounts as they were written. */
interface Entry extends Omit<Transfer, 'amount'> {
  takes?: string;
  gives?: string;
  at: Cursor;
}

const OWNERS = { self: 'I', target: '{target}', tool: '{tool}', world: 'the world' };
const SUBJECTS = { self: 'It', target: 'The target', tool: 'The tool', world: 'The world' };

/** Nothing is ever made or lost by a bound: what is taken must be there, and what is given must have room. */
export function compileRecipe(definition: ActionDefinition, setting: RecipeSetting, at: Cursor): Recipe {
  const { declared, vocabulary, limited } = setting;
  const recipe: Recipe = { takes: [], gives: [], checks: [], effects: [], worldEffects: [] };
  const entries = readEntries(definition, setting, recipe, at);
  // The amounts have been checked where they were written.
  const compile = <Result>(text: string, type: 'number' | 'boolean', entryAt: Cursor): Evaluate<Situation, Result> => {
    const unheard = new Cursor(sourceFromData(null));
    const evaluate = compileExpression<Situation, Result>(text, type, vocabulary, unheard);
    if (unheard.hasProblems && !at.hasProblems) entryAt.report('these amounts are too long to add up.');
    return evaluate;
  };
  const check = (text: string, message: string, need: string, entryAt: Cursor, names: string[] = []): void => {
    const guesses = names.filter((name) => declared.attributes.get(name)?.hidden);
    const holds = compile<boolean>(text, 'boolean', entryAt);
    recipe.checks.push({ holds, written: text, message, need, isGuess: guesses.length > 0, guesses });
  };
  for (const entry of entries) {
    const { on, attribute, takes, gives } = entry;
    const { name, min, max } = attribute;
    const [count, known] = [`${on}.${name}`, on === 'self' || on === 'world' ? [] : [name]];
    const after = count + changeOf(entry);
    const some = (amount: string): string => `${isNumeral(amount) && amount !== '1' ? amount : 'enough'} ${name}`;
    for (const amount of new Set([takes, gives]))
      if (amount && !isNumeral(amount))
        check(`${amount} >= 0`, `It requires ${amount} >= 0.`, `${amount} must not be negative`, entry.at);
    if (takes) {
      const [message, need] = [`${SUBJECTS[on]} has not got ${some(takes)}.`, `${OWNERS[on]} must have ${some(takes)}`];
      check(`${count} - ${takes} >= ${Number.isFinite(min) ? min : 0}`, message, need, entry.at, known);
    }
    if (gives && max < Infinity) {
      const need = `${OWNERS[on]} must have room for more ${name}`;
      check(`${after} <= ${max}`, `${SUBJECTS[on]} has no room for more ${name}.`, need, entry.at, known);
    }
    const value = compile<number>(after, 'number', entry.at);
    if (on === 'world') recipe.worldEffects.push({ attribute, value });
    else recipe.effects.push({ on, attribute, value });
  }
  for (const role of limited) {
    const own = entries.filter(({ on, attribute }) => on === role && declared.items?.includes(attribute.name));
    const given = own.find(({ gives }) => gives);
    if (!given) continue;
    if (declared.attributes.has(STOCK))
      given.at.report(`"${STORAGE}" needs the name "${STOCK}" for a thing's total. Rename that attribute.`, 'key');
    const text = `${role}.${STOCK}${own.map(changeOf).join('')} <= ${role}.${STORAGE}`;
    check(text, `${SUBJECTS[role]} has no room.`, `${OWNERS[role]} must have room`, given.at);
  }
  // One thing in two parts would have one of its changes overwrite the other.
  const parts = setting.roles.filter((role) => entries.some(({ on }) => on === role));
  for (const [index, one] of parts.entries())
    for (const other of parts.slice(0, index))
      check(`${one} != ${other}`, 'It cannot be done with itself.', `${OWNERS[one]} must be another`, at);
  return recipe;
}

function isNumeral(amount: string): boolean {
  return !amount.startsWith('(');
}

function changeOf({ takes, gives }: Entry): string {
  return (takes ? ` - ${takes}` : '') + (gives ? ` + ${gives}` : '');
}

function readEntries(definition: ActionDefinition, setting: RecipeSetting, recipe: Recipe, at: Cursor): Entry[] {
  const { declared, vocabulary, roles } = setting;
  const entries = new Map<string, Entry>();
  const set = Object.keys(definition.effects ?? {}).map((key) => (key.includes('.') ? key : `self.${key}`));
  for (const field of ['takes', 'gives'] as const) {
    for (const [key, written] of Object.entries(definition[field] ?? {})) {
      const entryAt = at.at(field, key);
      const [owner, name] = key.includes('.') ? key.split(/\.(.*)/) : ['self', key];
      const on = [...roles, 'world' as const].find((role) => role === owner);
      if (!on) entryAt.report(`"${owner}" has no part in this action. ${suggest(owner, roles)}`, 'key');
      const { world = new Map<string, Attribute>() } = declared;
      const attribute = on === 'world' ? world.get(name) : findAttribute(declared.attributes, name, entryAt);
      if (on === 'world' && !attribute) entryAt.report(notOfWorld(name, world), 'key');
      if (!on || !attribute) continue;
      const count = `${on}.${name}`;
      if (attribute.type !== 'number') entryAt.report(`"${name}" is not an item or a number.`, 'key');
      else if (set.includes(count)) entryAt.report(`"${key}" is also set by "effects". Keep one of them.`, 'key');
      else if (entries.get(count)?.[field]) entryAt.report(`"${key}" is there twice.`, 'key');
      else {
        recipe[field].push({ on, attribute, amount: compileExpression(written, 'number', vocabulary, entryAt) });
        const amount = Number(written) >= 0 ? String(Number(written)) : `(${written})`;
        entries.set(count, { on, attribute, at: entryAt, ...entries.get(count), [field]: amount });
      }
    }
  }
  return [...entries.values()];
}
