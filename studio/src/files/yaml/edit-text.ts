import { type DataEdit, insertAt, type Path, removeAt, valueAt } from '../edits.ts';
import { applied, defined, isFields, isSame } from '../meaning.ts';
import { Composer } from './compose.ts';
import { add, addPiece, drop, move, reconcile, rename } from './operations.ts';
import { pieceOf } from './piece.ts';
import { makeIndependent, makeRemovable } from './sharing.ts';
import { Sheet } from './sheet.ts';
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
    return !Array.isArray(holder) && !(isFields(holder) && typeof key === 'string');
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
  if (edit.op === 'move') {
    makeRoom(sheet, edit.to);
    return move(sheet, edit.path, edit.to);
  }
  const [target, reach] = [edit.path, reachOf(sheet.data, edit.path)];
  if (reach.length < target.length) reconcile(sheet, reach, valueAt(meant, reach));
  else if (edit.value === undefined) drop(sheet, target);
  else if (edit.op === 'insert') add(sheet, target, defined(edit.value));
  else reconcile(sheet, target, defined(edit.value));
}

/**
 * The text after an edit, in which only what the edit is about has changed. The result is read again, and the edit is
 * refused unless it gives the data that was meant.
 */
export function editText(text: string, edit: DataEdit, file = 'the file'): string {
  const { data } = sheetOf(text, file);
  const meant = applied(data, edit);
  if (edit.op === 'move' ? data === meant : isSame(data, meant)) return text;
  let cause: unknown;
  // An alias must come after its anchor, so what is moved may have to give up both.
  for (const keepsAliases of [true, false]) {
    try {
      const sheet = new Sheet(text);
      if (!keepsAliases) {
        makeRemovable(sheet, edit.path);
        makeIndependent(sheet, edit.path);
      }
      perform(sheet, edit, meant);
      if (isSame(sheet.data, meant)) return sheet.text;
    } catch (error) {
      cause ??= error;
    }
  }
  throw refusal(edit.path, cause);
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
  if (!isSame([source.data, target.data], meant)) throw refusal(from);
  return [source.text, target.text];
}
