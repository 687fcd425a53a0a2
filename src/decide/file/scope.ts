import type * as z from 'zod/mini';
import type { Cursor } from '../../rules/cursor.ts';
import type { Vocabulary } from '../../rules/terms.ts';
import type { Targets, TreeNode } from '../tree.ts';
import type { machineSchema, utilitySchema } from './schema.ts';

export type Fields = Record<string, unknown>;

/** Each reports what is misshapen in a node, and gives the rest. */
export interface NodeChecks {
  machine(written: unknown, at: Cursor): z.input<typeof machineSchema> | undefined;
  utility(written: unknown, at: Cursor): z.input<typeof utilitySchema> | undefined;
}

/** What the names in a brain file mean, for one sort of agent. */
export interface BrainScope<Agent> {
  vocabulary: Vocabulary<Agent>;
  /** @internal */
  checks: NodeChecks;
  /** The names of the things that it can be told to do. */
  words: readonly string[];
  /** `node` holds the word, with its argument. `at` points at that argument, and `nodeAt` at the whole. */
  leaf(word: string, node: Fields, scope: BrainScope<Agent>, nodeAt: Cursor, at: Cursor): TreeNode<Agent>;
  /** The keys that may stand beside `do`, such as `claim`, and the node that one of them makes of its child. */
  wrappers?: readonly string[];
  wrap?(name: string, node: Fields, child: TreeNode<Agent>, scope: BrainScope<Agent>, at: Cursor): TreeNode<Agent>;
  /** What a utility's option means by `targets`. */
  targets(name: string, at: Cursor): Targets<Agent>;
  /** Conditions that the brain looks up by name when one stands alone. */
  conditions?: readonly string[];
  /** Tells apart the uses of a stored tree. */
  use?: string;
  /** The body's action that this is part of. */
  bodyAction?: string;
}

/** Turns a node as it is written into a tree, and reports each of its faults. */
export type CompileNode<Agent> = (written: unknown, scope: BrainScope<Agent>, at: Cursor) => TreeNode<Agent>;
