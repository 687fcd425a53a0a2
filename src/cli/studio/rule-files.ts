import { posix } from 'node:path';
import type { Files, Hello, Sources } from '../../adapters/attach/protocol.ts';
import { parseSource } from '../../rules/document.ts';
import { readDefinitions } from '../../sim/load-scenario.ts';
import type { Folder } from './folder.ts';

const MOST_COMPARED = 300;

function plain(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

/** Null for a file that is not there, or is none of the studio's to read. */
function readFrom(folder: Folder, path: string): string | null {
  try {
    const file = folder.read(path);
    return file && plain(file.bytes.toString());
  } catch {
    return null;
  }
}

/** What a text says, whatever its comments and layout. */
function meaningOf(text: string | null): string | null {
  try {
    return text === null ? null : JSON.stringify(parseSource(text, '').data);
  } catch {
    return null;
  }
}

const partsOf = (name: string): string[] => name.replace(/[?#].*/, '').split(/[\\/]/);

/** How many of their last parts two paths share. */
function likeness(a: string, b: string): number {
  const [ours, theirs] = [partsOf(a).reverse(), partsOf(b).reverse()];
  const first = ours.findIndex((part, index) => part !== theirs[index]);
  return first < 0 ? ours.length : first;
}

/**
 * The folder's file that a game's is. A game knows it by a URL, by another folder's path or not at all, so it is the
 * one that says the same. Failing that, it is the only one of that name, which has been edited since.
 */
function find(folder: Folder, name: string, text: string, isNamed: boolean): string | undefined {
  const paths = folder
    .list()
    .sort((a, b) => likeness(b, name) - likeness(a, name) || Number(isBuilt(a)) - Number(isBuilt(b)));
  const namesakes = isNamed ? paths.filter((path) => likeness(path, name) > 0 && !isBuilt(path)) : [];
  const meaning = meaningOf(text);
  const says = (path: string): boolean => {
    const own = readFrom(folder, path);
    // Levels may be JSON too, and are far too long to be worth parsing.
    return own !== null && own.length < 20 * text.length + 10_000 && meaningOf(own) === meaning;
  };
  const best = namesakes.filter((path) => likeness(path, name) === likeness(namesakes[0], name));
  return namesakes.find(says) ?? (best.length === 1 ? best[0] : paths.slice(0, MOST_COMPARED).find(says));
}

/** A bundler's copy is not the one that the author edits. */
function isBuilt(path: string): boolean {
  return /(^|\/)(dist|build|out)\//.test(path);
}

/** A game's texts, under the names that they have in the folder. */
function inFolder(folder: Folder, { sources, naming }: Hello): Sources {
  const texts = Object.entries(sources.files).map(([name, text]) => [name, plain(text)]);
  texts.sort(([a], [b]) => Number(b === sources.main) - Number(a === sources.main));
  const slashed = (name: string): string => `/${'_/'.repeat(8)}${partsOf(name).join('/')}`;
  const renamed = (known: string, path: string): Sources => {
    const rename = (name: string): string =>
      posix.join(posix.dirname(path), posix.relative(posix.dirname(slashed(known)), slashed(name)));
    const moved = (name: string): string => (name === known ? path : rename(name));
    // An include by a whole URL keeps its name, wherever the file that includes it lies.
    const whole = texts.filter(([name]) => name !== sources.main && /^(\/|[a-z+]+:\/)/i.test(name));
    return {
      main: moved(sources.main),
      files: Object.fromEntries([...whole, ...texts.map(([name, text]) => [moved(name), text])]),
    };
  };
  if (naming === 'folder') return sources;
  for (const [name, text] of texts) {
    const path = find(folder, name, text, naming === 'file' || name !== sources.main);
    if (path !== undefined) return renamed(name, path);
  }
  return renamed(sources.main, partsOf(sources.main).at(-1) as string);
}

/** The rules that one game should have: its files as they are on disk, under any edits that the page has not saved. */
export class RuleFiles {
  /** As the game has them at first. */
  readonly given: Sources;
  private readonly folder: Folder;
  /** The latest text of each file, and whether the folder has it. One that goes, as in an editor's save, keeps its text. */
  private readonly known = new Map<string, { text: string | null; isOnDisk: boolean }>();
  /** What was on disk at the last look, if that was new. */
  private readonly unsettled = new Map<string, string>();
  private drafts = new Map<string, string>();

  constructor(folder: Folder, hello: Hello) {
    [this.folder, this.given] = [folder, inFolder(folder, hello)];
    for (const [path, text] of Object.entries(this.given.files)) {
      const saved = readFrom(folder, path);
      this.known.set(path, { text: saved ?? text, isOnDisk: saved !== null });
    }
  }

  get files(): Files {
    const absent = [...this.known].filter(([, { text, isOnDisk }]) => !isOnDisk && text !== null);
    return {
      main: this.given.main,
      absent: Object.fromEntries(absent.map(([path, { text }]) => [path, text as string])),
    };
  }

  setDrafts(files: Sources['files']): void {
    this.drafts = new Map(Object.entries(files));
  }

  /** Says whether a file has changed. A change counts when it is seen twice, so that half a file is never taken. */
  look(): boolean {
    let hasChanged = false;
    for (const [path, { text: old }] of this.known) {
      const [text, before] = [readFrom(this.folder, path), this.unsettled.get(path)];
      this.unsettled.delete(path);
      if (text === null || text === old) continue;
      if (text !== before) this.unsettled.set(path, text);
      else {
        this.known.set(path, { text, isOnDisk: true });
        this.drafts.delete(path);
        hasChanged = true;
      }
    }
    return hasChanged;
  }

  /** Throws an `InputError` for a file that cannot be read or parsed. */
  async gather(): Promise<Sources> {
    const [{ main }, files]: [Sources, Sources['files']] = [this.given, {}];
    await readDefinitions(main, {
      read: (path) => {
        const text = this.textOf(path);
        if (text === null) throw new Error('there is no such file.');
        return Buffer.from((files[path] = text));
      },
    });
    return { main, files };
  }

  private textOf(path: string): string | null {
    if (!this.known.has(path)) {
      const text = readFrom(this.folder, path);
      this.known.set(path, { text, isOnDisk: text !== null });
    }
    return this.drafts.get(path) ?? this.known.get(path)?.text ?? null;
  }
}
