import { strToU8, zipSync } from 'fflate';
import { notify } from '../ui/notices.tsx';
import { download, fetchFile, HAS_FOLDER, inStyleOf, plain, storeFile, type Stored } from './disk.ts';
import { editTexts, unsaved, useWorkspace, withEntry } from './workspace.ts';
import { mergeTexts } from './yaml-edit.ts';

const { getState, setState } = useWorkspace;

/** Looking at the disk and writing to it take turns. */
let queue = Promise.resolve();

function inTurn(job: () => Promise<void>): Promise<void> {
  return (queue = queue.then(job).catch((error: Error) => notify(error.message)));
}

function noteStored(path: string, file: Stored): void {
  setState(({ stored, clashes }) => ({
    stored: withEntry(stored, path, file),
    clashes: new Map([...clashes].filter(([other]) => other !== path)),
  }));
}

/** Takes in what another editor has done to a file. False when that clashes with the edits here. */
function takeIn(path: string, onDisk: Stored): boolean {
  const { texts, stored, origin, clashes } = getState();
  if (onDisk.tag === stored.get(path)?.tag) return true;
  const theirs = plain(onDisk.raw);
  const isUntouched = origin === 'folder' && !unsaved().includes(path);
  if (isUntouched || texts.get(path) === theirs) {
    editTexts(new Map([[path, theirs]]));
    noteStored(path, onDisk);
    return true;
  }
  if (clashes.get(path)?.tag !== onDisk.tag) setState({ clashes: withEntry(clashes, path, onDisk) });
  return false;
}

export function lookAtDisk(): Promise<void> {
  return inTurn(async () => {
    const { origin, stored, main } = getState();
    for (const [path, known] of origin === 'folder' ? stored : []) {
      // The server may have stopped, or the file may be half written. Saving says so.
      const onDisk = await fetchFile(path, known).catch(() => null);
      if (onDisk && getState().main === main) takeIn(path, onDisk);
    }
  });
}

export function save(): Promise<void> {
  return inTurn(async () => {
    const { texts, stored, main } = getState();
    const rawOf = (path: string): string => inStyleOf(stored.get(path)?.raw ?? '', texts.get(path) ?? '');
    if (main === null) return;
    if (!HAS_FOLDER) {
      const zip = zipSync(Object.fromEntries([...texts.keys()].map((path) => [path, strToU8(rawOf(path))])));
      download(`${main.replace(/\.\w+$/, '').replaceAll('/', '-')}.zip`, new Uint8Array(zip));
      for (const path of texts.keys()) noteStored(path, { raw: rawOf(path) });
      return;
    }
    const onDisk = new Map(
      await Promise.all([...texts.keys()].map(async (path) => [path, await fetchFile(path)] as const)),
    );
    if ([...onDisk].map(([path, file]) => !file || takeIn(path, file)).includes(false)) return;
    const toWrite = [...texts.keys()].filter((path) => !onDisk.get(path) || unsaved().includes(path));
    for (const path of toWrite) noteStored(path, await storeFile(path, rawOf(path), onDisk.get(path)));
    setState({ origin: 'folder' });
    notify(toWrite.length > 0 ? `Saved ${toWrite.join(', ')}.` : 'Everything is saved.');
  });
}

/** Both sides' edits together, if they touch different lines. */
export function mergedWith(path: string, onDisk: Stored): string | undefined {
  const { stored, texts } = getState();
  const base = stored.get(path);
  const merged = base && mergeTexts(plain(base.raw), texts.get(path) ?? '', plain(onDisk.raw));
  return merged?.isClean ? merged.text : undefined;
}

/** The side that is not kept is written beside the file. */
export function settleClash(path: string, onDisk: Stored, keep: 'ours' | 'theirs' | 'both'): Promise<void> {
  return inTurn(async () => {
    const [ours, theirs] = [getState().texts.get(path) ?? '', plain(onDisk.raw)];
    if (keep !== 'both') {
      let copy: string;
      let number = 0;
      do copy = path.replace(/(\.\w+)$/, `.clash-${++number}$1`);
      while (await fetchFile(copy));
      await storeFile(copy, keep === 'ours' ? onDisk.raw : ours);
      notify(`The other version is in ${copy}.`);
    }
    editTexts(
      new Map([[path, keep === 'theirs' ? theirs : keep === 'both' ? (mergedWith(path, onDisk) ?? ours) : ours]]),
    );
    noteStored(path, onDisk);
  });
}
