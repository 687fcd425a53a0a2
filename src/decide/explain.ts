import type { TreeNode } from './nodes.ts';
import { type Inner, type Lane, NONE, type Place, type Step } from './program.ts';

/** One thing that led to the last tick's choice. */
export type Reason =
  | { type: 'state'; state: string; entered?: { from: string; when: string } }
  | { type: 'condition'; name: string; held: boolean }
  /** An earlier choice of a `sel`, named by its first leaf, that failed. */
  | { type: 'passedOver'; name: string };

export interface Explanation {
  /** The action that the last tick ended on; null when it ended on none. */
  action: string | null;
  /** From the root down. */
  reasons: Reason[];
}

/** The reasons follow from where the chosen step sits in the tree, so a tick records nothing but that step. */
export function explain<Agent>(root: Lane<Agent>, slots: number[]): Explanation {
  const reasons: Reason[] = [];
  let action: string | null = null;
  for (const { place, inner } of chosenSteps(root, slots)) {
    reasons.push(...wayTo(place));
    if (inner?.state !== undefined) reasons.push({ type: 'state', state: inner.state, entered: inner.entered });
    if (place.node.type === 'act') action = place.node.name;
  }
  return { action, reasons };
}

/** The state of the outermost machine that is running. */
export function currentState<Agent>(root: Lane<Agent>, slots: number[]): string | null {
  return chosenSteps(root, slots).find(({ inner }) => inner?.state !== undefined)?.inner?.state ?? null;
}

function chosenSteps<Agent>(root: Lane<Agent>, slots: number[]): { place: Place<Agent>; inner: Inner<Agent> | null }[] {
  const chosen = [];
  for (let lane: Lane<Agent> | null = root; lane !== null;) {
    // A brain that is one machine is in its initial state before it has ticked.
    const at: number = lane.steps[0].place.path === 'machine' ? 0 : slots[lane.last];
    if (at === NONE) break;
    const { place, task }: Step<Agent> = lane.steps[at];
    const inner: Inner<Agent> | null = task?.inner(slots) ?? null;
    chosen.push({ place, inner });
    lane = inner?.lane ?? null;
  }
  return chosen;
}

function wayTo<Agent>(place: Place<Agent>): Reason[] {
  const { parent } = place;
  if (parent === null) return [];
  const reasons = wayTo(parent);
  const { node } = parent;
  const [label] = place.path.slice(parent.path.length + 1).split('/');
  if (node.type === 'branch') reasons.push({ type: 'condition', name: node.condition.name, held: label === 'then' });
  if (node.type !== 'sel' && node.type !== 'seq') return reasons;
  for (const earlier of node.children.slice(0, Number(label))) {
    if (earlier.type === 'con') reasons.push({ type: 'condition', name: earlier.name, held: node.type === 'seq' });
    else if (node.type === 'sel') reasons.push({ type: 'passedOver', name: firstLeaf(earlier) });
  }
  return reasons;
}

function firstLeaf<Agent>(node: TreeNode<Agent>): string {
  if ('name' in node) return node.name;
  if (node.type === 'branch') return node.condition.name;
  if ('child' in node) return firstLeaf(node.child);
  return 'children' in node && node.children.length > 0 ? firstLeaf(node.children[0]) : node.type;
}
