import { toCondition } from './nodes.ts';
import type { State, TreeNode } from './tree.ts';

const BRANCHES = ['condition', 'child', 'yes', 'no', 'tree'] as const;

/** A copy of a tree in which `change` has remade each node, after those under it. */
export function mapTree(node: TreeNode, change: (node: TreeNode) => TreeNode): TreeNode {
  if (typeof node?.type !== 'string') throw new TypeError(`Expected a node, not ${String(node)}.`);
  const map = <Part extends TreeNode | undefined>(part: Part): Part => part && (mapTree(part, change) as Part);
  const copy: Record<string, unknown> = { ...node };
  for (const key of BRANCHES) if (key in node) copy[key] = map(copy[key] as TreeNode);
  if ('children' in node) copy.children = node.children.map((child) => mapTree(child, change));
  if (node.type === 'utility') copy.options = node.options.map((option) => ({ ...option, do: map(option.do) }));
  if (node.type === 'machine') {
    const mapState = (state: State): State => ({
      ...state,
      enter: map(state.enter),
      do: map(state.do),
      exit: map(state.exit),
    });
    const states = Object.entries(node.states).map(([name, state]) => [
      name,
      typeof state === 'string' ? state : 'type' in state ? map(state) : mapState(state),
    ]);
    copy.states = Object.fromEntries(states);
    copy.transitions = node.transitions?.map((one) => ({
      ...one,
      when: map(one.when === undefined ? undefined : toCondition(one.when)),
    }));
  }
  return change(copy as unknown as TreeNode);
}
