import {
  type Edit,
  insertAt,
  isWithin,
  moveTo,
  type Path,
  removeAt,
  renameKey,
  setAt,
  valueAt,
} from '../../files/edits.ts';
import { type Fields, isSame } from '../../files/meaning.ts';
import { isMap, listOf } from '../../ui/values.ts';
import { fieldsOf, formOf, listKeyOf } from './outline.ts';
import { pathAfter } from './paths.ts';

/** These belong to the place where a node stands: a state, a draw by chance or a schedule. */
const OF_THE_PLACE = ['onEnter', 'onExit', 'final', 'weight', 'hours'];
/** A node can do without these children. */
const OPTIONAL: unknown[] = ['else', 'onEnter', 'onExit'];

export type Side = 'before' | 'after' | 'inside';

function split(node: unknown): { place: Fields; own: unknown } {
  const entries = Object.entries(fieldsOf(node));
  const [place, own] = [true, false].map((wanted) => entries.filter(([key]) => OF_THE_PLACE.includes(key) === wanted));
  if (place.length === 0) return { place: {}, own: node ?? 'idle' };
  const isBare = own.length === 1 && own[0][0] === 'do';
  return {
    place: Object.fromEntries(place),
    own: isBare ? own[0][1] : own.length > 0 ? shortest(Object.fromEntries(own)) : 'idle',
  };
}

/** A word with nothing beside it is only its name. */
function shortest(fields: Fields): unknown {
  const [first, ...rest] = Object.entries(fields);
  return first?.[1] === null && rest.length === 0 ? first[0] : fields;
}

export function replaceNode(data: unknown, path: Path, node: unknown): Edit[] {
  const { place } = split(valueAt(data, path));
  const needsDo = !isMap(node) || ('hours' in place && formOf(node) !== 'do');
  return [setAt(path, Object.keys(place).length === 0 ? node : { ...place, ...(needsDo ? { do: node } : node) })];
}

export function addCondition(data: unknown, path: Path): Edit[] {
  return replaceNode(data, path, { when: true, do: split(valueAt(data, path)).own });
}

export function putInList(data: unknown, path: Path): Edit[] {
  return replaceNode(data, path, { priority: [split(valueAt(data, path)).own] });
}

/** Puts a node's only child in its place. */
export function unwrap(data: unknown, path: Path): Edit[] {
  const node = valueAt(data, path);
  const [form, list] = [formOf(node), listKeyOf(node)];
  const isWrapper = ['do', 'invert', 'succeed', 'fail', 'act'].includes(form) && !('hours' in fieldsOf(node));
  const children = (list && list !== 'schedule') || isWrapper ? listOf(fieldsOf(node)[form]) : [];
  return children.length === 1 ? replaceNode(data, path, split(children[0]).own) : [];
}

/** Makes a list another sort of list, with the same children. */
export function changeList(data: unknown, path: Path, form: string): Edit[] {
  const old = listKeyOf(valueAt(data, path));
  return old === undefined || old === form ? [] : [renameKey(path, old, form)];
}

/** Sets what stands beside a node, such as its `label`. */
export function setBeside(data: unknown, path: Path, key: string, value: unknown): Edit[] {
  const entries = Object.entries({ ...fieldsOf(valueAt(data, path)), [key]: value });
  const rest = Object.fromEntries(entries.filter(([, one]) => one !== undefined));
  return [setAt(path, Object.keys(rest).length === 0 ? 'idle' : shortest(rest))];
}

/** A word's arguments by name. `first` is the one that can be given without its name. */
export function argumentsOf(node: unknown, word: string, first?: string): Fields {
  const written = fieldsOf(node)[word];
  return isMap(written) ? written : written === null || first === undefined ? {} : { [first]: written };
}

export function setArgument(
  data: unknown,
  path: Path,
  word: string,
  first: string,
  key: string,
  value: unknown,
): Edit[] {
  const node = valueAt(data, path);
  const given = Object.entries({ ...argumentsOf(node, word, first), [key]: value }).filter(
    ([, one]) => one !== undefined,
  );
  const isShort = given.length === 1 && given[0][0] === first && typeof given[0][1] !== 'object';
  return setBeside(data, path, word, given.length === 0 ? null : isShort ? given[0][1] : Object.fromEntries(given));
}

/** Where a node's parent needs a child, `idle` takes its place. */
export function removeNode(data: unknown, path: Path): Edit[] {
  const isOption = path.at(-2) === 'options' || (path.at(-3) === 'options' && path.at(-1) === 'do');
  if (OPTIONAL.includes(path.at(-1))) return setBeside(data, path.slice(0, -1), String(path.at(-1)), undefined);
  return typeof path.at(-1) === 'number' || isOption ? [removeAt(path)] : replaceNode(data, path, 'idle');
}

/**
 * The place in a list that is to one side of a node. A node that is in no list stands for the nearest one above it that
 * is, as far up as `root`.
 */
export function spotBy(data: unknown, root: Path, path: Path, side: Side): Path | undefined {
  const list = listKeyOf(valueAt(data, path));
  if (side === 'inside' && list !== undefined) return [...path, list, listOf(valueAt(data, [...path, list])).length];
  const depth = path.findLastIndex((key) => typeof key === 'number');
  return depth < root.length ? undefined : [...path.slice(0, depth), Number(path[depth]) + Number(side !== 'before')];
}

/** A node as it can stand at a spot: only a draw by chance takes `weight`, and only a schedule `hours`, which it needs. */
function fitted(node: unknown, spot: Path): unknown {
  const homes: Fields = { weight: 'random', hours: 'schedule' };
  const fits = ([key]: [string, unknown]): boolean => !Object.hasOwn(homes, key) || homes[key] === spot.at(-2);
  const kept = isMap(node) ? Object.fromEntries(Object.entries(node).filter(fits)) : node;
  return spot.at(-2) === 'schedule' && !('hours' in fieldsOf(kept)) ? { hours: '0-24', do: kept } : kept;
}

/** An edit of its own, after the node has been put at a spot, so that its comments stay. */
function fitting(node: unknown, spot: Path): Edit[] {
  return isSame(node, fitted(node, spot)) ? [] : [setAt(spot, fitted(node, spot))];
}

/** `source` is the YAML that it was copied from. */
export function insertNode(spot: Path, node: unknown, source?: string): Edit[] {
  return [insertAt(spot, node, source), ...fitting(node, spot)];
}

/** Nothing, if it is there already or the spot is inside it. Where its parent needs a child, `idle` takes its place. */
export function moveNode(data: unknown, path: Path, spot: Path): Edit[] {
  const [key, parent, node] = [path[path.length - 1], path.slice(0, -1), valueAt(data, path)];
  const isNext = spot.length === path.length && isWithin(spot, parent) && spot.at(-1) === Number(key) + 1;
  if (path.at(-2) === 'options' || isNext || isWithin(spot, path)) return [];
  const move = moveTo(path, spot);
  const [landing = spot, left = parent] = [path, parent].map((one) => pathAfter(one, [move]));
  return [
    move,
    ...(typeof key === 'number' || OPTIONAL.includes(key) ? [] : [setAt([...left, key], 'idle')]),
    ...fitting(node, landing),
  ];
}

/** What a copy of a node holds: not what belongs to a state, or to a draw by chance. */
export function copyOf(data: unknown, path: Path): unknown {
  const node = valueAt(data, path);
  return 'hours' in fieldsOf(node) ? node : split(node).own;
}
