import type { Problem } from 'gumption';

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
}

export function decode(bytes: ArrayBuffer): string {
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
}

/** As it is edited: no byte-order mark, and plain line ends. */
export function plain(raw: string): string {
  return raw.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

/** With the mark and the line ends that a file had. */
export function inStyleOf(raw: string, text: string): string {
  return (raw.startsWith('\uFEFF') ? '\uFEFF' : '') + (raw.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

function ask(path: string, init: RequestInit): Promise<Response> {
  return fetch(`file?${new URLSearchParams({ path })}`, init);
}

export async function listFolder(): Promise<{ name: string; files: string[] }> {
  return (await fetch('folder')).json();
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
  const response = await ask(path, { headers: known?.tag ? { 'if-none-match': known.tag } : {} });
  if (known && response.status === 304) return known;
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204
    ? null
    : { raw: decode(await response.arrayBuffer()), tag: response.headers.get('etag') ?? undefined };
}

/** A 3D level and its side files, which the studio reads but never edits. */
export const MESH_FILE = /\.(glb|gltf|bin|obj|bake)$/i;

export async function fetchBytes(path: string): Promise<Uint8Array> {
  const response = await ask(path, {});
  if (response.status !== 200) throw new Error((await response.text()) || 'there is no such file.');
  return new Uint8Array(await response.arrayBuffer());
}

/** Fails unless the file is still as `seen`, or is absent if nothing was. */
export async function storeFile(path: string, raw: string, seen?: Stored | null): Promise<Stored> {
  const response = await ask(path, { method: 'PUT', body: raw, headers: seen?.tag ? { 'if-match': seen.tag } : {} });
  if (!response.ok) throw new Error(`${path} was not saved: ${await response.text()}`);
  return { raw, tag: response.headers.get('etag') ?? undefined };
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
