import { closestTo, isOutside, nameOf } from './paths.ts';
import { type Files, referencesIn, relocated } from './references.ts';

export interface Gathered {
  /** By paths that all lie in one folder, wherever that is put. */
  files: Map<string, Uint8Array>;
  /** What they name that was not dropped: found by `borrow`, or not at all. */
  borrowed: string[];
  missing: string[];
}

/**
 * Lays out dropped files as their own references expect. `entries` gives the place of each file to start from. A file
 * that is named outside the folder, such as a tileset at `../../`, is brought inside, and the copy that names it follows.
 */
export async function gather(
  entries: ReadonlyMap<string, string>,
  dropped: Files,
  borrow?: (path: string) => Promise<Uint8Array | undefined>,
): Promise<Gathered> {
  const result: Gathered = { files: new Map(), borrowed: [], missing: [] };
  // Each file's place, by the path that the dropped files know it by.
  const places = new Map(entries);
  const placeFor = (wanted: string): string => {
    const near = wanted.replace(/^(\.\.\/)+/, '');
    const inside = isOutside(near) ? nameOf(near) : near;
    const taken = new Set(places.values());
    let place = inside;
    for (let number = 2; taken.has(place); number++) place = `${number}/${inside}`;
    return place;
  };
  for (const [path, place] of places) {
    const own = dropped.has(path) ? path : closestTo(path, dropped.keys());
    const bytes = own === undefined ? await borrow?.(path) : dropped.get(own);
    if (own === undefined) result[bytes ? 'borrowed' : 'missing'].push(path);
    if (!bytes) continue;
    const there = referencesIn(place, bytes);
    referencesIn(path, bytes).forEach(({ path: named }, index) => {
      if (!places.has(named)) places.set(named, placeFor(there[index]?.path ?? named));
    });
    result.files.set(
      place,
      relocated(path, place, bytes, (named) => places.get(named) ?? named),
    );
  }
  return result;
}
