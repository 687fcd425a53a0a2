import { unzipSync } from 'fflate';
import { folderOf, PROJECT_FILE, resolve } from './paths.ts';
import type { Files } from './references.ts';

const MOST_BYTES = 256 << 20;
const MOST_FILES = 20_000;

/** In a folder or a zip, whatever else there is gets passed over. */
function isHidden(path: string): boolean {
  return /(^|\/)(\.|node_modules(\/|$)|__MACOSX(\/|$))/.test(path);
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, children] = [folder.createReader(), [] as FileSystemEntry[]];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return children.sort((a, b) => (a.name < b.name ? -1 : 1));
    children.push(...batch);
  }
}

/** What was dropped, by paths, with what is in any folder. It must be called while the event lasts. */
export async function filesDropped({ items }: DataTransfer): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  const entries: FileSystemEntry[] = [];
  for (const item of Array.from(items)) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) files.set(file.name, file);
  }
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    if (entries.length > MOST_FILES) throw new Error(`it holds more than ${MOST_FILES} files.`);
    if (entry.isDirectory)
      entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)).filter(({ name }) => !isHidden(name)));
    else files.set(path, await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)));
  }
  return files;
}

/** The contents of some files, with each zip's in its place. */
export async function unpack(given: ReadonlyMap<string, File>): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  let size = 0;
  const admits = (path: string, bytes: number, isLoose: boolean): boolean => {
    if (!isLoose && (isHidden(path) || !PROJECT_FILE.test(path))) return false;
    if ((size += bytes) > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES >> 20} MB.`);
    return true;
  };
  for (const [path, file] of given) {
    if (!admits(path, file.size, folderOf(path) === '')) continue;
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!/\.zip$/i.test(path)) files.set(path, bytes);
    else {
      const inside = unzipSync(bytes, {
        filter: (one) => admits(resolve('', `./${one.name}`), one.originalSize, false),
      });
      for (const [name, contents] of Object.entries(inside)) files.set(resolve('', `./${name}`), contents);
    }
  }
  return files;
}
