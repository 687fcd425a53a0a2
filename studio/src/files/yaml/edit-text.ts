import { isAlias } from 'yaml';
import { isMap } from '../../ui/values.ts';
import { type DataEdit, insertAt, isWithin, type Path, removeAt, setAt, valueAt } from '../edits.ts';
import { applied, defined, isSame } from '../meaning.ts';
import { Composer } from './compose.ts';
import { sparesIn } from './copying.ts';
import { add, addPiece, drop, move, order, reconcile, rename } from './operations.ts';
import { pieceOf } from './piece.ts';
import { handOver, makeIndependent, makeRemovable, placeOf, sharedAt } from './sharing.ts';
import { Sheet, slotsIn } from './sheet.ts';
import { remove } from './splices.ts';

/** Throws a sentence for the user if the text is not sound. */
export function sheetOf(text: string, file: string): Sheet {
  try {
    return new Sheet(text);
  } catch (cause) {
    const line = (cause as { linePos?: { line: number }[] }).linePos?.[0].line;
    throw new Error(`Mend the text first: ${file}${line ? `:${line}` : ''} cannot be read as YAML.`, { cause });
  }
}

/** The start of a path, up to the first key whose map or list is not there yet. */
function reachOf(data: unknown, path: Path): Path {
  const depth = path.findIndex((key, index) => {
    const holder = valueAt(data, path.slice(0, index));
    return !Array.isArray(holder) && !(isMap(holder) && typeof key === 'string');
  });
  return depth < 0 ? path : path.slice(0, depth);
}

/** Makes the map or list that a path's last key belongs in. */
function makeRoom(sheet: Sheet, path: Path): void {
  const [reach, room] = [reachOf(sheet.data, path), applied(applied(sheet.data, insertAt(path, null)), removeAt(path))];
  if (reach.length < path.length) reconcile(sheet, reach, valueAt(room, reach));
}

function refusal(path: Path, cause?: unknown): Error {
  return new Error(`${path.join('.')} is written in a way that cannot be edited here. Edit it in Text.`, { cause });
}

function perform(sheet: Sheet, edit: DataEdit, meant: unknown): void {
  if (sheet.data === null) {
    const { text } = new Composer(sheet).value(meant, [], false);
    const end = sheet.text.length;
    return sheet.splice({ start: end, end, text: `${sheet.startsLine(end) ? '' : '\n'}${text}\n` });
  }
  if (edit.op === 'rename') return rename(sheet, edit.path, edit.to);
  if (edit.op === 'order') return order(sheet, edit.path, edit.before);
  if (edit.op === 'move') {
    makeRoom(sheet, edit.to);
    return move(sheet, edit.path, edit.to);
  }
  const [target, reach] = [edit.path, reachOf(sheet.data, edit.path)];
  if (reach.length < target.length) reconcile(sheet, reach, valueAt(meant, reach));
  else if (edit.value === undefined) drop(sheet, target);
  else if (edit.op === 'insert') add(sheet, target, defined(edit.value), sparesIn(edit.source, sheet));
  else reconcile(sheet, target, defined(edit.value));
}

/** Whether a sheet says what was meant. An alias that is apart from the edited paths follows its anchor. */
function isAsMeant(sheet: Sheet, meant: unknown, paths: readonly Path[]): boolean {
  const followers = slotsIn(sheet.root)
    .filter(({ node }) => isAlias(node))
    .map(placeOf)
    .filter((place) => !paths.some((path) => isWithin(path, place) || isWithin(place, path)));
  const blanked = (data: unknown): unknown =>
    followers.reduce((rest, place) => applied(rest, setAt(place, null)), data);
  return isSame(blanked(sheet.data), blanked(meant));
}

/**
 * The text after an edit, in which only what the edit is about has changed. The result is read again, and the edit is
 * refused unless it gives the data that was meant.
 */
export function editText(text: string, edit: DataEdit, file = 'the file'): string {
  const { data } = sheetOf(text, file);
  const meant = applied(data, edit);
  if (edit.op === 'move' ? data === meant : edit.op !== 'order' && isSame(data, meant)) return text;
  const paths = edit.op === 'move' ? [edit.path, edit.to] : [edit.path];
  let cause: unknown;
  // An alias must come after its anchor, so what is moved may have to give up both.
  for (const keepsAliases of [true, false]) {
    try {
      const sheet = new Sheet(text);
      if (!keepsAliases) {
        for (const { path } of paths.flatMap((one) => sharedAt(sheet, one))) handOver(sheet, path);
        makeRemovable(sheet, edit.path);
        makeIndependent(sheet, edit.path);
      }
      perform(sheet, edit, meant);
      if (isAsMeant(sheet, meant, paths)) return sheet.text;
    } catch (error) {
      cause ??= error;
    }
  }
  throw refusal(edit.path, cause);
}

/** The text once the value at a path has given its anchor to its first alias, so that it can change alone. */
export function unshared(text: string, path: Path): string {
  const sheet = new Sheet(text);
  handOver(sheet, path);
  return sheet.text;
}

/** Two texts, after a value has gone from the first to the second with its comments. */
export function moveBetween(fromText: string, from: Path, toText: string, to: Path): [string, string] {
  const [source, target] = [new Sheet(fromText), new Sheet(toText)];
  const meant = [applied(source.data, removeAt(from)), applied(target.data, insertAt(to, valueAt(source.data, from)))];
  makeRemovable(source, from);
  makeIndependent(source, from);
  makeRoom(target, to);
  const piece = pieceOf(source, source.at(from));
  const composer = new Composer(target);
  addPiece(target, to, composer.style.isJson ? composer.value(piece.value, to, true) : piece);
  remove(source, from, true);
  if (!isAsMeant(source, meant[0], [from]) || !isAsMeant(target, meant[1], [to])) throw refusal(from);
  return [source.text, target.text];
}
