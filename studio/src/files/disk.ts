import type { Problem } from 'gumption';
import { decode } from './line-ends.ts';

const PREFIX = '../../../scenarios/';

/** The bundled scenarios' files, by their paths. */
export const BUNDLED = new Map(
  Object.entries(
    import.meta.glob<string>('../../../scenarios/**/*', { query: '?raw', import: 'default', eager: true }),
  ).map(([path, text]) => [path.slice(PREFIX.length), text]),
);

/** False on the static site. */
export const HAS_FOLDER = 'folder' in document.body.dataset;

/** A file as it is on disk, with any byte-order mark. `tag` stands for its contents. */
export interface Stored {
  raw: string;
  tag?: string;
  /** It is not on disk: it has yet to be saved, or `raw` is how it was last seen. */
  absence?: 'new' | 'removed';
}

/** The folder cannot be reached at all. */
export class Unreachable extends Error {}

let folderId: string | undefined;

async function request(address: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(address, init).catch((cause: unknown) => {
    throw new Unreachable('the studio’s server has stopped. Start it again with "gumption studio".', { cause });
  });
  if (response.status >= 400) throw new (response.status === 421 ? Unreachable : Error)(await response.text());
  return response;
}

/** `id` stays that of the folder that the page was opened on. */
export async function listFolder(): Promise<{ name: string; id: string; files: string[] }> {
  if (!HAS_FOLDER) return { name: '', id: location.pathname.replace(/index\.html$/, ''), files: [] };
  const folder = await (await request('folder')).json();
  return { ...folder, id: (folderId ??= folder.id) };
}

function ask(path: string, headers: Record<string, string | undefined>, init?: RequestInit): Promise<Response> {
  const given = Object.entries({ ...headers, 'x-folder': folderId }).filter(([, value]) => value !== undefined);
  return request(`file?${new URLSearchParams({ path })}`, { ...init, headers: given as [string, string][] });
}

/** The module that `--game` named. `tag` changes whenever it is edited. */
export interface GameState {
  file: string;
  tag: string;
  problems: Problem[];
}

/** Null when the studio was started with none. */
export async function fetchGame(): Promise<GameState | null> {
  return 'game' in document.body.dataset ? (await fetch('game')).json() : null;
}

/** Null when there is no such file; `known` itself when it has not changed. */
export async function fetchFile(path: string, known?: Stored): Promise<Stored | null> {
  if (!HAS_FOLDER) return null;
  const response = await ask(path, { 'if-none-match': known?.absence ? undefined : known?.tag });
  if (known && response.status === 304) return known;
  if (response.status === 204) return null;
  const [bytes, tag] = [await response.arrayBuffer(), response.headers.get('etag') ?? undefined];
  try {
    return { raw: decode(bytes), tag };
  } catch (cause) {
    throw new Error('this is not UTF-8 text. Save the file as UTF-8.', { cause });
  }
}

/** Undefined when there is no such file. */
export async function fetchBytes(path: string): Promise<Uint8Array | undefined> {
  const response = HAS_FOLDER ? await ask(path, {}) : undefined;
  return response?.status === 200 ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

export async function fetchNames(folder: string): Promise<string[]> {
  return HAS_FOLDER ? (await ask(`${folder}/`, {})).json() : [];
}

/** Gives the new tag. Fails unless the file is still as `seen`, or is absent if nothing was. */
export async function storeFile(path: string, bytes: Uint8Array, seen?: Stored | null): Promise<string | undefined> {
  const response = await ask(path, { 'if-match': seen?.tag }, { method: 'PUT', body: new Uint8Array(bytes) });
  return response.headers.get('etag') ?? undefined;
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
