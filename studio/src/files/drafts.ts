import { createStore, del, entries, set } from 'idb-keyval';
import { BUNDLED, HAS_FOLDER, listFolder } from './disk.ts';
import { type Contents, unsaved, useWorkspace, type Workspace } from './workspace.ts';

/** A scenario's unsaved edits, which the browser keeps through a reload or a crash. */
export interface Draft extends Pick<Workspace, 'origin'> {
  main: string;
  folder: string;
  time: number;
  contents: Contents;
}

const MOST_STEPS = 30;

/** Each page has a draft of its own, and holds a lock of the same name for as long as it lives. */
const PAGE = crypto.getRandomValues(new Uint32Array(4)).join('-');
const store = createStore('gumption-studio', 'drafts');
let folderId: string | undefined;

function draftOf(workspace: Workspace, folder: string): Draft | undefined {
  const { main, origin, assets, undos, redos } = workspace;
  const changed = unsaved(workspace);
  // A step that spans files must find them all when it is undone.
  const steps = { undos: undos.slice(-MOST_STEPS), redos: redos.slice(-MOST_STEPS) };
  const stepped = new Set([...steps.undos, ...steps.redos].flatMap((step) => [...step.keys()]));
  // With no folder, there is nowhere to read even a saved file from again.
  const isKept = (path: string): boolean =>
    HAS_FOLDER ? changed.includes(path) : origin === 'folder' || workspace.texts.get(path) !== BUNDLED.get(path);
  if (main === null || ![...workspace.texts.keys()].some(isKept)) return undefined;
  const needed = <Value>(all: ReadonlyMap<string, Value>): Map<string, Value> =>
    new Map([...all].filter(([path]) => isKept(path) || stepped.has(path)));
  const contents = { texts: needed(workspace.texts), stored: needed(workspace.stored), assets, ...steps };
  return { main, origin, folder, time: Date.now(), contents };
}

/** The drafts of this folder whose pages have gone, the newest first, by their keys. */
export async function leftDrafts(): Promise<[key: string, draft: Draft][]> {
  try {
    folderId ??= (await listFolder()).id;
    const [all, locks] = await Promise.all([entries<string, Draft>(store), navigator.locks?.query()]);
    const isAlive = (key: string): boolean => key === PAGE || !!locks?.held?.some(({ name }) => name === key);
    return all
      .filter(([key, { folder }]) => folder === folderId && !isAlive(key))
      .sort(([, a], [, b]) => b.time - a.time);
  } catch {
    // A browser that keeps nothing still warns before the page is left.
    return [];
  }
}

export function discardDraft(key: string): Promise<void> {
  return del(key, store);
}

/** Resolves once the page's draft is as the workspace is now. */
export async function writeDraft(): Promise<void> {
  folderId ??= (await listFolder()).id;
  const draft = draftOf(useWorkspace.getState(), folderId);
  await (draft ? set(PAGE, draft, store) : discardDraft(PAGE));
}

export function keepDrafts(): void {
  void navigator.locks?.request(PAGE, () => new Promise(() => undefined));
  let isDue = false;
  useWorkspace.subscribe((now, old) => {
    const parts = ['main', 'origin', 'texts', 'stored', 'assets', 'undos'] as const;
    if (isDue || parts.every((part) => now[part] === old[part])) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      writeDraft().catch(() => undefined);
    });
  });
}
