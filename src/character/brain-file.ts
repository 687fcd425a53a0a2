import * as z from 'zod';
import {
  act,
  type Action,
  branch,
  con,
  type ConditionNode,
  machine,
  repeat,
  sel,
  seq,
  steps,
  timeout,
  type TreeNode,
} from '../decide/nodes.ts';
import { type Cursor, isMap } from '../rules/cursor.ts';
import { compileExpression } from '../rules/expression.ts';
import { checkName, mapItems } from '../rules/lists.ts';
import { expression } from '../rules/schema.ts';
import { describe, fields, soundPart, unknownKey } from '../rules/shape.ts';
import type { Character } from './character.ts';
import { type Ask, type Scope, seconds, type Word } from './words/word.ts';

type Node = TreeNode<Character>;
type Fields = Record<string, unknown>;

export interface BrainScope extends Scope {
  words: ReadonlyMap<string, Word>;
  /** Told of each word that is used. */
  onWord(name: string, at: Cursor): void;
}

const LISTS = { priority: sel, sel, seq, steps };

/** For each form of node that is not a word, the keys that it may have. */
const FORMS: Record<string, string[]> = {
  ...Object.fromEntries([...Object.keys(LISTS), 'con', 'act', 'machine'].map((key) => [key, [key]])),
  do: ['do', 'when', 'until', 'for', 'timeout'],
  if: ['if', 'then', 'else'],
};

export const BRAIN_KEYS = [...Object.values(FORMS).flat(), 'as', 'success', 'failure'];

const machineSchema = fields({
  initial: z.string().optional(),
  states: z.record(z.string(), z.unknown()),
  transitions: z
    .array(fields({ from: z.string().optional(), to: z.string().optional(), when: expression.optional() }))
    .optional(),
});

/** Turns a brain as it is written into a tree, and reports each of its faults. */
export function compileBrain(written: unknown, scope: BrainScope, at: Cursor): Node {
  if (typeof written === 'string') return compileWord(written, { [written]: null }, scope, at, at);
  if (!isMap(written) || Object.keys(written).length === 0) {
    const hint = Array.isArray(written) ? ' Put a list under priority, seq or steps.' : '';
    at.report(`expected something to do, not ${describe(written)}.${hint}`);
    return sel();
  }
  const keys = Object.keys(written);
  const form = Object.keys(FORMS).find((name) => FORMS[name].some((key) => keys.includes(key)));
  const name = form ?? keys.find((key) => scope.words.has(key)) ?? keys.find((key) => key !== 'as') ?? 'as';
  const allowed = form ? FORMS[form] : [name, 'as'];
  for (const key of keys.filter((one) => !allowed.includes(one))) {
    const misplaced = scope.words.has(key) || BRAIN_KEYS.includes(key);
    const remedy = name === 'do' ? 'Put it under "do".' : 'Make them two entries of a list.';
    at.at(key).report(
      misplaced
        ? `"${key}" cannot stand beside "${keys.find((one) => allowed.includes(one))}". ${remedy}`
        : unknownKey(key, 'a field here', allowed),
      'key',
    );
  }
  if (!form) return compileWord(name, written, scope, at, at.at(name));

  const child = (key: string): Node => {
    if (key in written) return compileBrain(written[key], scope, at.at(key));
    if (keys.every((one) => allowed.includes(one))) at.report(`"${key}" is missing.`);
    return sel();
  };
  const condition = (key: string): ConditionNode<Character> => compileCondition(written, key, scope, at);
  if (form === 'con') return condition('con');
  if (form === 'act') return child('act');
  if (form === 'machine') return compileMachine(written.machine, scope, at.at('machine'));
  if (form === 'if') return branch(condition('if'), child('then'), 'else' in written ? child('else') : sel());
  if (form === 'do') {
    let node = child('do');
    const time = (key: string): Ask<number> => seconds().compile(written[key], scope, at.at(key));
    if ('for' in written || 'until' in written) node = repeat(node);
    if ('until' in written) node = sel(condition('until'), node);
    if ('for' in written) node = timeout(time('for'), node, 'success');
    if ('timeout' in written) node = timeout(time('timeout'), node);
    return 'when' in written ? seq(condition('when'), node) : node;
  }
  const children = written[form];
  if (!Array.isArray(children)) at.at(form).report(`"${form}" must be a list, not ${describe(children)}.`);
  const compileChild = (one: unknown, childAt: Cursor): Node => compileBrain(one, scope, childAt);
  return LISTS[form as keyof typeof LISTS](...mapItems(children ?? [], at.at(form), compileChild));
}

