import type { Problem } from '../../../core/errors.ts';
import { suggest } from '../../../core/suggest.ts';
import type { XmlElement } from '../../../level/parse/xml-element.ts';
import type { Reading, SourceNode, SourceTree } from '../source.ts';
import { lookUp } from '../supplied.ts';
import { type BuiltIn, BUILT_INS } from './built-ins.ts';
import { POSTCONDITIONS, PRECONDITIONS } from './decorators.ts';
import { Translator } from './translate.ts';
import { truthOf } from './values.ts';
import { fitsBuiltIn, isNewNode, OLD_NODES, OLD_PORTS, version3Files } from './version.ts';
import { type OldNode, portsOfVersion3, SHARED, VERSION_3 } from './version3.ts';

/** The tags that name their node in `ID`. */
const KINDS: Record<string, SourceNode['kind']> = {
  Action: 'action',
  Condition: 'condition',
  Control: 'control',
  Decorator: 'control',
  SubTree: 'subtree',
  SubTreePlus: 'subtree',
};

const RESERVED = [...Object.keys(PRECONDITIONS), ...POSTCONDITIONS, '_autoremap', '_description', '_uid', '_fullpath'];

export function readBtcpp(roots: XmlElement[]): Reading {
  const notes: Problem[] = [];
  for (const root of roots) {
    if (root.tag !== 'root') throw root.error(`a BehaviorTree.CPP file starts with <root>, not <${root.tag}>.`);
    for (const { tag, at } of root.children) {
      if (['BehaviorTree', 'TreeNodesModel', 'include'].includes(tag)) continue;
      notes.push({ ...at, message: `<${tag}> is not inside a <BehaviorTree>, so it is not read.` });
    }
  }
  const models = roots.flatMap((root) => root.all('TreeNodesModel')).flatMap(({ children }) => children);
  const oldFiles = version3Files(roots, new Set(models.map((model) => model.text('ID', ''))), notes);
  const reader = new NodeReader(models, treesUsedByTag(roots), notes);
  const trees = roots.flatMap((root) =>
    root.all('BehaviorTree').flatMap((tree) => reader.tree(tree, oldFiles.has(root))),
  );
  const names = trees.map(({ name }) => name);
  const named = roots[0].text('main_tree_to_execute', '');
  const main = names.includes(named) ? named : undefined;
  if (named !== '' && main === undefined)
    notes.push({ ...roots[0].at, message: `there is no tree "${named}" to execute. ${suggest(named, names)}` });
  const translator: Reading['translator'] = (options) => {
    const one = new Translator(trees, reader.version3, options);
    return (tree, params) => one.tree(tree, params);
  };
  return { trees, main, notes, translator };
}

/** Version 3 can use a tree by its name alone. One that has a node of its own name is named after the game's node. */
function treesUsedByTag(roots: readonly XmlElement[]): Set<string> {
  const has = (parent: XmlElement, name: string): boolean =>
    parent.children.some((child) => child.tag === name || has(child, name));
  const trees = roots.flatMap((root) => root.all('BehaviorTree'));
  return new Set(trees.filter((tree) => !has(tree, tree.text('ID', ''))).map((tree) => tree.text('ID', '')));
}

class NodeReader {
  /** The nodes that are of version 3. */
  readonly version3 = new Map<SourceNode, OldNode>();
  private readonly usedByTag: ReadonlySet<string>;
  /** What Groot knows of the custom nodes, and apart from them of the subtrees, by ID. */
  private readonly nodeModels = new Map<string, XmlElement>();
  private readonly treeModels = new Map<string, XmlElement>();
  private readonly notes: Problem[];

  constructor(models: readonly XmlElement[], usedByTag: ReadonlySet<string>, notes: Problem[]) {
    this.usedByTag = usedByTag;
    for (const model of models)
      (model.tag === 'SubTree' ? this.treeModels : this.nodeModels).set(model.text('ID', ''), model);
    this.notes = notes;
  }

