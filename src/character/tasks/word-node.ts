import type { BrainScope, Fields } from '../../decide/file/scope.ts';
import { act } from '../../decide/nodes.ts';
import type { TreeNode } from '../../decide/tree.ts';
import { type Cursor, isMap } from '../../rules/cursor.ts';
import { describe, unknownKey } from '../../rules/wording.ts';
import type { Character } from './character.ts';
import type { Scope, Word, WordAction, Wrapper } from './word.ts';

/** What a word's node has besides what any node has. */
export interface WordMarks {
  key?: string;
  commits?: Word['commits'];
}

/** One use of a word in a brain. `node` holds it under `name`, `at` points at its argument, and `nodeAt` at the whole. */
export function compileWordNode(
  word: Word,
  name: string,
  node: Fields,
  scope: BrainScope<Character> & Scope,
  nodeAt: Cursor,
  at: Cursor,
): TreeNode<Character> {
  const names = Object.keys(word.parameters);
  const { given, compiled } = compileArguments(word, name, node, scope, nodeAt, at);
  word.check?.(given, at);
  if ('as' in node && typeof node.as !== 'string')
    nodeAt.at('as').report(`"as" must be text, not ${describe(node.as)}.`);
  const subject = word.parameters[names[0]]?.required && !isMap(given[names[0]]) ? ` ${given[names[0]]}` : '';
  const key = keyOf(name, scope, nodeAt);
  const [label, title] = [String(node.as ?? scope.bodyAction ?? name), name + subject];
  const isWork = (word.isWork ?? word.sleeps !== true) || 'as' in node;
  const action = (): WordAction => {
    const own = announced(label, word.create(compiled as never, key), word.sleeps === true, isWork);
    return word.isGames ? own : retriedQuietly(own, `${key} (failed)`);
  };
  const tree = word.expand?.(compiled as never, scope, key, { label, title, at: nodeAt }) ?? act(title, action());
  const marks: WordMarks = { key, commits: word.commits };
  return { ...tree, ...marks, ...('as' in node && { label: String(node.as) }) };
}

/** One use of a wrapper, round its child. */
export function compileWrapperNode(
  wrapper: Wrapper,
  name: string,
  node: Fields,
  child: TreeNode<Character>,
  scope: BrainScope<Character> & Scope,
  at: Cursor,
): TreeNode<Character> {
  const { compiled } = compileArguments(wrapper, name, node, scope, at, at.at(name));
  const isWhole = Object.keys(wrapper.parameters).every((key) => key in compiled);
  return isWhole ? wrapper.wrap(compiled as never, child, keyOf(name, scope, at)) : child;
}

/** With the word's name, so that after an edit no word finds another's notes. */
function keyOf(name: string, { use }: BrainScope<Character>, { path }: Cursor): string {
  return `${(use === undefined ? path.slice(2) : [use, ...path]).join('.')} ${name}`;
}

function compileArguments(
  word: Pick<Word, 'parameters'>,
  name: string,
  node: Fields,
  scope: Scope,
  nodeAt: Cursor,
  at: Cursor,
): { given: Fields; compiled: Fields } {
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
    else if (unknown.length === 0) at.report(`${name} needs "${key}".`, at === nodeAt ? 0 : 'key');
  }
  return { given, compiled };
}

/** Makes an action tell the character what it is doing and, unless it `sleeps`, keep the brain awake. One who is at work does not step aside. */
export function announced(label: string, action: WordAction, sleeps: boolean, isWork: boolean): WordAction {
  const plain = typeof action === 'function';
  const own = plain ? action : action.tick;
  const tick: typeof own = (character, dt) => {
    const status = own(character, dt);
    if (status !== 'failure') character.state.doing = character.phase ?? label;
    if (!sleeps) character.stayAwake();
    if (isWork && status === 'running') character.runtime.isAtWork = true;
    character.phase = null;
    return status;
  };
  if (plain) return tick;
  const { available } = action;
  return {
    ...action,
    tick,
    ...(available && !sleeps && { available: (character) => (character.stayAwake(), available(character)) }),
  };
}

/**
 * A word that failed last time interrupts a later branch only once it has not failed again. Otherwise a hopeless one,
 * tried on every tick, would restart that branch for ever.
 */
function retriedQuietly(action: WordAction, note: string): WordAction {
  const own = typeof action === 'function' ? action : action.tick;
  const tick: typeof own = (character, dt) => {
    const status = own(character, dt);
    if (status === 'failure') character.notes[note] = true;
    return status;
  };
  const isTrying = (character: Character): boolean =>
    character.seenState.notes[note] === true && Reflect.deleteProperty(character.notes, note);
  return typeof action === 'function' ? Object.assign(tick, { isTrying }) : { ...action, isTrying, tick };
}
