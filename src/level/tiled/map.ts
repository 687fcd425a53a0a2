import type { ReadFile } from '../../core/files.ts';
import { listNames } from '../../core/suggest.ts';
import { baseName, type Draft } from '../draft.ts';
import { LevelLayout, tiledTiling } from '../layout.ts';
import type { Level, Tiling } from '../level.ts';
import type { Entry } from '../parse/entry.ts';
import type { XmlElement } from '../parse/xml-element.ts';
import { withTileObjects } from './draw-objects.ts';
import { type Layer, layersWithin } from './layers.ts';
import { readObjects } from './objects.ts';
import { pickingRules } from './picking-rules.ts';
import { readTileLayers } from './tile-layers.ts';
import { LinkedFiles, type Tileset } from './tilesets.ts';
import { fromTmx } from './tmx.ts';
import { wallHints } from './wall-hints.ts';

const ORIENTATIONS = new Map<string, Level['orientation']>([
  ['orthogonal', 'orthogonal'],
  // An oblique map is drawn skewed, but its cells and objects lie on a square grid.
  ['oblique', 'orthogonal'],
  ['isometric', 'isometric'],
  ['staggered', 'staggered'],
  ['hexagonal', 'hexagonal'],
]);

function tilingOf(map: Entry, orientation: Level['orientation']): Tiling {
  const [cellWidth, cellHeight] = [map.size('tilewidth'), map.size('tileheight')];
  return tiledTiling(
    { orientation, cellWidth, cellHeight, height: map.number('height', 0) },
    {
      staggerAxis: map.get('staggeraxis') === 'x' ? 'x' : 'y',
      staggerIndex: map.get('staggerindex') === 'even' ? 'even' : 'odd',
    },
    orientation === 'hexagonal' ? Math.max(0, map.number('hexsidelength', 0)) : 0,
  );
}

/** Reads a map in Tiled's JSON form, or one that `fromTmx` gave that form. */
export async function readTiled(map: Entry, read: ReadFile, files = new LinkedFiles(read)): Promise<Draft> {
  const orientation = ORIENTATIONS.get(map.text('orientation', 'orthogonal'));
  if (!orientation) throw map.wrong('orientation', `one of ${[...ORIENTATIONS.keys()].join(', ')}`);
  const [cellWidth, cellHeight] = [map.size('tilewidth'), map.size('tileheight')];
  const tiling = orientation === 'orthogonal' ? undefined : tilingOf(map, orientation);
  const tilesets: Tileset[] = [];
  for (const reference of map.entries('tilesets')) tilesets.push(await files.tileset(reference));

  const layers = layersWithin(map);
  const ofType = (type: string): Layer[] => layers.filter(({ entry }) => entry.get('type') === type);
  const isPacked = layers.some(({ entry }) => entry.get('compression'));
  const tiles = readTileLayers(
    map,
    ofType('tilelayer'),
    isPacked ? (await import('./decompress.ts')).decompress : null,
    tilesets,
    tiling ? undefined : { x: cellWidth, y: cellHeight },
  );
  const { width, height, ...origin } = tiles.bounds;
  const alignment = orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const grid = { orientation, width, height, cellWidth, cellHeight, origin, ...(tiling && { tiling }) };
  const step = tiling?.step ?? { x: cellWidth, y: cellHeight };
  const scale = { step, origin, slanted: tiling && new LevelLayout(grid) };
  const { objects, firstObjects, features, drawn } = await readObjects(ofType('objectgroup'), {
    files,
    tilesets,
    alignment,
    ...scale,
  });
  const tileObjects = drawn.filter(({ tile }) => tile);
  const moved = layers.filter(
    ({ entry, offset }) => entry.get('type') !== 'imagelayer' && (offset.x !== 0 || offset.y !== 0),
  );
  const names = listNames(moved.map(({ entry }) => entry.text('name', '')));
  const notes =
    tiling && moved.length > 0
      ? [`On this ${orientation} map, the offsets of ${names} are taken for height, and left out.`]
      : [];
  return {
    name: baseName(map.at.file),
    file: map.at.file,
    format: 'tiled',
    features: [...tiles.features.map((feature) => withTileObjects(feature, tileObjects)), ...features],
    artwork: tiles.features.filter(({ kind }) => kind === 'layer'),
    firstObjects: tiling ? undefined : () => firstObjects,
    pickingRules: pickingRules(tilesets, tiles.pick, drawn, tiling !== undefined),
    hints: wallHints(layers, tilesets, objects),
    notes,
    layOut: () => ({ ...grid, objects }),
  };
}

export function readTmx(root: XmlElement, read: ReadFile): Promise<Draft> {
  return readTiled(fromTmx(root), read);
}
