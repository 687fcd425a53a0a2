import { isScalar } from 'yaml';
import { isMap } from '../../ui/values.ts';
import { type Path, valueAt } from '../edits.ts';
import { type Fields, isCollection, isSame, shifted } from '../meaning.ts';
import { Composer, type Spare, sparesOf } from './compose.ts';
import { type Piece, pieceOf } from './piece.ts';
import { makeOwn, makeRemovable, releaseAnchors } from './sharing.ts';
import { isInFlow, type Sheet } from './sheet.ts';
import { insert, remove, replace } from './splices.ts';
import { printScalar, styleOf } from './style.ts';

/** In a map, it goes before the key `before`, or last. */
export function addPiece(sheet: Sheet, path: Path, piece: Piece, before?: string): void {
  const [parent, key] = [path.slice(0, -1), path[path.length - 1]];
  makeOwn(sheet, parent);
  const { children } = sheet.at(parent);
  const isItem = Array.isArray(valueAt(sheet.data, parent));
  const index = isItem ? Number(key) : children.findIndex((child) => child.path.at(-1) === before);
  insert(sheet, parent, index < 0 ? children.length : index, [isItem ? index : String(key), piece]);
}

/** Gives the text that it wrote. A new item of a list looks like its neighbour. */
export function add(sheet: Sheet, path: Path, value: unknown, spares: Spare[] = [], before?: string): string {
  const [parent, key] = [path.slice(0, -1), path[path.length - 1]];
  makeOwn(sheet, parent);
  const { children, shape } = sheet.at(parent);
  const composer = new Composer(sheet, spares);
  const isLike = (one: unknown): boolean => isCollection(one) && Array.isArray(one) === Array.isArray(value);
  const peers = typeof key === 'number' || composer.style.isJson ? children : [];
  const like = peers.findLast((one) => isLike(sheet.valueOf(one)));
  const piece = composer.value(
    value,
    path,
    shape === 'flow' && (children.length > 0 || isInFlow(sheet.at(parent))),
    like,
  );
  addPiece(sheet, path, piece, before);
  return `${piece.props} ${piece.text}`;
}

export function drop(sheet: Sheet, path: Path): void {
  makeRemovable(sheet, path);
  releaseAnchors(sheet, path);
  remove(sheet, path);
}

export function move(sheet: Sheet, from: Path, to: Path): void {
  makeRemovable(sheet, from);
  addPiece(sheet, to, pieceOf(sheet, sheet.at(from)));
  remove(sheet, shifted(from, to), true);
}

/** Puts a map's entry before the key `before`, or last. */
export function order(sheet: Sheet, path: Path, before?: string): void {
  makeRemovable(sheet, path);
  if (before !== undefined) makeRemovable(sheet, path.with(-1, before));
  // A map cannot have a key twice, even for a moment.
  const [piece, leaving] = [pieceOf(sheet, sheet.at(path)), `${path.at(-1)} leaving`];
  rename(sheet, path, leaving);
  addPiece(sheet, path, piece, before);
  remove(sheet, path.with(-1, leaving), true);
}

export function rename(sheet: Sheet, path: Path, to: string): void {
  makeRemovable(sheet, path);
  const slot = sheet.at(path);
  const type = ({ '"': 'QUOTE_DOUBLE', "'": 'QUOTE_SINGLE' } as const)[sheet.text[slot.key?.start ?? 0]];
  if (slot.key) sheet.splice({ ...slot.key, text: printScalar(to, styleOf(sheet), isInFlow(slot), type) });
}

function holds(outer: unknown, inner: unknown): boolean {
  return isCollection(outer) && Object.values(outer).some((one) => isSame(one, inner) || holds(one, inner));
}

