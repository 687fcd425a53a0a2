import type { ReadFile } from '../../core/files.ts';
import { baseName, type Draft } from '../draft.ts';
import { LevelLayout, tiledTiling } from '../layout.ts';
import type { Level, Tiling } from '../level.ts';
import type { Entry } from '../parse/entry.ts';
import { readObjects } from './objects.ts';
import { readTileLayers } from './tile-layers.ts';
import { LinkedFiles, type Tileset } from './tilesets.ts';

const ORIENTATIONS = new Map<string, Level['orientation']>([
  ['orthogonal', 'orthogonal'],
  // An oblique map is drawn skewed, but its cells and objects lie on a square grid.
  ['oblique', 'orthogonal'],
  ['isometric', 'isometric'],
  ['staggered', 'staggered'],
  ['hexagonal', 'hexagonal'],
]);

function layersWithin(parent: Entry): Entry[] {
  return parent.entries('layers').flatMap((layer) => (layer.text('type') === 'group' ? layersWithin(layer) : [layer]));
}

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
export async function readTiled(map: Entry, read: ReadFile): Promise<Draft> {
  const orientation = ORIENTATIONS.get(map.text('orientation', 'orthogonal'));
  if (!orientation) throw map.wrong('orientation', `one of ${[...ORIENTATIONS.keys()].join(', ')}`);
  const [cellWidth, cellHeight] = [map.size('tilewidth'), map.size('tileheight')];
  const tiling = orientation === 'orthogonal' ? undefined : tilingOf(map, orientation);
  const files = new LinkedFiles(read);
  const tilesets: Tileset[] = [];
  for (const reference of map.entries('tilesets')) tilesets.push(await files.tileset(reference));

  const layers = layersWithin(map);
  const ofType = (type: string): Entry[] => layers.filter((layer) => layer.get('type') === type);
  const tiles = readTileLayers(map, ofType('tilelayer'), tilesets);
  const { width, height, ...origin } = tiles.bounds;
  const alignment = orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const grid = { orientation, width, height, cellWidth, cellHeight, origin, ...(tiling && { tiling }) };
  const step = tiling?.step ?? { x: cellWidth, y: cellHeight };
  const scale = { step, origin, slanted: tiling && new LevelLayout(grid) };
  const { objects, features } = await readObjects(ofType('objectgroup'), { files, tilesets, alignment, ...scale });
  return {
    name: baseName(map.at.file),
    file: map.at.file,
    format: 'tiled',
    features: [...tiles.features, ...features],
    tileRules: tiles.rules,
    notes: [],
    layOut: () => ({ ...grid, objects }),
  };
}
