import { type Path, valueAt } from '../../files/edits.ts';
import { isMap, listOf } from '../../ui/values.ts';

/** These lists add to an ancestor's. Attributes do too, and any other field replaces. */
const JOINED: unknown[] = ['can', 'offers', 'enables'];

/** A kind, then the kind that it is a sort of, and so on up. */
export function lineageOf(data: unknown, kind: string | number): string[] {
  const lineage = new Set([String(kind)]);
  for (const one of lineage) lineage.add(String(valueAt(data, ['kinds', one, 'is']) ?? one));
  return [...lineage];
}

/** How much of a path into a kind is inherited as one. */
export function inheritedDepth(path: Path): number {
  return path[2] === 'attributes' && path.length > 3 ? 4 : 3;
}

/** The ancestor whose value a kind has at a path, when it has none of its own. */
export function giverOf(data: unknown, path: Path): string | undefined {
  if (path[0] !== 'kinds' || path.length < 3 || path[2] === 'is') return undefined;
  const field = path.slice(2, inheritedDepth(path));
  const holder = lineageOf(data, path[1]).find((kind) => valueAt(data, ['kinds', kind, ...field]) !== undefined);
  return holder === path[1] ? undefined : holder;
}

/** The value that counts at a path, whether it is written there or inherited. */
export function effectiveAt(data: unknown, path: Path): unknown {
  if (path[0] === 'kinds' && path.length === 3 && path[2] === 'attributes') {
    const layers = lineageOf(data, path[1]).map((kind) => valueAt(data, path.with(1, kind)));
    return layers.some(isMap) ? Object.assign({}, ...layers.filter(isMap).reverse()) : layers[0];
  }
  const giver = giverOf(data, path);
  return valueAt(data, giver === undefined ? path : path.with(1, giver));
}

export function isJoined(path: Path): boolean {
  return path[0] === 'kinds' && path.length === 3 && JOINED.includes(path[2]);
}

/** What else puts a name in a list: an ancestor, or for an action's targets and tools, a field of that kind. */
export function listerOf(data: unknown, path: Path, name: string): string | undefined {
  const lists = (kind: string): boolean =>
    listOf(valueAt(data, path.with(1, kind))).some((one) => one === name || one === 'all');
  if (path[0] === 'actions' && (path[2] === 'target' || path[2] === 'tool')) {
    const field = path[2] === 'target' ? 'offers' : 'enables';
    return listOf(valueAt(data, ['kinds', name, field])).includes(path[1]) ? `its ${field}` : undefined;
  }
  return isJoined(path) ? lineageOf(data, path[1]).slice(1).find(lists) : undefined;
}
