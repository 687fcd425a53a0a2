import type { Problem } from '../../../core/errors.ts';
import { checkNesting } from '../../../level/limits.ts';
import { describe, Entry } from '../../../level/parse/entry.ts';
import { MOST_NODES } from '../../outline.ts';
import type { Args } from '../../tree.ts';
import { namesOf, nodesOf, plain, type Reading, type SourceNode, type SourceTree } from '../source.ts';
import { BUILT_INS, expressionIn, translate } from './translate.ts';

const KINDS = new Map<string, SourceNode['kind']>([
  ['composite', 'control'],
  ['decorator', 'control'],
  ['condition', 'condition'],
  ['tree', 'subtree'],
]);

/** The editor saves a project inside `data`, and exports it bare. */
function unwrap(root: Entry): Entry {
  const data = root.get('data');
  return data instanceof Entry && !root.has('nodes') && !root.has('trees') ? data : root;
}

export function isBehavior3(root: Entry): boolean {
  return unwrap(root).has('nodes') || unwrap(root).has('trees');
}

export function readBehavior3(roots: Entry[]): Reading {
  const projects = roots.map(unwrap);
  const written = projects.flatMap((project) => (project.has('trees') ? project.entries('trees') : [project]));
  const names = nameTrees(written);
  const declared = [...projects, ...written].flatMap((owner) => owner.entries('custom_nodes'));
  const reader = new TreeReader(
    new Map(written.flatMap((tree, index) => (tree.has('id') ? [[tree.text('id'), names[index]]] : []))),
    new Map(declared.map((node) => [node.text('name', ''), node.text('category', '')])),
  );
  const trees = written.map((tree, index) => reader.tree(tree, names[index]));
  // The selected tree is only the one that was open in the editor, which may be a part of another.
  const selected = reader.treeNames.get(projects[0].text('selectedTree', ''));
  const main = selected === undefined || namesOf(nodesOf(trees), 'subtree').includes(selected) ? undefined : selected;
  const values = nodesOf(trees).flatMap((node) => expressionIn(node) ?? []);
  return {
    trees,
    main,
    values,
    notes: reader.notes,
    translator: (options, lacking) => (tree) => translate(tree.root, options, lacking),
  };
}

/** A tree goes by its title, with its id added when others have the same. */
function nameTrees(trees: readonly Entry[]): string[] {
  const titles = trees.map((tree) => tree.text('title', '') || tree.text('id', 'main'));
  const counts = new Map<string, number>();
  for (const title of titles) counts.set(title, (counts.get(title) ?? 0) + 1);
  return titles.map((title, index) =>
    counts.get(title) === 1 ? title : `${title} (${trees[index].text('id', String(index + 1))})`,
  );
}

function childIds(node: Entry): string[] {
  return [...node.list('children'), node.get('child') ?? ''].filter((id) => id !== '' && id !== null).map(String);
}

class TreeReader {
  readonly notes: Problem[] = [];
  /** By id. */
  readonly treeNames: ReadonlyMap<string, string>;
  private readonly categories: ReadonlyMap<string, string>;
  private count = 0;

  constructor(treeNames: ReadonlyMap<string, string>, categories: ReadonlyMap<string, string>) {
    this.treeNames = treeNames;
    this.categories = categories;
  }

  tree(tree: Entry, name: string): SourceTree {
    const nodes = tree.entry('nodes');
    if (!nodes) throw tree.wrong('nodes', "an object that holds the tree's nodes by id");
    const unread = new Set(nodes.values.keys());
    const open = new Set<string>();
    const visit = (id: string, parent: Entry): SourceNode => {
      const node = nodes.entry(id);
      if (!node) throw parent.error(`there is no node with the id ${describe(id)} in the tree "${name}".`);
      if (open.has(id)) throw parent.error(`the node ${describe(id)} is inside itself.`);
      if (++this.count > MOST_NODES) throw node.error(`the trees have more than ${MOST_NODES} nodes.`);
      checkNesting(open.add(id).size, node.at);
      const children = childIds(node).map((child) => visit(child, node));
      open.delete(id);
      unread.delete(id);
      return this.node(node, children);
    };
    const rootId = tree.text('root', '');
    if (rootId === '') this.note(tree, `the tree "${name}" has no root, so it is an error to run it.`);
    const root: SourceNode =
      rootId === '' ? { kind: 'builtIn', name: 'Error', args: {}, children: [], at: tree.at } : visit(rootId, tree);
    if (unread.size === 0) return { name, root };
    this.note(tree, `${unread.size} of the nodes of "${name}" can never run: nothing joins them to its root.`);
    const inner = new Set([...unread].flatMap((id) => childIds(nodes.entry(id) ?? nodes)));
    const loose = [...unread].filter((id) => !inner.has(id)).map((id) => visit(id, nodes));
    // Whatever is still unread is in a ring, which `visit` refuses.
    for (const id of unread) visit(id, nodes);
    return { name, root, loose };
  }

  private node(node: Entry, children: SourceNode[]): SourceNode {
    const written = node.text('name');
    // Early editors kept a built-in node's settings under `parameters`.
    const args = { ...this.settings(node, 'parameters'), ...this.settings(node, 'properties') };
    const kind = this.kindOf(node, written, children.length);
    const name = kind === 'subtree' ? (this.treeNames.get(written) ?? written) : written;
    if (kind === 'builtIn') this.checkChildren(node, name, children.length);
    const title = node
      .text('title', '')
      .replace(/<(\w+)>/g, (whole, key: string) => (Object.hasOwn(args, key) ? String(args[key]) : whole));
    return { kind, name, ...(title !== '' && title !== name && { label: title }), args, children, at: node.at };
  }

  private settings(node: Entry, key: string): Args {
    const value = node.get(key);
    // Tools in PHP and Lua write an empty object as an empty list.
    return Array.isArray(value) && value.length === 0 ? {} : (plain(node.entry(key)) as Args);
  }

  private kindOf(node: Entry, name: string, children: number): SourceNode['kind'] {
    if (BUILT_INS.has(name)) return 'builtIn';
    if (children > 0) return 'control';
    if (this.treeNames.has(name)) return 'subtree';
    const category =
      node.text('category', '') || this.categories.get(name) || (node.has('children') ? 'composite' : '');
    return KINDS.get(category.toLowerCase()) ?? 'action';
  }

  private checkChildren(node: Entry, name: string, count: number): void {
    const most = BUILT_INS.get(name) ?? 0;
    if (count > most) throw node.error(`"${name}" takes ${most === 1 ? 'one child' : 'no children'}, not ${count}.`);
    if (most === 1 && count === 0) this.note(node, `this "${name}" has no child, so it is an error to run it.`);
  }

  private note({ at }: Entry, message: string): void {
    this.notes.push({ ...at, message });
  }
}
