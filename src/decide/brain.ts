import { createRandom } from '../core/random.ts';
import { checkProgram, type Finding } from './check.ts';
import { compile } from './compile.ts';
import { Mind } from './mind.ts';
import type { BrainOptions } from './options.ts';
import type { Program } from './program.ts';
import type { SavedMind } from './save.ts';
import type { StoredTree, TreeNode } from './tree.ts';

/** A compiled tree. It never changes, so any number of characters can share it. */
export class Brain<Agent = unknown> {
  /** @internal */
  readonly program: Program;
  /** Tells apart the random streams of agents that have no id. */
  private nameless = 0;

  /** @internal */
  constructor(program: Program) {
    program.outline.throwProblems();
    this.program = program;
  }

  /** With `saved`, the mind goes on where that one was, and no hook is called. */
  spawn(agent: Agent, saved?: SavedMind): Mind<Agent> {
    const { program } = this;
    const mind = new Mind(program, agent);
    if (saved) mind.load(saved);
    else if (program.draws && !program.options.random && mind.id === undefined)
      mind.more().random = createRandom(program.options.seed ?? 1, `#${this.nameless++}`);
    return mind;
  }

  /** A brain like this one, with these stored trees in place of those of the same names. */
  withTrees(trees: Record<string, StoredTree<Agent>>): Brain<Agent> {
    return withTrees(this.program, trees);
  }

  /** The states that cannot be reached or left, and the branches that can never run. */
  check(): Finding[] {
    return checkProgram(this.program);
  }
}

/**
 * Compiles a tree into a brain, which any number of agents can share. Throws an `InputError` that lists every unknown
 * name, even in branches that would never run.
 */
export function createBrain<Agent>(tree: TreeNode<Agent>, options: BrainOptions<Agent> = {}): Brain<Agent> {
  // The runtime only hands an agent back to the code that came with it, so it need not know its type.
  return new Brain(compile(tree as TreeNode, options as BrainOptions<unknown>));
}

export function withTrees<Agent>({ tree, options }: Program, trees: Record<string, StoredTree<never>>): Brain<Agent> {
  return new Brain(compile(tree, { ...options, trees: { ...options.trees, ...(trees as typeof options.trees) } }));
}
