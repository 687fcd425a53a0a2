import type { Args, TreeNode } from '../tree.ts';
import type { ImportOptions, SourceNode } from './source.ts';

/** Undefined for a name that is not the table's own, such as `constructor`. */
export function lookUp<Value>(table: Record<string, Value> | undefined, name: string): Value | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/**
 * The node that stands for what the game supplies. Files often do not say whether a leaf is a condition or an action,
 * so it is whichever the game gave.
 */
export function suppliedNode(
  { kind, name }: SourceNode,
  args: Args,
  children: TreeNode[],
  options: ImportOptions<unknown>,
): TreeNode {
  if (kind === 'subtree') return { type: 'subtree', name, params: args };
  if (kind === 'control' || children.length > 0) return { type: 'control', name, args, children };
  const [test, action] = [lookUp(options.conditions, name), lookUp(options.actions, name)];
  const isCondition = kind === 'condition' ? test || !action : test && !action;
  return { type: isCondition ? 'con' : 'act', name, args };
}

/** Gives a node the title and the position that it has in its file. */
export function marked(node: TreeNode, { label, at }: SourceNode): TreeNode {
  return label === undefined ? { ...node, at } : { ...node, label, at };
}
