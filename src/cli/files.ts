import { closeSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { inputError } from '../core/errors.ts';
import { type ReadFile, readText } from '../core/files.ts';

function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export const read: ReadFile = (path) =>
  readFile(path).catch((cause: unknown) => {
    throw new Error(`${reasonOf(cause)}.`, { cause });
  });

/** `what` is such as "save". */
export async function readJson<Data>(file: string, what: string): Promise<Data> {
  const text = await readText(read, file);
  try {
    return JSON.parse(text) as Data;
  } catch (cause) {
    throw inputError(file, `this is not a whole ${what}: ${(cause as Error).message}`, { cause });
  }
}

function writing<Result>(path: string, write: () => Result): Result {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return write();
  } catch (cause) {
    throw inputError(path, `cannot write this file: ${reasonOf(cause)}.`, { cause });
  }
}

/** The file is replaced whole or not at all. */
export function write(path: string, contents: string | Uint8Array): void {
  writing(path, () => writeFileAtomic.sync(path, typeof contents === 'string' ? contents : Buffer.from(contents)));
}

const BUFFERED_CHARACTERS = 1 << 18;

/** Writes JSON Lines as they come, so that a long run holds few of them in memory. The file appears when it is whole. */
export function openJsonLines(path: string): { add(data: unknown): void; close(): void } {
  // A pipe or a device is written to as it is.
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? true;
  const draft = isFile ? `${path}.${process.pid}.part` : path;
  const file = writing(path, () => openSync(draft, 'w'));
  if (isFile) process.once('exit', () => rmSync(draft, { force: true }));
  let pending = '';
  const flush = (): void => {
    writing(path, () => writeFileSync(file, pending));
    pending = '';
  };
  return {
    add(data) {
      pending += `${JSON.stringify(data)}\n`;
      if (pending.length > BUFFERED_CHARACTERS) flush();
    },
    close() {
      flush();
      closeSync(file);
      if (isFile) writing(path, () => renameSync(draft, path));
    },
  };
}
