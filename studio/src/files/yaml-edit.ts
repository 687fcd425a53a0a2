import { type Edit, moveTo, type Path } from './edits.ts';

export { type Edit as Change, type Path, renameKey, setAt, valueAt } from './edits.ts';

/** For neighbours. */
export function swapItems(list: Path, a: number, b: number): Edit {
  return moveTo([...list, Math.max(a, b)], [...list, Math.min(a, b)]);
}
