import type { Edit, Path } from '../../files/edits.ts';
import { isWithin } from '../form/faults.ts';

/** Where a path is once an item has been put in a list (1) or taken out of one (-1). */
function shifted(path: Path, item: Path, by: 1 | -1): Path {
  const depth = item.length - 1;
  const [index, own] = [item[depth], path[depth]];
  const isLater = typeof index === 'number' && typeof own === 'number' && (by > 0 ? own >= index : own > index);
  return isLater && isWithin(path, item.slice(0, -1)) ? path.with(depth, own + by) : path;
}

function afterOne(path: Path, edit: Edit): Path | undefined {
  if (edit.op === 'write') return path;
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
