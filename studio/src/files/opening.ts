import type { Recording, Save } from 'gumption';
import { parse } from 'yaml';
import { begin, endRun, perform, session, useRun } from '../run/run.ts';
import { notify } from '../ui/notices.tsx';
import { useDesk } from '../views/desk.ts';
import { BUNDLED, decode, fetchFile, HAS_FOLDER, listFolder, plain } from './disk.ts';
import { openScenario, unsaved, useWorkspace } from './workspace.ts';

export interface Listing {
  path: string;
  origin: 'bundled' | 'folder';
  summary: string;
}

const MOST_OPENED = 300;

/** Nothing for a file that is only for including, or is no scenario. */
function listingOf(path: string, origin: Listing['origin'], text: string): Listing[] {
  const hasKey = (keys: string): boolean =>
    new RegExp(String.raw`(^|^\{|^\s{1,4}(?=")|,(?="))"?(${keys})"?\s*:`, 'm').test(text);
  if (
    /\.(rules|lines|clash-\d+)\.\w+$/i.test(path) ||
    !hasKey('kinds|include|level') ||
    hasKey('gumption\\w+|compilerOptions')
  )
    return [];
  try {
    return [{ path, origin, summary: String(parse(text, { logLevel: 'error' }).summary ?? '') }];
  } catch {
    return [{ path, origin, summary: 'This file has a fault. Open it to see where.' }];
  }
}

export const BUNDLED_LISTINGS = [...BUNDLED].flatMap(([path, text]) =>
  path.endsWith('.yaml') ? listingOf(path, 'bundled', text) : [],
);

export async function folderListings(): Promise<{ name: string; listings: Listing[] }> {
  const { name, files } = HAS_FOLDER ? await listFolder() : { name: '', files: [] };
  const listings = files
    .slice(0, MOST_OPENED)
    .map(async (path) => listingOf(path, 'folder', plain((await fetchFile(path).catch(() => null))?.raw ?? '')));
  return { name, listings: (await Promise.all(listings)).flat() };
}

/** Null goes back to the gallery. False when the user would rather keep what is unsaved. */
export async function show(listing: Listing | null): Promise<boolean> {
  if (unsaved().length > 0 && !confirm(`${unsaved().join(', ')} has changes that are not saved. Leave them?`))
    return false;
  openScenario(null);
  notify('');
  await endRun();
  useDesk.setState({ panel: 'character', shown: null });
  if (listing) openScenario(listing.path, listing.origin);
  return true;
}

async function openSave(save: Save, file: string): Promise<void> {
  const fits = (path: string | null): boolean => `/${path?.replace(/\.\w+$/, '')}`.endsWith(`/${save.scenario}`);
  if (!fits(useWorkspace.getState().main) && useRun.getState().setting?.name !== save.scenario) {
    const listing = [...(await folderListings()).listings, ...BUNDLED_LISTINGS].find(({ path }) => fits(path));
    if (!listing) throw new Error(`${file} is a save of "${save.scenario}". Open that scenario first.`);
    if (!(await show(listing))) return;
    await new Promise<void>((ready) => {
      const stop = useRun.subscribe(({ frame }) => frame && (stop(), ready()));
    });
  }
  await perform(async () => begin(await session.openSave(save, file)));
}

/** A recording, a save, or a level with its side files. */
export async function openFiles(files: readonly File[]): Promise<void> {
  try {
    const data = files.filter(({ name }) => !/\.(png|jpe?g|gif|webp|svg|aseprite)$/i.test(name));
    const texts = new Map(
      await Promise.all(data.map(async (file) => [file.name, plain(decode(await file.arrayBuffer()))] as const)),
    );
    const [[name, text] = ['', '']] = texts;
    const sort = /^\s*\{\s*"gumption(Recording|Save)"/.exec(text)?.[1];
    if (sort === 'Save') return await openSave(JSON.parse(text), name);
    if (sort === 'Recording') {
      const recording: Recording = JSON.parse(text);
      if (await show(null)) await perform(async () => begin(await session.openRecording(recording, name)));
    } else if (useWorkspace.getState().main === null) notify('Open a scenario first, and then drop a level on it.');
    else if (texts.size > 0) useDesk.setState({ dropped: texts });
  } catch (error) {
    notify(`${files[0].name} cannot be opened: ${(error as Error).message}`);
  }
}
