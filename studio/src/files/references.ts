import { isScalar } from 'yaml';
import { decode, encode } from './line-ends.ts';
import { ENDINGS, IMAGE_FILE, referenceTo, resolve } from './paths.ts';
import { Sheet, slotsIn, type Span } from './yaml/sheet.ts';

/** A place where one file names another. */
export interface Reference extends Span {
  path: string;
  /** The text to put there, for another reference. */
  print(reference: string): string;
}

/** A level's own name may follow its file's. */
const NAMED = new RegExp(`^([^\\n]+?\\.(?:${ENDINGS}))(#.*)?$`, 'i');
const IN_XML = /(?<=\s(?:source|template)=)"[^"]*"/g;
const IN_JSON =
  /(?<="(?:source|template|image|fileName|relPath|externalRelPath|bgRelPath|uri)"\s{0,9}:\s{0,9})"(?:[^"\\]|\\.){1,500}"/g;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&apos;': "'", '&lt;': '<', '&gt;': '>', '&quot;': '"' };

interface Written extends Span {
  value: string;
  print(value: string): string;
}

function matchesOf(
  text: string,
  pattern: RegExp,
  read: (quoted: string) => string,
  print: Written['print'],
): Written[] {
  return [...text.matchAll(pattern)].map(({ 0: quoted, index: start }) => ({
    start,
    end: start + quoted.length,
    value: read(quoted),
    print,
  }));
}

function writtenIn(file: string, text: string): Written[] {
  if (/^\s*</.test(text))
    return matchesOf(
      text,
      IN_XML,
      (quoted) => quoted.slice(1, -1).replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity),
      (value) => `"${value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;')}"`,
    );
  const isScenarioJson =
    /\.json$/i.test(file) && /"(kinds|include|level)"\s*:/.test(text) && !/"layers"\s*:/.test(text);
  if (!/\.ya?ml$/i.test(file) && !isScenarioJson) return matchesOf(text, IN_JSON, JSON.parse, JSON.stringify);
  return slotsIn(new Sheet(text).root).flatMap(({ node, body: start, end, path }) => {
    if (!isScalar(node) || typeof node.value !== 'string' || ['summary', '$schema'].includes(String(path[0])))
      return [];
    const isPlain = (value: string): boolean =>
      node.type === 'PLAIN' && /^[\p{L}\p{N}_.][\p{L}\p{N}_./#-]*$/u.test(value);
    return [{ start, end, value: node.value, print: (value) => (isPlain(value) ? value : JSON.stringify(value)) }];
  });
}

/** The includes, levels, tilesets, templates and images that a scenario's or a level's file names. */
export function referencesIn(file: string, bytes: Uint8Array): Reference[] {
  if (IMAGE_FILE.test(file)) return [];
  try {
    return writtenIn(file, decode(bytes)).flatMap(({ start, end, value, print }) => {
      const [, name, part = ''] = NAMED.exec(value) ?? [];
      return name ? [{ start, end, path: resolve(file, name), print: (other: string) => print(other + part) }] : [];
    });
  } catch {
    // Loading it says what is wrong with it.
    return [];
  }
}

/** A file's contents once it stands at `to`, and each file that it names at `placeOf`. What still leads there stays. */
export function relocated(from: string, to: string, bytes: Uint8Array, placeOf: (path: string) => string): Uint8Array {
  const there = referencesIn(to, bytes);
  const stale = referencesIn(from, bytes).filter(({ path }, index) => placeOf(path) !== there[index]?.path);
  if (stale.length === 0) return bytes;
  const mend = (text: string, { start, end, path, print }: Reference): string =>
    text.slice(0, start) + print(referenceTo(placeOf(path), to)) + text.slice(end);
  return encode(stale.reduceRight(mend, decode(bytes)));
}

export type Files = ReadonlyMap<string, Uint8Array>;

/** Some files and all that they name, near or far. One that `find` lacks is left out. */
export async function filesFrom(
  paths: Iterable<string>,
  find: (path: string) => Promise<Uint8Array | undefined>,
): Promise<Map<string, Uint8Array>> {
  const [files, wanted] = [new Map<string, Uint8Array>(), new Set(paths)];
  for (const path of wanted) {
    const bytes = await find(path);
    if (!bytes) continue;
    files.set(path, bytes);
    for (const reference of referencesIn(path, bytes)) wanted.add(reference.path);
  }
  return files;
}
