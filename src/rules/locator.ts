import { isMap, isNode, isScalar, isSeq, type Node, type YAMLMap } from 'yaml';
import type { Part, Path } from './cursor.ts';

interface Entry {
  key?: unknown;
  value: unknown;
}

function startOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : 0) ?? 0;
}

/** Gives a function from a path to the offset in `text` of as much of it as exists. `anchored` has what each alias means. */
export function locator(
  root: unknown,
  text: string,
  anchored: ReadonlyMap<unknown, Node | undefined>,
): (path: Path, part: Part) => number {
  const indexes = new Map<YAMLMap, Map<unknown, Entry>>();
  const entryOf = (parent: unknown, key: string | number): Entry | undefined => {
    const node = anchored.get(parent) ?? parent;
    if (isSeq(node)) return Number(key) < node.items.length ? { value: node.items[Number(key)] } : undefined;
    if (!isMap(node)) return undefined;
    const named = indexes.get(node) ?? new Map(node.items.map((pair) => [isScalar(pair.key) && pair.key.source, pair]));
    indexes.set(node, named);
    const merged = named.get('<<')?.value;
    const parents = isSeq(merged) ? merged.items : [merged];
    return named.get(String(key)) ?? parents.map((other) => entryOf(other, key)).find(Boolean);
  };

  return (path, part) => {
    let entry: Entry = { value: root };
    for (const key of path) {
      const next = entryOf(entry.value, key);
      if (next === undefined) return startOf(entry.key ?? entry.value);
      entry = next;
    }
    if (part === 'key' || !isNode(entry.value)) return startOf(entry.key ?? entry.value);
    const start = startOf(entry.value);
    if (part === 0 || !isScalar(entry.value)) return start;
    // Escapes and folded lines move the characters about, so those values are pointed at whole.
    const written = text.slice(start, entry.value.range?.[1]).indexOf(String(entry.value.value).trimEnd());
    return written < 0 ? start : start + written + part;
  };
}
