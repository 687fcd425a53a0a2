import type { SourcePosition } from '../../core/errors.ts';
import { type ReadFile, readText, resolvePath } from '../../core/files.ts';
import { type Laid, LevelLayout } from '../../level/layout.ts';
import type { Level } from '../../level/level.ts';
import type { Entry } from '../../level/parse/entry.ts';
import { parseJson } from '../../level/parse/json.ts';
import { isXml } from '../../level/parse/xml-element.ts';
import { parseXml } from '../../level/parse/xml.ts';
import { LinkedFiles } from '../../level/tiled/tilesets.ts';
import { fromTmx } from '../../level/tiled/tmx.ts';
import { listMaps } from '../../level/tiled/world.ts';
import { type ArtTile, type LevelArt, MOST_ART_TILES } from './art.ts';
import { ldtkArt } from './ldtk.ts';
import { tiledArt } from './tiled.ts';

/** As much of a level as its art needs. */
export type ArtSource = Laid & Pick<Level, 'file' | 'name' | 'format'>;

export interface ArtOptions {
  read: ReadFile;
  /** Where the objects that have become things are written. Their tiles are left out, since the things move. */
  spawned?: readonly SourcePosition[];
}

async function open(read: ReadFile, file: string): Promise<Entry> {
  const text = await readText(read, file);
  return isXml(text) ? fromTmx(parseXml(text, file)) : parseJson(text, file);
}

async function tilesOf(root: Entry, level: ArtSource, { read, spawned = [] }: ArtOptions): Promise<ArtTile[]> {
  const keyOf = ({ file, line, column }: SourcePosition): string => `${line} ${column} ${file}`;
  const [files, places] = [new LinkedFiles(read), new Set(spawned.map(keyOf))];
  const isLeftOut = ({ at }: Entry): boolean => places.has(keyOf(at));
  if (!root.has('maps') && !root.has('patterns')) return tiledArt(root, level, files, isLeftOut);
  const parts: ArtTile[][] = [];
  for (const listed of await listMaps(root, read, undefined, [])) {
    const map = await open(read, resolvePath(level.file, listed.fileName));
    const laid = {
      ...level,
      origin: { x: 0, y: 0 },
      cellWidth: map.size('tilewidth'),
      cellHeight: map.size('tileheight'),
    };
    parts.push(await tiledArt(map, laid, files, isLeftOut, listed));
  }
  return parts.flat();
}

/** Reads a Tiled or LDtk level's file again, for its art. Null if it has none, or over 500,000 tiles. No image is read. */
export async function loadArt(level: ArtSource, options: ArtOptions): Promise<LevelArt | null> {
  if (level.format !== 'tiled' && level.format !== 'ldtk') return null;
  const root = await open(options.read, level.file);
  const art =
    level.format === 'ldtk' ? await ldtkArt(root, level, options.read) : { tiles: await tilesOf(root, level, options) };
  const count = art.tiles.length;
  return count > 0 && count <= MOST_ART_TILES ? { ...art, bounds: new LevelLayout(level).bounds } : null;
}
