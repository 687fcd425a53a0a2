import { InputError, inputError, type Problem } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { type Brain, createBrain } from '../brain.ts';
import { subtree } from '../nodes.ts';
import { DEEPEST, MOST_NODES } from '../outline.ts';
import type { Args, TreeNode } from '../tree.ts';
import { type ImportOptions, namesOf, nodesOf, type Reading, type SourceNode, type SourceTree } from './source.ts';

export type TreeFormat = 'mistreevous' | 'Behavior3' | 'BehaviorTree.CPP';

/** The trees of some files, and the names that the game must supply to run them. */
export class ImportedTrees {
  readonly format: TreeFormat;
  readonly trees: readonly SourceTree[];
  /** The tree that the file says to run, or else the first that no other uses. */
  readonly main: string;
  readonly conditions: readonly string[];
  readonly actions: readonly string[];
  /** Custom composites and decorators. */
  readonly controls: readonly string[];
  /** Trees that are used but are not in the files. */
  readonly subtrees: readonly string[];
  /** Numbers that the file writes as its host's own expressions. */
  readonly values: readonly string[];
  /** What is allowed, but may not be what its author meant. */
  readonly notes: readonly Problem[];
  private readonly translator: Reading['translator'];

  /** @internal */
  constructor(format: TreeFormat, { trees, main, notes, values = [], translator }: Reading) {
    const byName = indexTrees(trees);
    checkSubtrees(byName);
    const translate = translator({}, []);
    for (const tree of trees) translate(tree, {});
    const nodes = nodesOf(trees);
    const used = new Set(namesOf(nodes, 'subtree'));
    this.format = format;
    this.main = main ?? (trees.find(({ name }) => !used.has(name)) ?? trees[0]).name;
    this.trees = trees;
    this.conditions = namesOf(nodes, 'condition').sort();
    this.actions = namesOf(nodes, 'action').sort();
    this.controls = namesOf(nodes, 'control').sort();
    this.subtrees = [...used].filter((name) => !byName.has(name)).sort();
    this.values = [...new Set(values)].sort();
    this.notes = notes;
    this.translator = translator;
  }

  /**
   * Runs the tree of that name, or a node of your own in which `subtree` can name any of them. Throws an InputError
   * that lists all that it uses and the options lack.
   */
  createBrain<Agent>(options: ImportOptions<Agent> = {}, root: string | TreeNode<Agent> = this.main): Brain<Agent> {
    const lacking: Problem[] = [];
    const translate = this.translator(options as ImportOptions<unknown>, lacking);
    const own = this.trees.map((tree) => [tree.name, (params: Args) => translate(tree, params)]);
    const trees = { ...Object.fromEntries(own), ...options.trees };
    if (typeof root === 'string' && !Object.hasOwn(trees, root))
      throw new RangeError(`There is no tree "${root}". ${suggest(root, Object.keys(trees))}`);
    try {
      const brain = createBrain(typeof root === 'string' ? subtree(root) : root, { ...options, trees });
      if (lacking.length === 0) return brain;
    } catch (error) {
      if (!(error instanceof InputError) || lacking.length === 0) throw error;
      throw new InputError([...error.problems, ...lacking]);
    }
    throw new InputError(lacking);
  }
}

function indexTrees(trees: readonly SourceTree[]): Map<string, SourceTree> {
  const byName = new Map<string, SourceTree>();
  for (const tree of trees) {
    const first = byName.get(tree.name)?.root.at;
    if (first)
      throw inputError(tree.root.at, `there is already a tree "${tree.name}", at ${first.file}:${first.line}.`);
    byName.set(tree.name, tree);
  }
  return byName;
}

interface Extent {
  nodes: number;
  depth: number;
}

/** Refuses a tree that uses itself, or is too big with its subtrees written out. Each is measured once. */
function checkSubtrees(trees: ReadonlyMap<string, SourceTree>): void {
  const extents = new Map<SourceTree, Extent>();
  const open: string[] = [];
  const refuse = ({ at }: SourceNode, excess: string): never => {
    throw inputError(at, `this tree ${excess}, with its subtrees written out.`);
  };
  const measureTree = (tree: SourceTree, above: number): Extent => {
    open.push(tree.name);
    const extent = extents.get(tree) ?? measure(tree.root, above);
    extents.set(tree, extent);
    open.pop();
    return extent;
  };
  const measure = (node: SourceNode, above: number): Extent => {
    const used = node.kind === 'subtree' ? trees.get(node.name) : undefined;
    if (used && open.includes(used.name)) {
      const chain = [...open.slice(open.indexOf(used.name)), used.name].join(', then ');
      throw inputError(node.at, `the tree "${used.name}" is used inside itself: ${chain}.`);
    }
    const tooDeep = `is nested more than ${DEEPEST} deep`;
    if (above > DEEPEST) refuse(node, tooDeep);
    const parts = used ? [measureTree(used, above + 1)] : node.children.map((child) => measure(child, above + 1));
    const nodes = parts.reduce((sum, part) => sum + part.nodes, 1);
    const depth = parts.reduce((most, part) => Math.max(most, part.depth), 0) + 1;
    if (depth > DEEPEST) refuse(node, tooDeep);
    if (nodes > MOST_NODES) refuse(node, `has more than ${MOST_NODES} nodes`);
    return { nodes, depth };
  };
  for (const tree of trees.values()) measureTree(tree, 0);
}
