import type { Problem } from '../../../core/errors.ts';
import { suggest } from '../../../core/suggest.ts';
import type { XmlElement } from '../../../level/parse/xml.ts';
import type { Reading, SourceNode, SourceTree } from '../source.ts';
import { lookUp } from '../supplied.ts';
import { type BuiltIn, BUILT_INS } from './built-ins.ts';
import { POSTCONDITIONS, PRECONDITIONS } from './decorators.ts';
import { Translator } from './translate.ts';
import { truthOf } from './values.ts';

/** The tags that name their node in `ID`. */
const KINDS: Record<string, SourceNode['kind']> = {
  Action: 'action',
  Condition: 'condition',
  Control: 'control',
  Decorator: 'control',
  SubTree: 'subtree',
  SubTreePlus: 'subtree',
};

/** Version 3's words, which linger in files that were converted by hand. */
const OLD_NODES: Record<string, string> = {
  SequenceStar: 'SequenceWithMemory',
  RetryUntilSuccesful: 'RetryUntilSuccessful',
};
const OLD_PORTS: Record<string, string> = {
  success_threshold: 'success_count',
  failure_threshold: 'failure_count',
  __autoremap: '_autoremap',
  __shared_blackboard: '_autoremap',
};

const RESERVED = [...Object.keys(PRECONDITIONS), ...POSTCONDITIONS, '_autoremap', '_description', '_uid', '_fullpath'];

export function readBtcpp(roots: XmlElement[]): Reading {
  const notes: Problem[] = [];
  for (const root of roots) {
    if (root.tag !== 'root') throw root.error(`a BehaviorTree.CPP file starts with <root>, not <${root.tag}>.`);
    if (root.text('BTCPP_format', '') !== '4')
      notes.push({ ...root.at, message: 'this file does not say BTCPP_format="4". It is read as version 4.' });
    for (const { tag, at } of root.children) {
      if (['BehaviorTree', 'TreeNodesModel', 'include'].includes(tag)) continue;
      notes.push({ ...at, message: `<${tag}> is not inside a <BehaviorTree>, so it is not read.` });
    }
  }
  const models = roots.flatMap((root) => root.all('TreeNodesModel')).flatMap(({ children }) => children);
  const reader = new NodeReader(models, notes);
  const trees = roots.flatMap((root) => root.all('BehaviorTree')).flatMap((tree) => reader.tree(tree));
  const names = trees.map(({ name }) => name);
  const named = roots[0].text('main_tree_to_execute', '');
  const main = names.includes(named) ? named : undefined;
  if (named !== '' && main === undefined)
    notes.push({ ...roots[0].at, message: `there is no tree "${named}" to execute. ${suggest(named, names)}` });
  const translator: Reading['translator'] = (options) => {
    const one = new Translator(trees, options);
    return (tree, params) => one.tree(tree, params);
  };
  return { trees, main, notes, translator };
}

class NodeReader {
  /** What Groot knows of the custom nodes, and apart from them of the subtrees, by ID. */
  private readonly nodeModels = new Map<string, XmlElement>();
  private readonly treeModels = new Map<string, XmlElement>();
  private readonly notes: Problem[];

  constructor(models: readonly XmlElement[], notes: Problem[]) {
    for (const model of models)
      (model.tag === 'SubTree' ? this.treeModels : this.nodeModels).set(model.text('ID', ''), model);
    this.notes = notes;
  }

  tree(tree: XmlElement): SourceTree[] {
    const name = tree.text('ID', 'main');
    const [root, second] = tree.children;
    if (second) throw second.error(`the tree "${name}" has a second root. Put its nodes in a <Sequence>.`);
    if (!root) this.notes.push({ ...tree.at, message: `the tree "${name}" is empty, so it is left out.` });
    return root ? [{ name, root: this.node(root) }] : [];
  }

  private node(element: XmlElement): SourceNode {
    const { tag, at } = element;
    const tagged = lookUp(KINDS, tag);
    const written = tagged ? element.text('ID') : tag;
    const name = tagged === 'subtree' ? written : (lookUp(OLD_NODES, written) ?? written);
    const builtIn = tagged === 'subtree' ? undefined : lookUp(BUILT_INS, name);
    const model = builtIn ? undefined : (tagged === 'subtree' ? this.treeModels : this.nodeModels).get(name);
    const children = element.children.map((child) => this.node(child));
    const declared = tagged ?? lookUp(KINDS, model?.tag ?? '') ?? (children.length > 0 ? 'control' : 'action');
    const kind = builtIn ? 'builtIn' : declared;
    if (kind !== 'control') checkChildren(element, name, builtIn?.children ?? [0, 0]);
    const ports = this.ports(element, name, builtIn, tagged === 'subtree');
    const sharesAll = truthOf(ports.get('_autoremap') ?? false);
    for (const port of sharesAll ? [] : (model?.children ?? [])) {
      const fallback = port.text('default', '');
      if (fallback !== '' && !ports.has(port.text('name'))) ports.set(port.text('name'), fallback);
    }
    const label = element.text('name', name);
    return {
      kind,
      name,
      ...(label !== name && label !== '' && { label }),
      args: Object.fromEntries(ports),
      children,
      at,
    };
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
