// Any of the benchmark's trees in behavior3js. What that lacks, or does by other rules, is a node of our own, as its documents teach.
import b3 from 'behavior3js';
import type { Action, Status, TreeNode } from 'gumption/decide';
import type { Entrant, Guard } from './guard.ts';

interface Leaves {
  conditions: Record<string, (guard: Guard) => boolean>;
  actions: Record<string, Action<Guard>>;
}

interface Tick {
  target: Guard;
  tree: { id: string };
  blackboard: {
    get<Value>(key: string, tree: string, node: string): Value;
    set(key: string, value: unknown, tree: string, node: string): void;
  };
  _openNodes: Node[];
}

interface Node {
  id: string;
  _execute(tick: Tick): number;
  _close(tick: Tick): void;
}

const { SUCCESS, FAILURE, RUNNING } = b3;
const statusOf = (status: Status): number =>
  status === 'running' ? RUNNING : status === 'success' ? SUCCESS : FAILURE;
const custom = (hooks: Record<string, (this: Node, tick: Tick) => unknown>): Node => new (b3.Class(b3.Action, hooks))();
const recall = <Value>({ blackboard, tree }: Tick, { id }: Node): Value => blackboard.get('kept', tree.id, id);
const keep = ({ blackboard, tree }: Tick, { id }: Node, value: unknown): void =>
  blackboard.set('kept', value, tree.id, id);

/** Runs until `step` has said so many times that one is done, or until it fails. */
function countdown(times: number, step: (tick: Tick) => number): Node {
  return custom({
    open(tick) {
      keep(tick, this, times);
    },
    tick(tick) {
      const status = step(tick);
      if (status !== SUCCESS) return status;
      const left = recall<number>(tick, this) - 1;
      keep(tick, this, left);
      return left > 0 ? RUNNING : SUCCESS;
    },
  });
}

/** The tree closes only one chain of open nodes, so this keeps each child's. A child that has succeeded has null. */
function parallel(children: Node[]): Node {
  type Chains = (Node[] | null)[];
  return custom({
    open(tick) {
      keep(
        tick,
        this,
        children.map(() => []),
      );
    },
    tick(tick) {
      const chains = recall<Chains>(tick, this);
      const depth = tick._openNodes.length;
      for (let index = 0; index < children.length; index++) {
        if (chains[index] === null) continue;
        const status = children[index]._execute(tick);
        chains[index] = status === RUNNING ? tick._openNodes.splice(depth) : null;
        if (status === FAILURE) return status;
      }
      return chains.some(Boolean) ? RUNNING : SUCCESS;
    },
    close(tick) {
      const chains = recall<Chains>(tick, this);
      for (const chain of chains) {
        for (const node of chain ?? []) {
          tick._openNodes.push(node);
          node._close(tick);
        }
      }
    },
  });
}

function leaf(action: Action<Guard>): Node {
  type Hook = (guard: Guard) => Status;
  const { start, tick } = (typeof action === 'function' ? { tick: action } : action) as { start?: Hook; tick: Hook };
  return custom({
    ...(start && { open: ({ target }: Tick) => start(target) }),
    tick: ({ target }) => statusOf(tick(target)),
  });
}

export function inBehavior3(root: TreeNode<Guard>, { conditions, actions }: Leaves, dt = 0): Entrant {
  const build = (node: TreeNode<Guard>): Node => {
    const children = 'children' in node ? node.children.map(build) : 'child' in node ? [build(node.child)] : [];
    const [child] = children;
    switch (node.type) {
      case 'sel':
        return new b3.Priority({ children });
      case 'seq':
        return new b3.Sequence({ children });
      case 'tries':
        return new b3.MemPriority({ children });
      case 'steps':
        return new b3.MemSequence({ children });
      case 'invert':
        return new b3.Inverter({ child });
      case 'while':
        return new b3.Sequence({ children: [build(node.condition), child] });
      case 'succeed':
        return custom({ tick: (tick) => (child._execute(tick) === RUNNING ? RUNNING : SUCCESS) });
      case 'repeat':
        return countdown(Number(node.times ?? Infinity), (tick) => child._execute(tick));
      case 'wait':
        return countdown(Number(node.seconds) / dt + 1, () => SUCCESS);
      case 'parallel':
        return parallel(children);
      case 'con': {
        const test = conditions[node.name];
        return custom({ tick: ({ target }) => (test(target) ? SUCCESS : FAILURE) });
      }
      case 'act':
        return leaf(actions[node.name]);
      default:
        throw new TypeError(`No node stands for "${node.type}" in behavior3js.`);
    }
  };
  const tree = new b3.BehaviorTree();
  tree.root = build(root);
  return (guards) => {
    const boards = guards.map(() => new b3.Blackboard());
    return () => {
      for (let index = 0; index < guards.length; index++) tree.tick(guards[index], boards[index]);
    };
  };
}
