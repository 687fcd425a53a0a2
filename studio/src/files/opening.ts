import type { Recording, Save } from 'gumption';
import { endRun, goTo, useRun } from '../run/run.ts';
import { notify } from '../ui/notices.tsx';
import { useDesk } from '../views/desk.ts';
import { BUNDLED, fetchBytes } from './disk.ts';
import { discardDraft, type Draft, leftDrafts, writeDraft } from './drafts.ts';
import { gather } from './gather.ts';
import { encode } from './line-ends.ts';
import { endsAs, findListing, type Listing } from './listings.ts';
import { asContents } from './new-files.ts';
import { closestTo, isOutside } from './paths.ts';
import { openRun } from './run-memory.ts';
import { type Contents, openScenario, unsaved, useWorkspace } from './workspace.ts';

type Named = Pick<Listing, 'path' | 'origin'>;

/** False when the user would rather keep what is unsaved. */
async function leave(): Promise<boolean> {
  if (unsaved().length > 0 && !confirm(`${unsaved().join(', ')} has changes that are not saved. Leave them?`))
    return false;
  openScenario(null);
  notify('');
  useDesk.setState({ panel: 'character', dropped: null });
  await endRun();
  return true;
}

export async function openDraft(key: string, { main, origin, contents }: Draft): Promise<void> {
  openScenario(main, origin, contents);
  if (unsaved().length > 0) notify(`Your unsaved edits to ${unsaved().join(', ')} are back.`);
  await writeDraft();
  await discardDraft(key);
}

/** Null goes back to the gallery. A scenario comes with any edits that a closed page had left unsaved. */
export async function show(listing: Named | null, contents?: Contents): Promise<boolean> {
  const drafts = listing && !contents ? await leftDrafts() : [];
  const left = drafts.find(([, { main, origin }]) => main === listing?.path && origin === listing.origin);
  if (!(await leave())) return false;
  if (left) await openDraft(...left);
  else if (listing) openScenario(listing.path, listing.origin, contents);
  return true;
}

/** A file that new or dropped ones name, and do not bring: the folder's, or else a bundled one. */
export async function borrow(path: string): Promise<Uint8Array | undefined> {
  const own = isOutside(path) ? undefined : await fetchBytes(path).catch(() => undefined);
  const bundled = BUNDLED.get(closestTo(path, BUNDLED.keys()) ?? '');
  return own ?? (bundled === undefined ? undefined : encode(bundled));
}

/** Opens a scenario that is not saved yet. Throws if the folder has a file at its path. */
export async function newScenario(main: string, texts: ReadonlyMap<string, string>): Promise<boolean> {
  if (await fetchBytes(main)) throw new Error(`${main} is there already.`);
  const given = new Map([...texts].map(([path, text]) => [path, encode(text)]));
  const { files } = await gather(new Map([...texts.keys()].map((path) => [path, path])), given, borrow);
  return show({ path: main, origin: 'folder' }, asContents(files));
}

export async function openSave(save: Save, file: string): Promise<void> {
  const [{ main }, { setting }] = [useWorkspace.getState(), useRun.getState()];
  if (main === null || !(endsAs(main, save.scenario) || setting?.name === save.scenario)) {
    const listing = await findListing(save.scenario);
    if (!listing) throw new Error(`it is a save of "${save.scenario}". Open that scenario first.`);
    if (!(await show(listing))) return;
    await goTo({});
  }
  await openRun({ save, file });
}

export async function openRecording(recording: Recording, file: string): Promise<void> {
  if (await show(null)) await openRun({ recording, file });
}
