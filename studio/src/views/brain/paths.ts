import { type Edit, isWithin, type Path, valueAt } from '../../files/edits.ts';
import { isSame, shifted } from '../../files/meaning.ts';

function afterOne(path: Path, edit: Edit): Path | undefined {
  if (edit.op === 'write' || edit.op === 'order') return path;
  const rest = isWithin(path, edit.path) ? path.slice(edit.path.length) : undefined;
  switch (edit.op) {
    case 'insert':
      return shifted(path, edit.path, 1);
    case 'rename':
      return rest ? path.with(edit.path.length - 1, edit.to) : path;
    case 'move': {
      const landing = shifted(edit.to, edit.path, -1);
      return rest ? [...landing, ...rest] : shifted(shifted(path, edit.path, -1), landing, 1);
    }
    default:
      return edit.value !== undefined ? path : rest ? undefined : shifted(path, edit.path, -1);
  }
}

/** Where what is at a path will be after some edits, unless they remove it. */
export function pathAfter(path: Path, edits: readonly Edit[]): Path | undefined {
  return edits.reduce<Path | undefined>((now, edit) => now && afterOne(now, edit), path);
}

/** Where what was at a path is in other data, as after Undo or another editor's change. An item is known by its value. */
export function pathFoundAgain([key, ...rest]: Path, before: unknown, after: unknown): Path {
  if (key === undefined) return [];
  const item = valueAt(before, [key]);
  const [was, is] = [before, after].map((list) =>
    Array.isArray(list) ? [...list.keys()].filter((index) => isSame(list[index], item)) : [],
  );
  const now = (was.length === is.length ? is[was.indexOf(Number(key))] : undefined) ?? key;
  return [now, ...pathFoundAgain(rest, item, valueAt(after, [now]))];
}
