import { suggest } from '../core/suggest.ts';
import type { Cursor, Part } from './cursor.ts';

/** Maps a field that holds one item or a list of them, giving each item's own cursor. */
export function mapItems<Item, Result>(
  written: Item | readonly Item[] | undefined,
  at: Cursor,
  convert: (item: Item, at: Cursor) => Result,
): Result[] {
  if (written === undefined) return [];
  if (!Array.isArray(written)) return [convert(written as Item, at)];
  return (written as Item[]).flatMap((item, index) => [convert(item, at.at(index))]);
}

/** Whether a name is known. If not, it is reported with the nearest that is. */
export function checkName(name: string, known: readonly string[], what: string, at: Cursor, part: Part = 0): boolean {
  if (known.includes(name)) return true;
  at.report(`"${name}" is not ${what}. ${suggest(name, known)}`, part);
  return false;
}

/** The known names among those of a field that holds one name or a list. */
export function checkNames(
  written: string | readonly string[] | undefined,
  known: readonly string[],
  what: string,
  at: Cursor,
): string[] {
  return mapItems(written, at, (name, itemAt) => (checkName(name, known, what, itemAt) ? [name] : [])).flat();
}
