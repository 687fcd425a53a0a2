import { type Cursor, isMap } from '../../rules/cursor.ts';
import { mapItems } from '../../rules/lists.ts';
import * as nodes from '../nodes.ts';
import { describe, unknownKey } from '../../rules/wording.ts';
import type { Amount, ConditionNode, TreeNode } from '../tree.ts';
import { compileMachine } from './machine.ts';
import type { BrainScope, Fields } from './scope.ts';
import { compileSubtree } from './stored-trees.ts';
import { compileUtility } from './utility.ts';
import { compileAmount, compileCondition, compileSeconds } from './values.ts';

const { sel, seq, steps, tries, parallel, race, invert, succeed, fail } = nodes;
export const LISTS = { priority: sel, sel, seq, steps, tries, parallel, race };
export const WRAPPERS = { invert, succeed, fail };
export const MODIFIERS = ['when', 'while', 'until', 'for', 'timeout', 'cooldown', 'repeat', 'retry'];

/** For each form of node that is not a word, the keys that it may have. */
const FORMS: Record<string, string[]> = {
  ...Object.fromEntries(
    [...Object.keys({ ...LISTS, ...WRAPPERS }), 'random', 'con', 'act', 'ask', 'machine', 'utility'].map((key) => [
      key,
      [key],
    ]),
  ),
  do: ['do', ...MODIFIERS],
  if: ['if', 'then', 'else'],
  subtree: ['subtree', 'with'],
};

export const BRAIN_KEYS = [...Object.values(FORMS).flat(), 'as', 'label', 'success', 'failure'];

/** What other tools call a node, and its name here. */
const USUAL_NAMES = new Map([
  ['selector', 'priority'],
  ['fallback', 'priority'],
  ['sequence', 'steps'],
  ['condition', 'con'],
  ['inverter', 'invert'],
  ['fsm', 'machine'],
  ['statemachine', 'machine'],
  ['moveto', 'goTo'],
  ['walkto', 'goTo'],
]);

/** Turns a node as it is written into a tree, and reports each of its faults. */
export function compileNode<Agent>(written: unknown, scope: BrainScope<Agent>, at: Cursor): TreeNode<Agent> {
  if (written === 'succeed' || written === 'fail') return { ...WRAPPERS[written](), at: at.position() };
  if (typeof written === 'string')
    return { ...compileWord(written, { [written]: null }, scope, at, at), at: at.position() };
  const { label, ...node } = isMap(written) ? written : ({} as Fields);
  if (Object.keys(node).length === 0) {
    const hint = Array.isArray(written) ? ' Put a list under priority, seq or steps.' : '';
    at.report(`expected something to do, not ${describe(written)}.${hint}`);
    return sel();
  }
  const keys = Object.keys(node);
  const form = Object.keys(FORMS).find((name) => FORMS[name].some((key) => keys.includes(key)));
  const name = form ?? keys.find((key) => scope.words.includes(key)) ?? keys.find((key) => key !== 'as') ?? 'as';
  const allowed = form
    ? [...FORMS[form], ...(form === 'do' && 'do' in node ? (scope.wrappers ?? []) : [])]
    : [name, 'as'];
  const strays = keys.filter((key) => !allowed.includes(key));
  for (const key of strays) {
    const remedy = name === 'do' ? 'Put it under "do".' : 'Make them two entries of a list.';
    const misplaced = `"${key}" cannot stand beside "${keys.find((one) => allowed.includes(one))}". ${remedy}`;
    const isKnown = scope.words.includes(key) || BRAIN_KEYS.includes(key);
    at.at(key).report(isKnown ? misplaced : unknownKey(key, 'a field here', allowed), 'key');
  }
  const compiled = form
    ? compileForm(form, new Parts(node, scope, at, strays.length === 0))
    : compileWord(name, node, scope, at, at.at(name));
  return { ...compiled, at: at.position(), ...(label !== undefined && { label: String(label) }) };
}

function compileWord<Agent>(
  name: string,
  node: Fields,
  scope: BrainScope<Agent>,
  nodeAt: Cursor,
  at: Cursor,
): TreeNode<Agent> {
  if (scope.words.includes(name)) return scope.leaf(name, node, scope, nodeAt, at);
  const known = [...scope.words, ...BRAIN_KEYS];
  const meant = known.find((one) => one === USUAL_NAMES.get(name.toLowerCase()));
  const fault = scope.wrappers?.includes(name)
    ? `"${name}" needs a "do" beside it.`
    : unknownKey(name, 'an action or a word', known, meant);
  at.report(fault, at === nodeAt ? 0 : 'key');
  return sel();
}

