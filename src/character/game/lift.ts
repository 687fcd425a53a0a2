import { hash } from '../../core/hash.ts';
import { Brain } from '../../decide/brain.ts';
import { mapTree } from '../../decide/map-tree.ts';
import type { BrainOptions } from '../../decide/options.ts';
import type { TreeNode } from '../../decide/tree.ts';
import { type Cursor, isMap } from '../../rules/cursor.ts';
import { namesIn } from '../../rules/syntax.ts';
import { RESERVED_NAMES } from '../../rules/vocabulary.ts';
import type { Actor } from '../tasks/game-words.ts';
import { outlineOfTree } from './outline.ts';
import type { GameCode } from './own-words.ts';
import type { CodeTree } from './trees.ts';

/** Beside `type`, each sort of node has one of these. No node of a file does. */
const NODE_FIELDS = ['name', 'children', 'child', 'seconds', 'states', 'options', 'condition'];

/** What `createBrain` takes that has no meaning in a cast. */
const UNUSED_OPTIONS = ['body', 'onTransition', 'onPose', 'onTarget'] as const;

/** Only under these keys may a tree stand. */
const BRAIN_FIELDS = ['brain', 'controls', 'body', 'trees'];

function isTree(data: unknown): data is TreeNode | Brain {
  return (
    data instanceof Brain || (isMap(data) && typeof data.type === 'string' && NODE_FIELDS.some((key) => key in data))
  );
}

/**
 * Takes the closures and trees out of a definition that was made in code, and puts in their places the names of new
 * words. So a definition is always plain data, which can be hashed and recorded.
 */
export function liftCode(definition: unknown, words: GameCode, at: Cursor): [unknown, GameCode] {
  const conditions: Record<string, (actor: Actor) => boolean> = {};
  const trees: Record<string, CodeTree> = {};
  const names = new Map<unknown, string>();
  let taken: Set<string> | undefined;
  const freeName = (wanted: string): string => {
    taken ??= new Set([
      ...RESERVED_NAMES,
      ...namesOf(definition),
      ...Object.keys({ ...words.conditions, ...words.values }),
    ]);
    let name = wanted;
    for (let number = 1; taken.has(name) || name in Object.prototype; number++) name = wanted + number;
    taken.add(name);
    return name;
  };
  const lift = (data: unknown, dataAt: Cursor, isBrain: boolean): unknown => {
    if (names.has(data)) return names.get(data);
    if (typeof data === 'function') {
      const isNamed = /^\p{L}[\p{L}\p{N}_]*$/u.test(data.name) && data.name !== dataAt.path.at(-1);
      const name = freeName(isNamed ? data.name : 'closure');
      conditions[name] = data as (actor: Actor) => boolean;
      return names.set(data, name).get(data);
    }
    if (isBrain && isTree(data)) {
      const tree = (data instanceof Brain ? standalone(data, dataAt) : data) as CodeTree;
      // A save can then tell that the tree has been edited.
      const name = freeName(`tree_${hash(outlineOfTree(tree)).slice(0, 8)}`);
      trees[name] = tree;
      return names.set(data, name).get(data);
    }
    if (typeof data !== 'object' || data === null) return data;
    const entries = Object.entries(data).map(([key, part]) => {
      const isField = BRAIN_FIELDS.includes(key) && dataAt.path.length === (key === 'trees' ? 0 : 2);
      return [key, lift(part, dataAt.at(Array.isArray(data) ? Number(key) : key), isBrain || isField)] as const;
    });
    if (entries.every(([key, part]) => Object.is(part, (data as Record<string, unknown>)[key]))) return data;
    return Array.isArray(data) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  };
  const lifted = lift(definition, at, false);
  if (names.size === 0) return [definition, words];
  return [
    lifted,
    { ...words, conditions: { ...words.conditions, ...conditions }, trees: { ...words.trees, ...trees } },
  ];
}

/** Every key in some data, and every name in its text. */
function namesOf(data: unknown): string[] {
  if (typeof data === 'string') return namesIn(data);
  if (typeof data !== 'object' || data === null || isTree(data)) return [];
  return Object.entries(data).flatMap(([key, part]) => [key, ...namesOf(part)]);
}

/** A brain's tree, with each function and stored tree that its options name put in its place. */
function standalone({ program }: Brain, at: Cursor): TreeNode {
  const options: BrainOptions<unknown> = program.options;
  for (const name of UNUSED_OPTIONS.filter((one) => options[one] !== undefined))
    at.report(`a kind's brain cannot have the option "${name}". Use the kind's "body", and the cast's events.`);
  const fill = (node: TreeNode): TreeNode => {
    if (node.type === 'con') return { ...node, test: node.test ?? options.conditions?.[node.name] };
    if (node.type === 'act') return { ...node, action: node.action ?? options.actions?.[node.name] };
    if (node.type === 'control') return { ...node, control: node.control ?? options.controls?.[node.name] };
    if (node.type === 'subtree' && !node.tree) {
      const stored = options.trees?.[node.name];
      const tree = typeof stored === 'function' ? stored(node.params ?? {}) : stored;
      return { ...node, tree: tree && mapTree(tree, fill) };
    }
    if (node.type !== 'utility') return node;
    const filled = node.options.map(({ targets, considerations, ...option }) => ({
      ...option,
      targets: typeof targets === 'string' ? options.targets?.[targets] : targets,
      considerations: considerations?.map((one) => ({ ...one, input: one.input ?? options.inputs?.[one.name] })),
    }));
    return { ...node, options: filled };
  };
  return mapTree(program.tree, fill);
}
