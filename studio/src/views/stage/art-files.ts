import type { ReadFile } from 'gumption';
import { BUNDLED, fetchBytes } from '../../files/disk.ts';
import { encode } from '../../files/line-ends.ts';
import { findListing } from '../../files/listings.ts';
import { isOutside, resolve } from '../../files/paths.ts';
import { read } from '../../files/workspace.ts';
import type { Setting } from '../../run/frame.ts';

/**
 * Reads a run's level and images. A recording holds only their names, as the game had them. They are looked for by
 * ever shorter ends of those: beside the scenario of the same name, and at the top of the studio's folder.
 * Each call gives a new function, so that what was read through the last is read afresh.
 */
export function artReader({ sort, name }: Setting): ReadFile {
  if (sort !== 'recording') return Object.assign((path: string) => read(path), { list: read.list });
  const listing = findListing(name.replace(/.*[/\\]/, '')).catch(() => undefined);
  return async (path) => {
    const [{ path: scenario = '', origin } = {}, parts] = [await listing, path.split(/[/\\]/)];
    const ends = parts.map((_, skipped) => parts.slice(skipped).join('/'));
    for (const file of new Set(ends.flatMap((end) => [resolve(scenario, end), end]))) {
      if (isOutside(file)) continue;
      const bundled = origin === 'bundled' ? BUNDLED.get(file) : undefined;
      const bytes = (await fetchBytes(file)) ?? (bundled === undefined ? undefined : encode(bundled));
      if (bytes) return bytes;
    }
    throw new Error('it is not in the studio’s folder.');
  };
}
