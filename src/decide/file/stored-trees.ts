import { suggest } from '../../core/suggest.ts';
import { type Cursor, isMap } from '../../rules/cursor.ts';
import { MOST_CHARACTERS } from '../../rules/syntax.ts';
import { describe } from '../../rules/wording.ts';
import { sel, subtree } from '../nodes.ts';
import type { StoredTree, TreeNode } from '../tree.ts';
import type { BrainScope, CompileNode, Fields } from './scope.ts';

/** What one use of a stored tree hands to it. */
type Use<Agent> = { given: Fields; scope: BrainScope<Agent>; at: Cursor };

const PARAMETER = /\$([\p{L}_][\p{L}\p{M}\p{N}_]*)/gu;
const NEEDS_NO_BRACKETS = /^[\p{L}\p{M}\p{N}_.]+(\([^()]*\))?$|^'[^']*'$/u;

export function compileSubtree<Agent>(node: Fields, scope: BrainScope<Agent>, at: Cursor): TreeNode<Agent> {
  const given = node.with ?? {};
  if (!isMap(given) || Object.values(given).some((value) => typeof value === 'object')) {
    at.at('with').report(`"with" must give each parameter a name, a number or an expression, not ${describe(given)}.`);
    return sel();
  }
  const use: Use<Agent> = { given, scope: { ...scope, use: `${scope.use ?? ''}${at.path.join('.')}>` }, at };
  return subtree(String(node.subtree), use);
}

export function parametersOf(written: unknown): string[] {
  if (typeof written === 'string') return [...written.matchAll(PARAMETER)].map(([, name]) => name);
  return typeof written === 'object' && written !== null ? Object.values(written).flatMap(parametersOf) : [];
}

/** It is compiled for each use, with each `$name` replaced by what that use gives. */
export function storedTree<Agent>(written: unknown, compileNode: CompileNode<Agent>, at: Cursor): StoredTree<Agent> {
  const parameters = new Set(parametersOf(written));
  return (params) => {
    const { given, scope, at: useAt } = params as Use<Agent>;
    const lacking = [...parameters].filter((name) => !Object.hasOwn(given, name));
    const spare = Object.keys(given).filter((name) => !parameters.has(name));
    const faults = spare.map((name) => ({
      ...useAt.at('with', name).position('key'),
      message: `the tree has no parameter "${name}". ${suggest(name, parameters)}`,
    }));
    const needs = lacking.map((name) => ({
      ...useAt.position(),
      message: `the tree needs "${name}". Give it under "with".`,
    }));
    at.add(faults.length > 0 ? faults : needs);
    return lacking.length > 0 ? sel() : compileNode(substitute(written, given), scope, at);
  };
}

function substitute(written: unknown, given: Fields): unknown {
  if (Array.isArray(written)) return written.map((item) => substitute(item, given));
  if (isMap(written))
    return Object.fromEntries(Object.entries(written).map(([key, value]) => [key, substitute(value, given)]));
  // Text that has outgrown any expression is left for the compiler to refuse.
  if (typeof written !== 'string' || written.length > MOST_CHARACTERS) return written;
  if (written.startsWith('$') && Object.hasOwn(given, written.slice(1))) return given[written.slice(1)];
  return written
    .replace(PARAMETER, (_, name: string) => {
      const text = String(given[name]);
      return NEEDS_NO_BRACKETS.test(text) ? text : `(${text})`;
    })
    .slice(0, MOST_CHARACTERS + 1);
}
