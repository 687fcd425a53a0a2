import { fetchBytes, type Stored } from './disk.ts';
import { type Edit, writeFile } from './edits.ts';
import { plain } from '#plain-text';
import { decode, glimpse } from './line-ends.ts';
import { ASSET_FILE } from './paths.ts';
import type { Files } from './references.ts';
import { type Contents, edit, useWorkspace } from './workspace.ts';

const { getState, setState } = useWorkspace;

/** What is at a path already: in the open scenario, or else in the folder. */
async function contentsAt(path: string): Promise<Uint8Array | string | undefined> {
  const { texts, assets } = getState();
  return texts.get(path) ?? assets.get(path) ?? fetchBytes(path);
}

export async function isTaken(path: string): Promise<boolean> {
  return (await contentsAt(path)) !== undefined;
}

/** The path, or one like it, at which there is no file yet. */
export async function freePath(wanted: string): Promise<string> {
  let path = wanted;
  for (let number = 2; await isTaken(path); number++) path = wanted.replace(/(\.\w+)?$/, `-${number}$1`);
  return path;
}

async function wouldReplace(path: string, bytes: Uint8Array): Promise<boolean> {
  const there = await contentsAt(path);
  if (there === undefined) return false;
  if (typeof there === 'string') return there !== glimpse(bytes);
  return there.length !== bytes.length || there.some((byte, index) => byte !== bytes[index]);
}

/** The first of some folders in which the files would replace nothing. `nameOf` counts from 1, and ends in a slash. */
export async function freeFolder(files: Files, nameOf: (number: number) => string): Promise<string> {
  for (let number = 1; ; number++) {
    const clashes = await Promise.all([...files].map(([path, bytes]) => wouldReplace(nameOf(number) + path, bytes)));
    if (!clashes.includes(true)) return nameOf(number);
  }
}

function textOf(name: string, bytes: Uint8Array): string {
  try {
    return decode(bytes);
  } catch (cause) {
    throw new Error(`${name} is not UTF-8 text. Save the file as UTF-8.`, { cause });
  }
}

/** Files that have yet to be saved, as a workspace holds them. */
export function asContents(files: Files, folder = ''): Required<Pick<Contents, 'stored' | 'texts' | 'assets'>> {
  const contents = { stored: new Map<string, Stored>(), texts: new Map<string, string>(), assets: new Map() };
  for (const [name, bytes] of files) {
    if (ASSET_FILE.test(name)) contents.assets.set(folder + name, bytes);
    else {
      const raw = textOf(name, bytes);
      contents.stored.set(folder + name, { raw, absence: 'new' });
      contents.texts.set(folder + name, plain(raw));
    }
  }
  return contents;
}

/** Adds files to the open scenario, in one step with some edits. An image is saved only while something names it. */
export function addFiles(files: Files, folder: string, edits: readonly Edit[]): boolean {
  const { stored, texts, assets } = asContents(files, folder);
  const isNew = ([path]: [string, unknown]): boolean => !getState().texts.has(path);
  setState((now) => ({
    stored: new Map([...now.stored, ...[...stored].filter(isNew)]),
    assets: new Map([...now.assets, ...assets]),
  }));
  return edit([...[...texts].map(([path, text]) => writeFile(path, text)), ...edits]);
}
