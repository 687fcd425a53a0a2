import type { Problem } from '../../../core/errors.ts';
import { suggest } from '../../../core/suggest.ts';
import type { Entry } from '../../../level/parse/entry.ts';
import { plain, type Reading, type SourceNode, type SourceTree } from '../source.ts';
import type { Args } from '../../tree.ts';
import { translate } from './translate.ts';
import { AMOUNTS, CALLBACKS, COMPOSITES, DECORATORS, GUARDS, TYPES } from './words.ts';

/** The first file's unnamed root is the tree "main". That of a later file goes by the file's name. */
export function readMistreevous(roots: Entry[]): Reading {
  const notes: Problem[] = [];
  const ids = new Set(roots.map((root) => root.get('id')));
  const files = new Set<string>();
  let main: string | undefined;
  const trees = roots.map((root): SourceTree => {
    if (root.get('type') !== 'root') throw root.error(`a tree must start with "root", not "${root.text('type')}".`);
    const child = readChild(root, notes);
    if (root.has('id')) {
      if ([...GUARDS, ...CALLBACKS].some((key) => root.has(key)))
        notes.push({ ...root.at, message: 'mistreevous ignores the guards and callbacks of a named root.' });
      return { name: root.text('id'), root: child };
    }
    const { file } = root.at;
    if (files.has(file)) throw root.error('only one root can be without a name. Name the others: root [Name].');
    files.add(file);
    let name = file.replace(/^.*[\\/]|\.[^.\\/]*$/g, '');
    if (file === roots[0].at.file) {
      for (name = 'main'; ids.has(name);) name += "'";
      main = name;
    }
    return { name, root: withAttributes(child, root) };
  });
  return { trees, main, notes, translator: (options) => (tree) => translate(tree.root, options) };
}

function readChild(parent: Entry, notes: Problem[]): SourceNode {
  const child = parent.entry('child');
  if (!child) throw parent.error(`"${parent.text('type')}" needs a child.`);
  return withAttributes(readNode(child, notes), child);
}

function readNode(node: Entry, notes: Problem[]): SourceNode {
  const { at } = node;
  const type = node.text('type');
  if (type === 'root') throw node.error('a root cannot be inside another node. A "}" may be missing before it.');
  if (!TYPES.includes(type)) throw node.error(`"${type}" is not a node. ${suggest(type, TYPES)}`);
  if (type === 'action' || type === 'condition') return readCall(node, type);
  if (type === 'branch') return { kind: 'subtree', name: node.text('ref'), args: {}, children: [], at };
  const children = DECORATORS.includes(type)
    ? [readChild(node, notes)]
    : node.entries('children').map((child) => withAttributes(readNode(child, notes), child));
  if (COMPOSITES.includes(type) && children.length === 0) throw node.error(`"${type}" needs at least one child.`);
  const args = type === 'lotto' ? readWeights(node, children.length, notes) : readAmount(node, AMOUNTS[type]);
  return { kind: 'builtIn', name: type, args, children, at };
}

function readCall(call: Entry, kind: 'action' | 'condition'): SourceNode {
  const name = call.text('call');
  if (name === '') throw call.wrong('call', "a function's name");
  return { kind, name, args: { values: plain(call.list('args')) }, children: [], at: call.at };
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function readAmount(node: Entry, field: string | undefined): Args {
  if (field === undefined || !node.has(field)) return {};
  const amount = node.get(field);
  const isRange = Array.isArray(amount) && amount.length === 2 && amount.every(isCount) && amount[0] <= amount[1];
  if (!isRange && !isCount(amount)) throw node.wrong(field, 'a whole number from 0 up, or a least and a most');
  return { [field]: amount };
}

function readWeights(node: Entry, children: number, notes: Problem[]): Args {
  if (!node.has('weights')) return {};
  const weights = node.list('weights');
  if (weights.length !== children || !weights.every(isCount))
    throw node.error(`this lotto needs a whole number from 0 up as the weight of each of its ${children} children.`);
  if (weights.includes(0)) notes.push({ ...node.at, message: 'mistreevous counts a weight of 0 as 1.' });
  return { weights };
}

/** Guards and callbacks become nodes round the one that has them. What they call comes before it. */
function withAttributes(inner: SourceNode, node: Entry): SourceNode {
  const calls = CALLBACKS.flatMap((label) => {
    const callback = node.entry(label);
    return callback ? [{ ...readCall(callback, 'action'), label }] : [];
  });
  const called: SourceNode = { kind: 'builtIn', name: 'callbacks', args: {}, children: [...calls, inner], at: node.at };
  return GUARDS.reduceRight(
    (child, name): SourceNode => {
      const guard = node.entry(name);
      if (!guard) return child;
      const args = guard.flag('succeedOnAbort') ? { succeedOnAbort: true } : {};
      return { kind: 'builtIn', name, args, children: [readCall(guard, 'condition'), child], at: guard.at };
    },
    calls.length > 0 ? called : inner,
  );
}
