import { type Edit, isWithin, type Path } from '../../files/edits.ts';
import { shifted } from '../../files/meaning.ts';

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