/** Writes a value afresh, but for the parts that the old one had too. */
function rewrite(sheet: Sheet, path: Path, value: unknown): void {
  makeOwn(sheet, path.slice(0, -1));
  if (!sheet.find(path)) return void add(sheet, path, value);
  const compose = (): [Piece, Spare[]] => {
    const slot = sheet.at(path);
    const spares = sparesOf(sheet, [slot]);
    spares[0].piece = { ...spares[0].piece, note: undefined, above: [], below: [] };
    const piece = new Composer(sheet, spares).value(value, path, isInFlow(slot), slot);
    // The anchor stays here, unless the old value is wrapped, and has it still.
    const anchor = spares[0].isUsed ? undefined : slot.node?.anchor;
    return [{ ...piece, props: piece.props || (anchor && `&${anchor}`) }, spares];
  };
  const [draft] = compose();
  releaseAnchors(sheet, path, `${draft.props} ${draft.text}`);
  const [piece, spares] = compose();
  const { node } = sheet.at(path);
  replace(sheet, path, piece, () => isScalar(node) || spares.some(({ isUsed }) => isUsed));
}

function reconcileMap(sheet: Sheet, path: Path, old: Fields, next: Fields): void {
  const [oldKeys, keys] = [Object.keys(old), Object.keys(next)];
  const [gone, added] = [oldKeys.filter((key) => !keys.includes(key)), keys.filter((key) => !oldKeys.includes(key))];
  for (const key of keys) if (oldKeys.includes(key)) reconcile(sheet, [...path, key], next[key]);
  if (gone.length === 1 && added.length === 1 && !holds([next[added[0]]], { [gone[0]]: old[gone[0]] })) {
    rename(sheet, [...path, gone[0]], added[0]);
    return reconcile(sheet, [...path, added[0]], next[added[0]]);
  }
  for (const key of gone) makeRemovable(sheet, [...path, key]);
  const goneSlots = gone.map((key) => sheet.at([...path, key]));
  const spares = sparesOf(sheet, goneSlots);
  const written = added.map((key) => {
    const before = keys.slice(keys.indexOf(key)).find((other) => oldKeys.includes(other));
    return add(sheet, [...path, key], next[key], spares, before);
  });
  for (const slot of goneSlots) {
    releaseAnchors(sheet, slot.path, written.join(' '));
    remove(
      sheet,
      slot.path,
      spares.some((one) => one.slot === slot && one.isUsed),
    );
  }
}

function reconcileList(sheet: Sheet, path: Path, next: readonly unknown[]): void {
  const now = (): unknown[] => valueAt(sheet.data, path) as unknown[];
  const count = (list: readonly unknown[], value: unknown): number => list.filter((one) => isSame(one, value)).length;
  for (let index = 0; index < next.length; index++) {
    const [rest, wanted, here] = [now().slice(index), next.slice(index), [...path, index]];
    if (rest.length > 0 && isSame(rest[0], wanted[0])) continue;
    const isSurplus = rest.length > 0 && count(rest, rest[0]) > count(wanted, rest[0]);
    const isNew = count(rest, wanted[0]) < count(wanted, wanted[0]);
    if (isNew && isSurplus) reconcile(sheet, here, wanted[0]);
    else if (isNew) add(sheet, here, wanted[0]);
    else if (!isSurplus) move(sheet, [...path, index + rest.findIndex((one) => isSame(one, wanted[0]))], here);
    else {
      drop(sheet, here);
      index--;
    }
  }
  while (now().length > next.length) drop(sheet, [...path, now().length - 1]);
}

/** Gives a path a value, by the smallest changes that it can find. The map or list that holds it must exist. */
export function reconcile(sheet: Sheet, path: Path, value: unknown): void {
  const old = valueAt(sheet.data, path);
  if (isSame(old, value)) return;
  if (old === undefined) return void add(sheet, path, value);
  const isFilled = (one: unknown): boolean => isCollection(one) && Object.keys(one).length > 0;
  const isNested = path.length > 0 && isFilled(old) && isFilled(value) && (holds(value, old) || holds(old, value));
  if (!isNested && isMap(old) && isMap(value)) reconcileMap(sheet, path, old, value);
  else if (!isNested && Array.isArray(old) && Array.isArray(value)) reconcileList(sheet, path, value);
  else rewrite(sheet, path, value);
}
