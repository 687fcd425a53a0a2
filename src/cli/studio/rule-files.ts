import type { Files, Hello, Sources } from '../../adapters/attach/protocol.ts';
import { readDefinitions } from '../../sim/load/load-scenario.ts';
import type { Folder } from './folder.ts';
import { inFolder, readFrom } from './game-files.ts';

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