function compileCondition(holder: Fields, key: string, { vocabulary }: Scope, at: Cursor): ConditionNode<Character> {
  const written = holder[key];
  if (written !== undefined) return con(String(written), compileExpression(written, 'boolean', vocabulary, at.at(key)));
  at.report(`"${key}" is missing.`);
  return con(key, () => false);
}

function compileMachine(written: unknown, scope: BrainScope, at: Cursor): Node {
  const definition = soundPart(machineSchema, written, at);
  if (!definition) return sel();
  const names = Object.keys(definition.states);
  if (names.length === 0) at.at('states').report('a machine needs at least one state.');
  const state = (holder: Fields, key: string, holderAt: Cursor): string => {
    const name = holder[key];
    if (name === undefined) holderAt.report(`"${key}" is missing.`);
    return name !== undefined && checkName(String(name), names, 'a state', holderAt.at(key)) ? String(name) : names[0];
  };
  const states = Object.entries(definition.states).map(([name, body]) => [
    name,
    body === 'success' || body === 'failure' ? body : compileBrain(body ?? 'idle', scope, at.at('states', name)),
  ]);
  const transitions = mapItems(definition.transitions, at.at('transitions'), (one, oneAt) => ({
    from: state(one, 'from', oneAt),
    to: state(one, 'to', oneAt),
    when: compileCondition(one, 'when', scope, oneAt),
  }));
  const initial = 'initial' in definition ? state(definition, 'initial', at) : undefined;
  return names.length === 0 ? sel() : machine({ initial, states: Object.fromEntries(states), transitions });
}

function compileWord(name: string, node: Fields, scope: BrainScope, nodeAt: Cursor, at: Cursor): Node {
  const word = scope.words.get(name);
  const part = at === nodeAt ? 0 : 'key';
  if (!word) {
    at.report(unknownKey(name, 'an action or a word', [...scope.words.keys(), ...BRAIN_KEYS]), part);
    return sel();
  }
  scope.onWord(name, at);
  const names = Object.keys(word.parameters);
  const written = node[name];
  const byName = isMap(written);
  if (!byName && written !== null && names.length === 0) at.report(`${name} takes no argument.`);
  const given: Fields = byName ? written : written === null ? {} : { [names[0]]: written };
  const unknown = byName ? Object.keys(given).filter((key) => !names.includes(key)) : [];
  for (const key of unknown) at.at(key).report(unknownKey(key, `an argument of ${name}`, names), 'key');

  const compiled: Fields = {};
  for (const [key, parameter] of Object.entries(word.parameters)) {
    if (given[key] !== undefined || !parameter.required)
      compiled[key] = parameter.compile(given[key], scope, byName ? at.at(key) : at);
    else if (unknown.length === 0) at.report(`${name} needs "${key}".`, part);
  }
  if ('as' in node && typeof node.as !== 'string')
    nodeAt.at('as').report(`"as" must be text, not ${describe(node.as)}.`);
  const subject = word.parameters[names[0]]?.required ? ` ${given[names[0]]}` : '';
  const action = word.create(compiled as never, nodeAt.path.slice(2).join('.'));
  return act(name + subject, announced(String(node.as ?? name), action));
}

/** Makes an action tell the character what it is doing. */
function announced(label: string, action: Action<Character>): Action<Character> {
  const plain = typeof action === 'function';
  const own = plain ? action : action.tick;
  const tick: typeof own = (character, dt) => {
    const status = own(character, dt);
    if (status !== 'failure') character.state.doing = label;
    return status;
  };
  return plain ? tick : { ...action, tick };
}
