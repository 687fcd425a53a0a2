import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { inputError } from '../../core/errors.ts';
import { write } from '../files.ts';

/** A request that is turned down, with its HTTP status. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Scenarios, levels, and their side files and images. The studio touches no other. */
const DATA_FILE =
  /\.(ya?ml|json|txt|hex|tm[xj]|ts[xj]|t[xj]|ldtkl?|world|map|xml|glb|gltf|bin|obj|bake|png|jpe?g|gif|webp|bmp|svg|aseprite)$/i;
const MOST_LISTED = 5000;
const WRITABLE = 0o222;

function tagOf(bytes: Uint8Array): string {
  return `"${createHash('sha256').update(bytes).digest('base64url')}"`;
}

/** The files of one folder. No path or link leads out of it. */
export class Folder {
  readonly root: string;
  readonly name: string;
  /** Tells it from another folder that is later served on the same port. */
  readonly id: string;
  private readonly isCode: (file: string) => boolean;

  /** `isCode` picks out files that only look like data. */
  constructor(path: string, isCode: (file: string) => boolean) {
    this.isCode = isCode;
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw inputError(path, 'this is not a folder.');
    this.root = realpathSync(path);
    this.name = basename(this.root);
    this.id = createHash('sha256').update(this.root).digest('hex').slice(0, 16);
  }

  /** Its YAML and JSON files, or those of another ending, the shallowest first. */
  list(ending = /\.(ya?ml|json)$/i): string[] {
    const [found, folders]: string[][] = [[], ['']];
    for (const folder of folders) {
      if (found.length + folders.length > MOST_LISTED) break;
      for (const entry of this.entriesOf(folder)) {
        if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
        if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
        else if (ending.test(entry.name)) found.push(folder + entry.name);
      }
    }
    return found;
  }

  /** The data files in one of its folders, for a Tiled world that names its maps by a pattern. */
  namesIn(folder: string): string[] {
    const real = relative(this.root, dirname(this.locate(`${folder}any.tmx`)));
    return this.entriesOf(real).flatMap(({ name }) => (DATA_FILE.test(name) ? [name] : []));
  }

  /** Null when there is no such file. `tag` stands for its contents. */
  read(path: string): { bytes: Buffer; tag: string } | null {
    const file = this.locate(path);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return null;
    const bytes = readFileSync(file);
    return { bytes, tag: tagOf(bytes) };
  }

  /** Gives the new tag; or null, and writes nothing, if the file no longer has the tag that the writer saw. */
  write(path: string, bytes: Uint8Array, seenTag: string | undefined): string | null {
    if (this.read(path)?.tag !== seenTag) return null;
    const file = this.locate(path);
    // An atomic write would replace it all the same, though version control may have locked it.
    if (seenTag !== undefined && (statSync(file).mode & WRITABLE) === 0) throw new Refusal(403, 'it is read-only.');
    write(file, bytes);
    return tagOf(bytes);
  }

  private entriesOf(folder: string): { name: string; isDirectory(): boolean }[] {
    try {
      return readdirSync(join(this.root, folder), { withFileTypes: true });
    } catch {
      return [];
    }
  }

  private locate(path: string): string {
    if (path.includes('\0')) throw new Refusal(400, 'this is not a path.');
    let [existing, rest] = [resolve(this.root, path), ''];
    const isInside = (place: string): boolean => {
      const way = relative(this.root, place);
      return way.split(sep)[0] !== '..' && !isAbsolute(way);
    };
    const outside = new Refusal(403, 'it is outside the folder that the studio was started on.');
    if (!isInside(existing)) throw outside;
    while (!existsSync(existing)) {
      // A link that leads nowhere yet could lead anywhere once it is written to.
      if (existsSync(dirname(existing)) && lstatSync(existing, { throwIfNoEntry: false })) throw outside;
      [existing, rest] = [dirname(existing), join(basename(existing), rest)];
    }
    const file = join(realpathSync(existing), rest);
    if (!isInside(file)) throw outside;
    if (!DATA_FILE.test(file) || this.isCode(file)) throw new Refusal(403, 'it is neither a scenario nor a level.');
    return file;
  }
}
