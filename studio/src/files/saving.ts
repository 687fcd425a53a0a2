import { zipSync } from 'fflate';
import { notify } from '../ui/notices.tsx';
import { download, fetchBytes, fetchFile, HAS_FOLDER, storeFile } from './disk.ts';
import { encode } from './line-ends.ts';
import { inTurn, noteStored, settleClash, takeIn } from './outside-edits.ts';
import { isOutside } from './paths.ts';
import { type Files, filesFrom } from './references.ts';
import { peek, rawOf, unsaved, useWorkspace, withEntry } from './workspace.ts';

const { getState, setState } = useWorkspace;

/** The open files and all that they name. Those that only the folder has are left out, unless `isWhole`. */
function filesToKeep(isWhole: boolean): Promise<Files> {
  const { texts, assets, origin } = getState();
  const isWanted = (path: string): boolean =>
    texts.has(path) || (!isOutside(path) && (isWhole || origin === 'bundled' || assets.has(path)));
  return filesFrom(texts.keys(), async (path) => (isWanted(path) ? peek(path).catch(() => undefined) : undefined));
}

/** The scenario with everything that it needs, as a zip that the studio can open again. */
export async function downloadFiles(): Promise<void> {
  const { main } = getState();
  const zip = zipSync(Object.fromEntries(await filesToKeep(true)));
  download(`${main?.replace(/\.\w+$/, '').replaceAll('/', '-')}.zip`, new Uint8Array(zip));
}

/** Gives whether it wrote. A file that is not open is never written over. */
async function write(path: string, bytes: Uint8Array): Promise<boolean> {
  const { texts, stored } = getState();
  if (!texts.has(path)) {
    const isNew = !(await fetchBytes(path));
    if (isNew) await storeFile(path, bytes);
    setState(({ assets }) => ({ assets: withEntry(assets, path) }));
    return isNew;
  }
  const known = stored.get(path);
  const isOnDisk = known?.tag !== undefined && !known.absence;
  if (isOnDisk && !unsaved().includes(path)) return false;
  const [main, raw] = [getState().main, rawOf(path)];
  const tag = await storeFile(path, encode(raw), isOnDisk ? known : null);
  if (getState().main === main) noteStored(path, { raw, tag });
  return true;
}

/** Whether a Save has stopped at a clash, and is to go on once that is settled. */
let waitingIn: string | null = null;

async function writeAll(): Promise<void> {
  const { main, origin, texts } = getState();
  const [written, failures]: [string[], Map<string, string>] = [[], new Map()];
  const attempt = async (path: string, job: () => Promise<unknown>): Promise<void> => {
    if (failures.has(path) || getState().main !== main) return;
    await job().catch((error: Error) => failures.set(path, error.message));
  };
  for (const path of texts.keys())
    await attempt(path, async () => {
      const onDisk = await fetchFile(path, getState().stored.get(path));
      if (getState().main === main) takeIn(path, onDisk);
    });
  const taken = [...texts].filter(([path, text]) => getState().texts.get(path) !== text).map(([path]) => path);
  waitingIn = getState().clashes.size > 0 ? main : null;
  if (waitingIn !== null) return notify('Nothing is saved yet. First choose which version to keep.');
  // A file is written before those that name it.
  for (const [path, bytes] of [...(await filesToKeep(false))].reverse())
    await attempt(path, async () => (await write(path, bytes)) && written.unshift(path));
  if (getState().main !== main) return;
  const needed = [...failures].filter(([path]) => origin === 'bundled' || !texts.has(path) || unsaved().includes(path));
  const pathsBy = (cause: string): string[] => needed.filter(([, one]) => one === cause).map(([path]) => path);
  setState({
    origin: needed.length > 0 ? origin : 'folder',
    failures: [...new Set(needed.map(([, cause]) => cause))].map(
      (cause) => `Not saved: ${pathsBy(cause).join(', ')}: ${cause}`,
    ),
  });
  const saved = written.length > 0 ? `Saved ${written.join(', ')}.` : needed.length > 0 ? '' : 'Everything is saved.';
  notify(saved + (taken.length > 0 ? ` The folder’s own changes to ${taken.join(', ')} were taken in.` : ''));
}

/** Writes each file that has changed. One that fails does not stop the others. With no folder, it is a download. */
export function save(): Promise<void> {
  return inTurn(async () => {
    if (getState().main === null) return;
    if (HAS_FOLDER) return writeAll();
    const raws = [...getState().texts.keys()].map((path) => [path, rawOf(path)]);
    await downloadFiles();
    for (const [path, raw] of raws) noteStored(path, { raw });
  });
}

/** Settles a clash, and finishes the Save that it had stopped. */
export async function answerClash(path: string, keep: 'ours' | 'theirs'): Promise<void> {
  await settleClash(path, keep);
  if (waitingIn === getState().main && getState().clashes.size === 0) await save();
}
