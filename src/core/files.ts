import { inputError, type SourcePosition } from './errors.ts';

/** Gives a file's bytes, and throws or rejects when it cannot. Paths use `/`. */
export type ReadFile = ((path: string) => Uint8Array | Promise<Uint8Array>) & {
  /** Gives the names of the files in a folder. Only a Tiled world with patterns needs it. */
  list?: (folder: string) => readonly string[] | Promise<readonly string[]>;
};

/** A failure is reported at `namedAt`, the place that refers to the file, if there is one. */
export async function readBytes(read: ReadFile, path: string, namedAt?: SourcePosition): Promise<Uint8Array> {
  try {
    return await read(path);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw inputError(namedAt ?? path, `cannot read "${path}": ${reason}`, { cause });
  }
}

/** Reads a UTF-8 file. */
export async function readText(read: ReadFile, path: string, namedAt?: SourcePosition): Promise<string> {
  const bytes = await readBytes(read, path, namedAt);
  const notBytes = `cannot read "${path}": "read" must return the file's bytes, as a Uint8Array.`;
  if (bytes === undefined) throw inputError(namedAt ?? path, notBytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    if (bytes?.byteLength === undefined) throw inputError(namedAt ?? path, notBytes);
    throw inputError(path, 'this is not UTF-8 text. Save the file as UTF-8.', { cause });
  }
}

/** The path that `reference` means when it is written in `file`. Either may use Windows separators. */
export function resolvePath(file: string, reference: string): string {
  const target = reference.replaceAll('\\', '/');
  if (/^(\/|[a-z][a-z+]*:\/)/i.test(target)) return target;
  const parts = file.split(/[\\/]/).slice(0, -1);
  for (const part of target.split('/')) {
    const last = parts.at(-1);
    if (part === '..' && last !== undefined && !['', '.', '..'].includes(last)) parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** A `ReadFile` for browsers, where a path is a URL. */
export async function fetchFile(path: string): Promise<Uint8Array> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}
