// Which files of the studio's folder are those that an attached game was loaded from.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Hello, Sources } from '../../adapters/attach/protocol.ts';
import { plain } from '../../core/plain-text.ts';
import type { Level } from '../../level/level.ts';
import type { StoredLevel } from '../../level/stored-level.ts';
import { parseSource } from '../../rules/document.ts';
import type { Folder } from './folder.ts';

const MOST_COMPARED = 300;
const LEVEL_FILE = /\.(tm[xj]|json|xml|ldtk|world)$/i;

/** Null for a file that is not there, or is none of the studio's to read. */
export function readFrom(folder: Folder, path: string): string | null {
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

/** Those with most of a name in common first, and of those the author's before a bundler's. */
function byLikeness(paths: string[], name: string): string[] {
  return paths.sort((a, b) => likeness(b, name) - likeness(a, name) || Number(isBuilt(a)) - Number(isBuilt(b)));
}

/** The one path that has most of a name in common, if only one has. */
function onlyNamesake(paths: string[], name: string): string | undefined {
  const [best, next] = paths.filter((path) => likeness(path, name) > 0 && !isBuilt(path));
  return next !== undefined && likeness(next, name) === likeness(best, name) ? undefined : best;
}

/**
 * The folder's file that a game's is. A game knows it by a URL, by another folder's path or not at all, so it is the
 * one that says the same. Failing that, it is the only one of that name, which has been edited since.
 */
function find(folder: Folder, name: string, text: string, isNamed: boolean): string | undefined {
  const paths = byLikeness(folder.list(), name);
  const namesakes = isNamed ? paths.filter((path) => likeness(path, name) > 0 && !isBuilt(path)) : [];
  const meaning = meaningOf(text);
  const says = (path: string): boolean => {
    const own = readFrom(folder, path);
    // Levels may be JSON too, and are far too long to be worth parsing.
    return own !== null && own.length < 20 * text.length + 10_000 && meaningOf(own) === meaning;
  };
  return namesakes.find(says) ?? onlyNamesake(namesakes, name) ?? paths.slice(0, MOST_COMPARED).find(says);
}

/** A bundler's copy is not the one that the author edits. */
function isBuilt(path: string): boolean {
  return /(^|\/)(dist|build|out)\//.test(path);
}

/** A game's texts, under the names that they have in the folder. */
export function inFolder(folder: Folder, { sources, naming }: Hello): Sources {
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

/** As much of a Tiled map's JSON, or of a layer's, as tells one from another. */
interface TiledJson {
  width?: number;
  height?: number;
  tilewidth?: number;
  tileheight?: number;
  layers?: TiledJson[];
  objects?: { name: string }[];
}

function objectsIn({ layers = [], objects = [] }: TiledJson): { name: string }[] {
  return [...objects, ...layers.flatMap(objectsIn)];
}

/** Whether a text is a Tiled map with a level's size and objects. */
function isMapOf(text: string | null, { width, height, cellWidth, cellHeight, objects }: Drawn): boolean {
  const namesOf = (all: readonly { name: string }[]): string[] => all.map(({ name }) => name).sort();
  try {
    const map = JSON.parse(text ?? '') as TiledJson;
    return isDeepStrictEqual(
      [map.width, map.height, map.tilewidth, map.tileheight, namesOf(objectsIn(map))],
      [width, height, cellWidth, cellHeight, namesOf(objects)],
    );
  } catch {
    return false;
  }
}

type Drawn = Omit<Level, 'terrain' | 'costs' | 'mesh'>;

function movedTo<Kept extends Drawn>(level: Kept, file: string): Kept {
  const objects = level.objects.map((one) =>
    one.source.file === level.file ? { ...one, source: { ...one.source, file } } : one,
  );
  return { ...level, file, objects, drawn: level.drawn && movedTo(level.drawn, file) };
}

/**
 * A game's level under the name of the folder's file that has its art, if there is just one. An engine's tilemap has no
 * file's name, so it is known by its size and its objects.
 */
export function levelInFolder(folder: Folder, level: StoredLevel): StoredLevel {
  const drawn = level.drawn ?? level;
  if (drawn.format !== 'tiled' && drawn.format !== 'ldtk') return level;
  const paths = byLikeness(folder.list(LEVEL_FILE), drawn.file).filter((path) => !isBuilt(path));
  const onlyMap = (): string | undefined => {
    const maps = paths.slice(0, MOST_COMPARED).filter((path) => isMapOf(readFrom(folder, path), drawn));
    return maps.length === 1 ? maps[0] : undefined;
  };
  const file = onlyNamesake(paths, drawn.file) ?? onlyMap();
  return file === undefined ? level : movedTo(level, file);
}
