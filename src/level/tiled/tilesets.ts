import { type ReadFile, readText, resolvePath } from '../../core/files.ts';
import type { Point } from '../../core/geometry.ts';
import { Entry } from '../parse/entry.ts';
import { XmlElement } from '../parse/xml-element.ts';
import { parseTiledFile } from './file.ts';
import { fromOldJson, type Properties, readClass, readProperties } from './properties.ts';
import { readShapes, type TileShape } from './shapes.ts';

/** A global tile id without its four bits for flips and rotation. */
export const TILE_ID = 0x0fff_ffff;

export interface Tile {
  type: string;
  properties: Properties;
  hasShapes: boolean;
  /** Those that have a size. */
  shapes: TileShape[];
  /** In pixels. */
  width: number;
  height: number;
}

export interface Tileset {
  firstId: number;
  name: string;
  alignment: string;
  /** How far from their cells its tiles are drawn, in pixels. */
  offset: Point;
  /** Whether they are drawn at the size of the map's cells. */
  fitsGrid: boolean;
  /** The tiles that the file says something about, by their id in the tileset. */
  tiles: Map<number, Tile>;
  plainTile: Tile;
}

/** Reads the tilesets and templates that a map refers to, each once. */
export class LinkedFiles {
  private readonly read: ReadFile;
  private readonly roots = new Map<string, Entry>();
  private readonly tilesets = new Map<Entry, Omit<Tileset, 'firstId'>>();

  constructor(read: ReadFile) {
    this.read = read;
  }

  /** The file that `owner` names in its value `key`. */
  async open(owner: Entry, key: string, kind: 'tileset' | 'template'): Promise<Entry> {
    const path = resolvePath(owner.at.file, owner.text(key));
    let root = this.roots.get(path);
    if (!root) {
      const text = await readText(this.read, path, owner.placeOf(key));
      root = await parseTiledFile(text, path);
      this.roots.set(path, root);
    }
    const found = root instanceof XmlElement ? root.tag : root.text('type', kind);
    if (found !== kind) throw owner.error(`"${path}" is not a ${kind}: it holds a "${found}".`, key);
    return root;
  }

  async tileset(reference: Entry): Promise<Tileset> {
    // A source that starts with ":/" is built into Tiled, such as its tiles for automapping.
    const isSeparate = reference.has('source') && !/^(qrc)?:\//.test(reference.text('source'));
    const root = isSeparate ? await this.open(reference, 'source', 'tileset') : reference;
    const tileset = this.tilesets.get(root) ?? readTileset(root);
    this.tilesets.set(root, tileset);
    return { firstId: reference.size('firstgid', 1), ...tileset };
  }
}

/** Before Tiled 1.2, JSON held tiles in objects whose keys are their ids. */
function byId(table: Entry | undefined): [number, Entry][] {
  return [...(table?.values ?? [])].flatMap(([id, tile]) => (tile instanceof Entry ? [[Number(id), tile]] : []));
}

function readTileset(root: Entry): Omit<Tileset, 'firstId'> {
  const [width, height] = [root.number('tilewidth', 0), root.number('tileheight', 0)];
  const plainTile: Tile = { type: '', properties: new Map(), hasShapes: false, shapes: [], width, height };
  const listed = root.get('tiles');
  const entries =
    listed instanceof Entry ? byId(listed) : root.entries('tiles').map((tile) => [tile.whole('id'), tile] as const);
  const tiles = new Map<number, Tile>();
  for (const [id, tile] of entries) {
    tiles.set(id, {
      type: readClass(tile),
      properties: readProperties(tile),
      hasShapes: (tile.entry('objectgroup')?.list('objects').length ?? 0) > 0,
      shapes: readShapes(tile, readProperties(tile)),
      width: tile.number('width', tile.number('imagewidth', width)),
      height: tile.number('height', tile.number('imageheight', height)),
    });
  }
  for (const [id, values] of byId(root.entry('tileproperties'))) {
    const properties = fromOldJson(values, root.entry('tilepropertytypes')?.entry(String(id)));
    tiles.set(id, { ...(tiles.get(id) ?? plainTile), properties });
  }
  const moved = root.entry('tileoffset');
  const offset = { x: moved?.number('x', 0) ?? 0, y: moved?.number('y', 0) ?? 0 };
  const fitsGrid = root.get('tilerendersize') === 'grid';
  return {
    offset,
    fitsGrid,
    name: root.text('name', ''),
    alignment: root.text('objectalignment', 'unspecified'),
    tiles,
    plainTile,
  };
}

/** The tileset that holds a global tile id: the one that starts latest, but not after it. */
export function tilesetOf(tilesets: readonly Tileset[], id: number): Tileset | undefined {
  let found: Tileset | undefined;
  for (const tileset of tilesets)
    if (tileset.firstId <= id && tileset.firstId >= (found?.firstId ?? 0)) found = tileset;
  return found;
}
