import type { Problem, SourcePosition } from '../../core/errors.ts';
import { Entry } from '../../level/parse/entry.ts';
import type { BrainOptions } from '../options.ts';
import type { Amount, Args, TreeNode } from '../tree.ts';

/** A node as its file has it. All but the `builtIn` ones name something that the game or another tree supplies. */
export interface SourceNode {
  kind: 'builtIn' | 'condition' | 'action' | 'control' | 'subtree';
  name: string;
  /** The title that its author gave it. */
  label?: string;
  args: Args;
  children: SourceNode[];
  at: SourcePosition;
}

export interface SourceTree {
  name: string;
  root: SourceNode;
  /** Branches that are in the file but not joined to the root. They never run. */
  loose?: SourceNode[];
}

export interface ImportOptions<Agent> extends BrainOptions<Agent> {
  /** Names that BehaviorTree.CPP scripts and switches use for numbers. */
  enums?: Record<string, number>;
  /** The numbers that a Behavior3 file writes as its host's own expressions, by their text. */
  values?: Record<string, Amount<Agent>>;
}

/** What a format's reader makes of some files. */
export interface Reading {
  trees: SourceTree[];
  /** The tree that the files say to run. */
  main?: string;
  notes: Problem[];
  /** The host's own expressions that stand for numbers. */
  values?: string[];
  /**
   * Gives the function that turns a tree into the runtime's nodes. It throws at a built-in node that is wrong, and adds
   * to `lacking` each value that the options lack.
   */
  translator(options: ImportOptions<unknown>, lacking: Problem[]): (tree: SourceTree, params: Args) => TreeNode;
}

/** Every node of some trees, in the order of the file. Subtrees are not entered. */
export function nodesOf(trees: readonly SourceTree[]): SourceNode[] {
  const found: SourceNode[] = [];
  const visit = (node: SourceNode): void => {
    found.push(node);
    node.children.forEach(visit);
  };
  for (const { root, loose = [] } of trees) [root, ...loose].forEach(visit);
  return found;
}

export function namesOf(nodes: readonly SourceNode[], kind: SourceNode['kind']): string[] {
  return [...new Set(nodes.filter((node) => node.kind === kind).map(({ name }) => name))];
}

/** A parsed JSON value as plain data. */
export function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (!(value instanceof Entry)) return value;
  return Object.fromEntries([...value.values].map(([key, inner]) => [key, plain(inner)]));
}

/** A node's arguments, behind getters that check them. */
export function settingsOf({ args, at }: SourceNode): Entry {
  const settings = new Entry(at);
  for (const [key, value] of Object.entries(args)) settings.values.set(key, value);
  return settings;
}
