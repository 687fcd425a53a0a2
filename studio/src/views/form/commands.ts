import { type Edit, insertAt, moveTo, type Path, removeAt, renameKey, setAt, valueAt } from '../../files/edits.ts';
import { isMap, keysOf, listOf, toggled } from '../../ui/values.ts';
import { hintAt } from './hints.ts';
import { effectiveAt, giverOf, inheritedDepth, isJoined } from './inheritance.ts';
import { isSimple, type Schema, shapeOf } from './shape.ts';

/** A kind's field replaces its ancestor's whole, so a change inside an inherited one starts from a copy. */
function owned(data: unknown, path: Path): Edit[] {
  const field = path.slice(0, inheritedDepth(path));
  return field.length < path.length && giverOf(data, path) ? [setAt(field, effectiveAt(data, field))] : [];
}

/** Undefined removes it, with any map or list that this empties, but for the first `floor` keys of the path. */
export function setField(data: unknown, path: Path, value: unknown, floor = path.length - 1): Edit[] {
  if (value !== undefined) return [...owned(data, path), setAt(path, value)];
  const copy = owned(data, path);
  if (copy.length > 0) return effectiveAt(data, path) === undefined ? [] : [...copy, removeAt(path)];
  if (valueAt(data, path) === undefined) return [];
  const parent = path.slice(0, -1);
  const isLast = parent.length > floor && Object.keys(valueAt(data, parent) as object).length === 1;
  return isLast ? setField(data, parent, undefined, floor) : [removeAt(path)];
}

/** A value to start from, with each field that is required. `first` is for the first of those. */
export function blankOf(data: unknown, path: Path, schema?: Schema, first?: unknown): unknown {
  const [shape, { blank, names }] = [shapeOf(schema), hintAt(path)];
  const { scalars, choices, fields = {}, required, items } = shape;
  if (shape.isBrain) return 'idle';
  if (!isSimple(shape) && !shape.fields && items) return [];
  if (!isSimple(shape))
    return Object.fromEntries(
      required.map((key, index) => [key, blankOf(data, [...path, key], fields[key], index === 0 ? first : undefined)]),
    );
  if (first !== undefined) return first;
  if (blank) return blank(data, path);
  const plain = scalars.includes('boolean')
    ? true
    : scalars.some((type) => type !== 'string')
      ? 1
      : shape.isTuple
        ? [0, 0]
        : '';
  return names?.(data, path)[0] ?? choices[0] ?? plain;
}

function freeKey(data: unknown, map: Path, typed: string): string {
  const name = typed.trim();
  if (name === '') throw new Error('It needs a name.');
  if (keysOf(effectiveAt(data, map)).includes(name)) throw new Error(`"${name}" is there already.`);
  return name;
}

export function addEntry(data: unknown, map: Path, typed: string, schema?: Schema): Edit[] {
  const path = [...map, freeKey(data, map, typed)];
  return setField(data, path, blankOf(data, path, schema));
}

export function renameEntry(data: unknown, map: Path, from: string, typed: string): Edit[] {
  return [...owned(data, [...map, from]), renameKey(map, from, freeKey(data, map, typed))];
}

/** A lone value that stood for a list becomes one. */
export function addItem(data: unknown, list: Path, item: unknown): Edit[] {
  const written = effectiveAt(data, list);
  return Array.isArray(written) && giverOf(data, list) === undefined
    ? [insertAt([...list, written.length], item)]
    : setField(data, list, [...listOf(written), item]);
}

/** Swaps an item with the one before it (-1) or after it (1). */
export function shiftItem(data: unknown, path: Path, by: -1 | 1): Edit[] {
  const [list, index] = [path.slice(0, -1), path.at(-1)];
  if (typeof index !== 'number' || listOf(effectiveAt(data, list))[index + by] === undefined) return [];
  return [...owned(data, path), moveTo(path, [...list, by > 0 ? index + 2 : index - 1])];
}

/** The names in a list, where `all` stands for every one of `every`. */
export function namesAt(data: unknown, path: Path, every: readonly string[]): string[] {
  const written = isJoined(path) ? valueAt(data, path) : effectiveAt(data, path);
  return written === 'all' && !every.includes('all') ? [...every] : listOf(written).map(String);
}

export function toggleName(data: unknown, path: Path, name: string, every: readonly string[], floor?: number): Edit[] {
  const names = toggled(namesAt(data, path, every), name);
  // An empty list of its own is how a kind does without the one that it would inherit.
  const isOverride = names.length === 0 && !isJoined(path) && path.length === 3 && giverOf(data, path) !== undefined;
  const isLone = names.length === 1 && !Array.isArray(effectiveAt(data, path));
  return setField(data, path, names.length === 0 && !isOverride ? undefined : isLone ? names[0] : names, floor);
}

/** Turns a lone value into the map that it is short for, so that other fields can stand beside it. */
export function spread(data: unknown, path: Path, schema?: Schema): Edit[] {
  const [value, key] = [effectiveAt(data, path), hintAt(path).short ?? shapeOf(schema).required[0]];
  if (value === undefined || value === null || isMap(value)) return [];
  return setField(data, path, key === undefined ? {} : { [key]: value });
}
