import { type DataEdit, insertAt, type Path, removeAt, valueAt } from '../edits.ts';
import { applied, defined, isFields, isSame } from '../meaning.ts';
import { Composer } from './compose.ts';
import { add, drop, move, reconcile, rename } from './operations.ts';
import { makeIndependent, makeRemovable } from './sharing.ts';
import { Sheet } from './sheet.ts';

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

function perform(sheet: Sheet, edit: DataEdit, meant: unknown): void {
  if (sheet.data === null) {
    const { text } = new Composer(sheet).value(meant, [], false);
    const end = sheet.text.length;
    return sheet.splice({ start: end, end, text: `${sheet.startsLine(end) ? '' : '\n'}${text}\n` });
  }
  if (edit.op === 'rename') return rename(sheet, edit.path, edit.to);
  const target = edit.op === 'move' ? edit.to : edit.path;
  const reach = reachOf(sheet.data, target);
  if (edit.op === 'move') {
    if (reach.length < target.length) {
      const room = applied(applied(sheet.data, insertAt(target, null)), removeAt(target));
      reconcile(sheet, reach, valueAt(room, reach));
    }
    move(sheet, edit.path, edit.to);
  } else if (reach.length < target.length) reconcile(sheet, reach, valueAt(meant, reach));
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
  throw new Error(`${edit.path.join('.')} is written in a way that cannot be edited here. Edit it in Text.`, { cause });
}