/** The fields of one node, each compiled when it is asked for. */
class Parts<Agent> {
  readonly node: Fields;
  readonly scope: BrainScope<Agent>;
  readonly at: Cursor;
  /** A stray key is likely the missing one, misspelt, and has been reported. */
  private readonly reportsMissing: boolean;

  constructor(node: Fields, scope: BrainScope<Agent>, at: Cursor, reportsMissing: boolean) {
    [this.node, this.scope, this.at, this.reportsMissing] = [node, scope, at, reportsMissing];
  }

  has(key: string): boolean {
    return key in this.node;
  }

  needs(key: string): boolean {
    if (!this.has(key) && this.reportsMissing) this.at.report(`"${key}" is missing.`);
    return this.has(key);
  }

  child(key: string): TreeNode<Agent> {
    return this.needs(key) ? compileNode(this.node[key], this.scope, this.at.at(key)) : sel();
  }

  condition(key: string): ConditionNode<Agent> {
    return compileCondition(this.needs(key) && this.node[key], this.scope, this.at.at(key));
  }

  seconds(key: string): Amount<Agent> {
    return compileSeconds(this.node[key], this.scope.vocabulary, this.at.at(key));
  }

  times(key: string): Amount<Agent> | undefined {
    const written = this.node[key];
    if (written === 'forever' || written === true) return undefined;
    return compileAmount(written, this.scope.vocabulary, this.at.at(key));
  }

  list<Item>(key: string, compile: (written: unknown, at: Cursor) => Item): Item[] {
    const items = this.node[key];
    if (!Array.isArray(items)) this.at.at(key).report(`"${key}" must be a list, not ${describe(items)}.`);
    return mapItems(items ?? [], this.at.at(key), compile);
  }
}

function compileForm<Agent>(form: string, parts: Parts<Agent>): TreeNode<Agent> {
  const { node, scope, at } = parts;
  switch (form) {
    case 'con':
      return parts.condition('con');
    case 'act':
      return parts.child('act');
    case 'ask':
      return nodes.ask(String(node.ask));
    case 'if':
      return nodes.branch(parts.condition('if'), parts.child('then'), parts.has('else') ? parts.child('else') : sel());
    case 'do':
      return modified(parts);
    case 'subtree':
      return parts.needs('subtree') ? compileSubtree(node, scope, at) : sel();
    case 'machine':
      return compileMachine(node.machine, compileNode, scope, at.at(form));
    case 'utility':
      return compileUtility(node.utility, compileNode, scope, at.at(form));
    case 'random':
      return nodes.pick(...parts.list(form, (written, choiceAt) => weighted(written, scope, choiceAt)));
    case 'invert':
    case 'succeed':
    case 'fail':
      return WRAPPERS[form](parts.child(form));
    default:
      return LISTS[form as keyof typeof LISTS](...parts.list(form, (one, oneAt) => compileNode(one, scope, oneAt)));
  }
}

function weighted<Agent>(written: unknown, scope: BrainScope<Agent>, at: Cursor): [Amount<Agent>, TreeNode<Agent>] {
  if (!isMap(written) || !('weight' in written)) return [1, compileNode(written, scope, at)];
  const { weight, ...node } = written;
  return [compileAmount(weight, scope.vocabulary, at.at('weight')), compileNode(node, scope, at)];
}

/** The modifiers nest in one order, however they are written. */
function modified<Agent>(parts: Parts<Agent>): TreeNode<Agent> {
  let node = parts.child('do');
  if (parts.has('retry')) node = nodes.retry(node, parts.times('retry'));
  if (parts.has('repeat')) node = nodes.repeat(node, parts.times('repeat'));
  else if (parts.has('for') || parts.has('until')) node = nodes.repeat(node);
  const { scope, at } = parts;
  for (const name of scope.wrappers ?? [])
    if (parts.has(name)) node = scope.wrap?.(name, parts.node, node, scope, at) ?? node;
  if (parts.has('until')) node = sel(parts.condition('until'), node);
  if (parts.has('while')) node = nodes.asLongAs(parts.condition('while'), node);
  if (parts.has('for')) node = nodes.timeout(parts.seconds('for'), node, 'success');
  if (parts.has('timeout')) node = nodes.timeout(parts.seconds('timeout'), node);
  if (parts.has('cooldown')) node = nodes.cooldown(parts.seconds('cooldown'), node);
  return parts.has('when') ? seq(parts.condition('when'), node) : node;
}
