import { isMap, listOf } from '../ui/values.ts';
import { type DataEdit, isWithin, type Path, valueAt } from './edits.ts';

export type Fields = Record<string, unknown>;

export function isCollection(value: unknown): value is Fields | unknown[] {
  return typeof value === 'object' && value !== null;
}

/** The order of a map's keys does not count. */
export function isSame(a: unknown, b: unknown): boolean {
  if (!isCollection(a) || !isCollection(b)) return a === b || Object.is(a, b);
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => isSame(valueAt(a, [key]), valueAt(b, [key])))
  );
}

/** A value as a file can hold it: with no fields that are undefined. */
export function defined(value: unknown): unknown {
  if (!isCollection(value)) return value;
  const entries = Object.entries(value).flatMap(([key, one]) => (one === undefined ? [] : [[key, defined(one)]]));
  return Array.isArray(value) ? entries.map(([, one]) => one) : Object.fromEntries(entries);
}

function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  if (typeof key === 'string' && !Array.isArray(data))
    return { ...(isMap(data) && data), [key]: withValue(valueAt(data, [key]), rest, value) };
  const list = listOf(data);
  return list.toSpliced(Number(key), 1, withValue(list[Number(key)], rest, value));
}

function withAdded(data: unknown, path: Path, value: unknown): unknown {
  const [parent, key] = [path.slice(0, -1), path[path.length - 1]];
  if (typeof key === 'number') return withValue(data, parent, listOf(valueAt(data, parent)).toSpliced(key, 0, value));
  if (valueAt(data, path) !== undefined) throw new Error(`"${key}" is there already.`);
  return withValue(data, path, value);
}

/** Where a path leads once an item has been put in a list (1) or taken out of one (-1). */
export function shifted(path: Path, item: Path, by: 1 | -1 = 1): Path {
  const depth = item.length - 1;
  const [index, own] = [item[depth], Number(path[depth])];
  const isLater = typeof index === 'number' && (by > 0 ? own >= index : own > index);
  return isLater && isWithin(path, item.slice(0, -1)) ? path.with(depth, own + by) : path;
}

/** The data that an edit is meant to give. Throws for one that cannot be made. */
export function applied(data: unknown, edit: DataEdit): unknown {
  const { path } = edit;
  const old = valueAt(data, path);
  if (edit.op === 'insert') return defined(withAdded(data, path, edit.value));
  if (edit.op === 'set')
    return old === undefined && edit.value === undefined ? data : defined(withValue(data, path, edit.value));
  if (old === undefined) throw new Error(`There is no ${path.join('.')}.`);
  if (edit.op === 'order') return data;
  const to = edit.op === 'rename' ? path.with(-1, edit.to) : edit.to;
  if (to.at(-1) === '') throw new Error('It needs a name.');
  if (isWithin(to, path) && to.length === path.length) return data;
  if (isWithin(to, path)) throw new Error('It cannot be moved into itself.');
  return defined(withValue(withAdded(data, to, old), shifted(path, to), undefined));
}
