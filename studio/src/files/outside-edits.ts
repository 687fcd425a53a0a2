import { notify } from '../ui/notices.tsx';
import { fetchFile, type Stored, storeFile, Unreachable } from './disk.ts';
import { plain } from '#plain-text';
import { encode } from './line-ends.ts';
import { merge, type Merged } from './merge.ts';
import { editTexts, putTexts, rawOf, useWorkspace, withEntry } from './workspace.ts';

const { getState, setState } = useWorkspace;

let queue: Promise<unknown> = Promise.resolve();

/** Looking at the disk and writing to it take turns. */
export function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const result = queue.then(job);
  queue = result.catch(() => undefined);
  return result;
}

export function noteStored(path: string, file: Stored): void {
  setState(({ stored, clashes }) => ({ stored: withEntry(stored, path, file), clashes: withEntry(clashes, path) }));
}

/** Both sides' changes to a file, with `winner`'s where they meet. */
export function mergedWith(path: string, onDisk: Stored, winner: 'ours' | 'theirs'): Merged {
  const { stored, texts } = getState();
  const [base, ours, theirs] = [stored.get(path), texts.get(path) ?? '', plain(onDisk.raw)];
  const [first, second] = winner === 'ours' ? [ours, theirs] : [theirs, ours];
  return base && base.absence !== 'new'
    ? merge(path, plain(base.raw), first, second)
    : { text: first, isClean: ours === theirs };
}

/** Takes in what another editor has done to a file. That is no step to undo. False when it clashes with edits here. */
export function takeIn(path: string, onDisk: Stored | null): boolean {
  const { texts, stored, clashes } = getState();
  const known = stored.get(path);
  if (!onDisk) {
    if (known?.tag && !known.absence) noteStored(path, { ...known, absence: 'removed' });
    else if (clashes.has(path)) setState({ clashes: withEntry(clashes, path) });
    return true;
  }
  if (onDisk === known && !clashes.has(path)) return true;
  const { text, isClean } = mergedWith(path, onDisk, 'ours');
  if (isClean) {
    noteStored(path, onDisk);
    if (text !== texts.get(path)) putTexts(new Map([[path, text]]));
  } else if (clashes.get(path)?.tag !== onDisk.tag) setState({ clashes: withEntry(clashes, path, onDisk) });
  return isClean;
}

export function lookAtDisk(): Promise<void> {
  return inTurn(async () => {
    const { stored, texts, main, clashes } = getState();
    let outage: string | null = null;
    for (const path of [...texts.keys()].filter((one) => stored.get(one)?.tag ?? clashes.has(one))) {
      try {
        const onDisk = await fetchFile(path, stored.get(path));
        if (getState().main === main && getState().texts.has(path)) takeIn(path, onDisk);
      } catch (error) {
        // Otherwise the file may be half written. If it stays unreadable, Save says so.
        if (!(error instanceof Unreachable)) continue;
        outage = error.message;
        break;
      }
    }
    if (getState().main === main && getState().outage !== outage) setState({ outage });
  });
}

/** Settles the words that both sides changed. The whole of the side that gives way is first written beside the file. */
export function settleClash(path: string, keep: 'ours' | 'theirs'): Promise<void> {
  return inTurn(async () => {
    const onDisk = getState().clashes.get(path);
    if (!onDisk) return;
    let copy: string;
    let number = 0;
    do copy = path.replace(/(\.\w+)$/, `.clash-${++number}$1`);
    while (await fetchFile(copy));
    await storeFile(copy, encode(keep === 'ours' ? onDisk.raw : rawOf(path)));
    const [ours, kept] = [mergedWith(path, onDisk, 'ours').text, mergedWith(path, onDisk, keep).text];
    noteStored(path, onDisk);
    putTexts(new Map([[path, ours]]));
    editTexts(new Map([[path, kept]]));
    notify(`The other version is in ${copy}.`);
  }).catch((error: Error) => notify(`No copy of ${path} could be written: ${error.message}`));
}
