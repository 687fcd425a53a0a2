import {
  accessSync,
  type BigIntStats,
  constants,
  existsSync,
  fstatSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { inputError } from '../core/errors.ts';
import { destinationOf, draftOf, isStream, pathsRead, writing } from './files.ts';

export interface Output {
  /** Such as `--trace`. */
  flag: string;
  /** Undefined when it was not asked for. */
  path: string | undefined;
  /** The one input that it is meant to bring up to date. */
  updates?: string;
}

/** The same for every name of one file. */
function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}

function identityAt(path: string): string | undefined {
  return existsSync(path) ? identityOf(statSync(path, { bigint: true })) : undefined;
}

/**
 * Refuses an output that is a file which the command has read, that is another output too, or that cannot be written.
 * Call it once the inputs are read, and before any long work. It leaves nothing behind.
 */
export function checkOutputs(outputs: readonly Output[], inputs: Iterable<string> = pathsRead): void {
  const read = [...inputs].map((path) => ({ path, identity: identityAt(path) }));
  const taken = [
    { flag: 'standard output', file: '', identity: identityOf(fstatSync(1, { bigint: true })) },
    { flag: 'standard error', file: '', identity: identityOf(fstatSync(2, { bigint: true })) },
  ];
  for (const { flag, path, updates } of outputs) {
    if (path === undefined) continue;
    if (path === '') throw inputError(flag, 'give the name of a file to write.');
    const refuse = (reason: string): never => {
      throw inputError(path, `${reason}, so nothing was written. Give ${flag} another name.`);
    };
    writing(path, () => {
      if (isStream(path)) return accessSync(path, constants.W_OK);
      const file = destinationOf(path);
      const identity = identityAt(file) ?? file;
      const input = read.find((one) => one.identity === identity && one.path !== updates);
      if (input) refuse(`${flag} would write over "${input.path}", which this command reads`);
      for (const other of taken) {
        if (other.identity === identity) refuse(`${other.flag} and ${flag} would write the same file`);
        if (other.file !== '' && (file.startsWith(other.file + sep) || other.file.startsWith(file + sep)))
          refuse(`${other.flag} and ${flag} need one name to be both a file and a folder`);
      }
      if (path.endsWith('/') || path.endsWith(sep) || statSync(file, { throwIfNoEntry: false })?.isDirectory())
        refuse('this is a folder, not a file');
      tryWriting(file);
      taken.push({ flag, file, identity });
    });
  }
}

/** Permissions do not tell all, so it makes a draft in the nearest folder that exists, and removes it. */
function tryWriting(file: string): void {
  if (existsSync(file)) accessSync(file, constants.W_OK);
  let folder = dirname(file);
  while (!existsSync(folder)) folder = dirname(folder);
  const draft = draftOf(join(folder, basename(file)));
  writeFileSync(draft, '', { flag: 'wx' });
  rmSync(draft);
}