  tree(tree: XmlElement, isOld: boolean): SourceTree[] {
    const name = tree.text('ID', 'main');
    const [root, second] = tree.children;
    if (second) throw second.error(`the tree "${name}" has a second root. Put its nodes in a <Sequence>.`);
    if (!root) this.notes.push({ ...tree.at, message: `the tree "${name}" is empty, so it is left out.` });
    return root ? [{ name, root: this.node(root, isOld) }] : [];
  }

  private node(element: XmlElement, isOld: boolean): SourceNode {
    const { tag, at } = element;
    const isTreeTag =
      isOld &&
      this.usedByTag.has(tag) &&
      !lookUp(VERSION_3, tag) &&
      !this.nodeModels.has(tag) &&
      element.children.length === 0;
    const tagged = lookUp(KINDS, tag) ?? (isTreeTag ? 'subtree' : undefined);
    const written = lookUp(KINDS, tag) ? element.text('ID') : tag;
    const name = tagged === 'subtree' ? written : (lookUp(OLD_NODES, written) ?? written);
    const builtIn = tagged === 'subtree' ? undefined : this.builtIn(element, written, name, isOld);
    const model = builtIn ? undefined : (tagged === 'subtree' ? this.treeModels : this.nodeModels).get(name);
    const children = element.children.map((child) => this.node(child, isOld));
    const declared = tagged ?? lookUp(KINDS, model?.tag ?? '') ?? (children.length > 0 ? 'control' : 'action');
    const kind = builtIn ? 'builtIn' : declared;
    if (kind !== 'control') checkChildren(element, name, builtIn?.children ?? [0, 0]);
    const ports = this.ports(element, name, builtIn, tagged === 'subtree');
    const sharesAll = truthOf(ports.get('_autoremap') ?? false);
    for (const port of sharesAll || (isOld && tagged === 'subtree') ? [] : (model?.children ?? [])) {
      const fallback = port.text('default', '');
      if (fallback !== '' && !ports.has(port.text('name'))) ports.set(port.text('name'), fallback);
    }
    const label = element.text('name', name);
    const node: SourceNode = {
      kind,
      name,
      ...(label !== name && label !== '' && { label }),
      args: Object.fromEntries(ports),
      children,
      at,
    };
    const isPlainSubtree = tagged === 'subtree' && tag !== 'SubTreePlus';
    const isShared = isPlainSubtree && truthOf(element.get(SHARED) ?? false);
    if (isOld) this.version3.set(node, { ports: portsOfVersion3(node.args, isPlainSubtree, isShared), isTreeTag });
    return node;
  }

  /** In version 3 a game could give its own node a name that version 4 has since taken. */
  private builtIn(element: XmlElement, written: string, name: string, isOld: boolean): BuiltIn | undefined {
    const isOwn = isOld && isNewNode(written) && (this.nodeModels.has(name) || !fitsBuiltIn(element, name));
    return isOwn ? undefined : lookUp(isOld ? VERSION_3 : BUILT_INS, name);
  }

  private ports(
    element: XmlElement,
    name: string,
    builtIn: BuiltIn | undefined,
    isTree: boolean,
  ): Map<string, unknown> {
    const ports = new Map<string, unknown>();
    for (const [written, value] of element.values) {
      if (written === 'ID' || written === 'name') continue;
      const port = ((builtIn || isTree) && lookUp(OLD_PORTS, written)) || written;
      const known = port.startsWith('_') ? RESERVED : builtIn?.ports;
      if (known && !known.includes(port))
        this.notes.push({ ...element.at, message: `${name} has no "${port}". ${suggest(port, known)}` });
      ports.set(port, value);
    }
    return ports;
  }
}

function checkChildren(element: XmlElement, name: string, [least, most]: BuiltIn['children']): void {
  const count = element.children.length;
  if (count >= least && count <= most) return;
  const wanted =
    least === most ? String(least || 'no') : most === Infinity ? `at least ${least}` : `${least} or ${most}`;
  throw element.error(`${name} takes ${wanted} ${least === 1 ? 'child' : 'children'}, not ${count}.`);
}
