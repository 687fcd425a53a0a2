import { parse } from 'yaml';
import { plain } from '#plain-text';
import { BUNDLED, fetchFile, listFolder } from './disk.ts';

export interface Listing {
  path: string;
  origin: 'bundled' | 'folder';
  summary: string;
}

const MOST_OPENED = 300;
/** It comes first in the gallery. */
const SHOWCASE = 'keep/heist.yaml';

/** False for a file that is only for including, and for any other program's. */
export function isScenario(path: string, text: string): boolean {
  const hasKey = (keys: string): boolean =>
    new RegExp(String.raw`(^|^\{|^\s{1,4}(?=")|,(?="))"?(${keys})"?\s*:`, 'm').test(text);
  return (
    /(?<!\.(rules|lines|schema|clash-\d+))\.(ya?ml|json)$/i.test(path) &&
    hasKey('kinds|include|level') &&
    !hasKey('gumption\\w+|compilerOptions')
  );
}

function listingOf(path: string, origin: Listing['origin'], text: string): Listing[] {
  if (!isScenario(path, text)) return [];
  try {
    return [{ path, origin, summary: String(parse(text, { logLevel: 'error' }).summary ?? '') }];
  } catch {
    return [{ path, origin, summary: 'This file has a fault. Open it to see where.' }];
  }
}

/** One that can have no level is a part of another. */
export const BUNDLED_LISTINGS = [...BUNDLED]
  .flatMap(([path, text]) =>
    path.endsWith('.yaml') && /^(level|include):/m.test(text) ? listingOf(path, 'bundled', text) : [],
  )
  .sort((a, b) => Number(b.path === SHOWCASE) - Number(a.path === SHOWCASE));

export async function folderListings(): Promise<{ name: string; listings: Listing[] }> {
  const { name, files } = await listFolder();
  const isJson = (path: string): number => Number(/\.json$/i.test(path));
  // A game's folder may hold thousands of JSON files, so the YAML is looked at first.
  const opened = new Set(files.toSorted((a, b) => isJson(a) - isJson(b)).slice(0, MOST_OPENED));
  const listings = files
    .filter((path) => opened.has(path))
    .map(async (path) => listingOf(path, 'folder', plain((await fetchFile(path).catch(() => null))?.raw ?? '')));
  return { name, listings: (await Promise.all(listings)).flat() };
}

/** A scenario by its path, or by the end of that, with or without `.yaml`. The folder's come before the bundled. */
export async function findListing(name: string, origin?: string | null): Promise<Listing | undefined> {
  // A large folder is not listed whole.
  const file = origin === 'folder' ? await fetchFile(name).catch(() => null) : null;
  if (file) return { path: name, origin: 'folder', summary: '' };
  const own = origin === 'bundled' ? [] : (await folderListings()).listings;
  const isNamed = ({ path }: Listing): boolean => [path, path.replace(/\.\w+$/, '')].includes(name);
  const among = (listings: Listing[]): Listing | undefined =>
    listings.find(isNamed) ?? listings.find(({ path }) => endsAs(path, name));
  return among(own) ?? (origin === 'folder' ? undefined : among(BUNDLED_LISTINGS));
}

export function endsAs(path: string, name: string): boolean {
  return [path, path.replace(/\.\w+$/, '')].some((one) => `/${one}`.endsWith(`/${name}`));
}
