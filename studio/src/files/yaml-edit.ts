import { hash } from 'gumption/core';
import { diff3Merge } from 'node-diff3';
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';

export type Path = readonly (string | number)[];
export type Change = (document: Document) => void;

/** Definitions are written as blocks, and what is inside them on one line. */
const DEFINITION_DEPTH = 2;

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key)
        ? (inner as Record<string, unknown>)[key]
        : undefined,
    data,
  );
}

/** Both sides' changes to some lines. Where they meet, `ours` wins, and `isClean` is false. */
export function mergeTexts(base: string, ours: string, theirs: string): { text: string; isClean: boolean } {
  const regions = diff3Merge(
    ...([ours, base, theirs].map((text) => text.split('\n')) as [string[], string[], string[]]),
  );
  return {
    text: regions.flatMap((region) => region.ok ?? region.conflict?.a ?? []).join('\n'),
    isClean: regions.every((region) => !region.conflict),
  };
}

/** The text after a change. Lines that it does not touch stay as they were typed. */
export function changeText(text: string, change: Change): string {
  const document = parseDocument(text, { merge: true });
  if (document.errors.length > 0) throw new Error('Mend the text first: it cannot be read as YAML.');
  const indent = /^ +(?=[^\s#])/m.exec(text)?.[0].length ?? 2;
  const print = (): string => document.toString({ lineWidth: 0, singleQuote: true, indent });
  const before = print();
  change(document);
  if (/^\s*\{/.test(text)) return `${JSON.stringify(document.toJS(), null, indent)}\n`;
  const after = print();
  const tidy = (printed: string): string => printed.replaceAll('[ ', '[').replace(/(?<=\S) \]/g, ']');
  const wanted = hash(document.toJS());
  const isRight = (candidate: string): boolean => {
    const reread = parseDocument(candidate, { merge: true });
    return reread.errors.length === 0 && hash(reread.toJS()) === wanted;
  };
  const [base, ours] = [tidy(before), tidy(after)];
  return [keepUntouched(base, ours, text), mergeTexts(base, ours, text).text].find(isRight) ?? after;
}

/** When printing kept the number of lines, each unchanged line can be taken from the text itself. */
function keepUntouched(base: string, changed: string, text: string): string {
  const [old, next, typed] = [base, changed, text].map((one) => one.trimEnd().split('\n'));
  if (old.length !== typed.length) return mergeTexts(base, changed, text).text;
  const asTyped = new Map(old.map((line, index) => [line, typed[index]]));
  return `${next.map((line) => asTyped.get(line) ?? line).join('\n')}\n`;
}

/** The collection at a path, made if it is missing. `next` is the key that will be used in it. */
function collectionAt(document: Document, path: Path, next: string | number): YAMLMap | YAMLSeq {
  let node = document.contents as YAMLMap | YAMLSeq;
  path.forEach((key, depth) => {
    const found: unknown = node.get(key, true);
    let inner = isAlias(found) ? found.resolve(document) : found;
    if (!isCollection(inner)) {
      const file = isScalar(inner) && depth === 0 && key === 'level' ? { file: inner.value } : {};
      inner = document.createNode(typeof (path[depth + 1] ?? next) === 'number' ? [] : file, {
        flow: depth >= DEFINITION_DEPTH,
      });
      node.set(key, inner);
    }
    node = inner as YAMLMap | YAMLSeq;
    if (node.items.length === 0 && depth < DEFINITION_DEPTH) node.flow = false;
  });
  return node;
}

/** Undefined deletes. */
export function setAt(path: Path, value: unknown): Change {
  return (document) => {
    const key = path[path.length - 1];
    const parent = collectionAt(document, path.slice(0, -1), key);
    if (value === undefined) return void parent.delete(key);
    const old: unknown = parent.get(key, true);
    if (isScalar(old) && typeof value !== 'object')
      return void Object.assign(old, { value, type: undefined, source: undefined });
    const node = document.createNode(value, {
      flow: path.length > DEFINITION_DEPTH && !(isCollection(old) && !old.flow),
    });
    if (isScalar(old) || isCollection(old))
      Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, spaceBefore: old.spaceBefore });
    parent.set(key, node);
  };
}

export function swapItems(list: Path, a: number, b: number): Change {
  return (document) => {
    const node = collectionAt(document, list, a);
    if (isSeq(node)) [node.items[a], node.items[b]] = [node.items[b], node.items[a]];
  };
}

export function renameKey(map: Path, from: string, to: string): Change {
  return (document) => {
    const node = collectionAt(document, map, from);
    const key = isMap(node) && node.items.find((pair) => String(pair.key) === from)?.key;
    if (isScalar(key)) Object.assign(key, { value: to, type: undefined, source: undefined });
    else if (isMap(node)) for (const pair of node.items) if (pair.key === from) pair.key = to;
  };
}
