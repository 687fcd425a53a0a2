import {
  appendFileSync,
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { InputError, inputError } from '../core/errors.ts';
import { type ReadFile, readText } from '../core/files.ts';

export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Every path that `read` has been given, so that no output takes the place of one. */
export const pathsRead = new Set<string>();

export const read: ReadFile = (path) => {
  pathsRead.add(path);
  return readFile(path).catch((cause: unknown) => {
    throw new Error(`${reasonOf(cause)}.`, { cause });
  });
};

read.list = (folder) => readdir(folder);

/** `what` is such as "save". */
export async function readJson<Data>(file: string, what: string): Promise<Data> {
  const text = await readText(read, file);
  try {
    return JSON.parse(text) as Data;
  } catch (cause) {
    throw inputError(file, `this is not a whole ${what}: ${(cause as Error).message}`, { cause });
  }
}

/** Turns whatever the system refuses into a sentence about the path. */
export function writing<Result>(path: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw inputError(path, `cannot write this file: ${reasonOf(cause)}.`, { cause });
  }
}

/** A pipe or a device is written to as it is, and never replaced. */
export function isStream(path: string): boolean {
  const found = statSync(path, { throwIfNoEntry: false });
  return found !== undefined && !found.isFile() && !found.isDirectory();
}

const MOST_LINKS = 40;

/** The file that a path leads to through any links, even if it or its folders have yet to be made. */
export function destinationOf(path: string, links = 0): string {
  if (statSync(path, { throwIfNoEntry: false }) || dirname(path) === path) return realpathSync.native(path);
  if (links > MOST_LINKS) throw new Error('its links go round in a loop');
  const folder = destinationOf(dirname(path), links);
  const file = join(folder, basename(path));
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(folder, readlinkSync(file)), links + 1) : file;
}

export function draftOf(file: string): string {
  return `${file}.${process.pid}.part`;
}

function withFolder(path: string): string {
  const file = destinationOf(path);
  mkdirSync(dirname(file), { recursive: true });
  return file;
}

/** The file is replaced whole or not at all. */
export function write(path: string, contents: string | Uint8Array): void {
  // The library's own write would take a disk that fills up half-way for a success.
  const tmpfileCreated = (draft: string): void => writeFileSync(draft, contents);
  writing(path, () =>
    isStream(path) ? writeFileSync(path, contents) : writeFileAtomic.sync(withFolder(path), '', { tmpfileCreated }),
  );
}

export function append(path: string, text: string): void {
  writing(path, () => appendFileSync(path, text));
}

const BUFFERED_CHARACTERS = 1 << 18;

/** Writes JSON Lines as they come, so that a long run holds few of them in memory. The file appears when it is whole. */
export function openJsonLines(path: string): { add(data: unknown): void; close(): void } {
  const file = writing(path, () => (isStream(path) ? null : withFolder(path)));
  const handle = writing(path, () => openSync(file === null ? path : draftOf(file), 'w'));
  if (file !== null) process.once('exit', () => rmSync(draftOf(file), { force: true }));
  let pending = '';
  const flush = (): void => {
    writing(path, () => writeFileSync(handle, pending));
    pending = '';
  };
  return {
    add(data) {
      pending += `${JSON.stringify(data)}\n`;
      if (pending.length > BUFFERED_CHARACTERS) flush();
    },
    close() {
      flush();
      writing(path, () => {
        closeSync(handle);
        if (file !== null) renameSync(draftOf(file), file);
      });
    },
  };
}
