import { type DataEdit, type Path, valueAt } from './edits.ts';

export type Fields = Record<string, unknown>;

export function isCollection(value: unknown): value is Fields | unknown[] {
  return typeof value === 'object' && value !== null;
}

export function isFields(value: unknown): value is Fields {
  return isCollection(value) && !Array.isArray(value);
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

export function startsWith(path: Path, start: Path): boolean {
  return start.length <= path.length && start.every((key, depth) => String(key) === String(path[depth]));
}

/** A value as a file can hold it: with no fields that are undefined. */
export function defined(value: unknown): unknown {
  if (!isCollection(value)) return value;
  const entries = Object.entries(value).flatMap(([key, one]) => (one === undefined ? [] : [[key, defined(one)]]));
  return Array.isArray(value) ? entries.map(([, one]) => one) : Object.fromEntries(entries);
}

/** Where a list may stand, a scenario can give one item alone. */
function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  if (typeof key === 'string' && !Array.isArray(data))
    return { ...(isFields(data) && data), [key]: withValue(valueAt(data, [key]), rest, value) };
  const list = asList(data);
  return list.toSpliced(Number(key), 1, withValue(list[Number(key)], rest, value));
}

function withAdded(data: unknown, path: Path, value: unknown): unknown {
  const [parent, key] = [path.slice(0, -1), path[path.length - 1]];
  if (typeof key === 'number') return withValue(data, parent, asList(valueAt(data, parent)).toSpliced(key, 0, value));
  if (valueAt(data, path) !== undefined) throw new Error(`"${key}" is there already.`);
  return withValue(data, path, value);
}

/** Where `path` leads once an item has been put into a list at `added`. */
export function shifted(path: Path, added: Path): Path {
  const depth = added.length - 1;
  const isAfter = typeof added[depth] === 'number' && startsWith(path, added.slice(0, -1));
  return isAfter && Number(path[depth]) >= Number(added[depth]) ? path.with(depth, Number(path[depth]) + 1) : path;
}

/** The data that an edit is meant to give. Throws for one that cannot be made. */
export function applied(data: unknown, edit: DataEdit): unknown {
  const { path } = edit;
  const old = valueAt(data, path);
  if (edit.op === 'insert') return defined(withAdded(data, path, edit.value));
  if (edit.op === 'set')
    return old === undefined && edit.value === undefined ? data : defined(withValue(data, path, edit.value));
  if (old === undefined) throw new Error(`There is no ${path.join('.')}.`);
  const to = edit.op === 'rename' ? path.with(-1, edit.to) : edit.to;
  if (to.at(-1) === '') throw new Error('It needs a name.');
  if (startsWith(to, path) && to.length === path.length) return data;
  if (startsWith(to, path)) throw new Error('It cannot be moved into itself.');
  return defined(withValue(withAdded(data, to, old), shifted(path, to), undefined));
}
