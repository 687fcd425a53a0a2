import { type ReadFile, resolvePath } from '../../core/files.ts';
import type { Point } from '../../core/geometry.ts';
import { type Listed, listLevels, placeLevels, readLayers, worldName } from '../../level/ldtk/project.ts';
import type { Level } from '../../level/level.ts';
import type { Entry } from '../../level/parse/entry.ts';
import type { Sprite } from '../scene.ts';
import type { ArtTile, LevelArt } from './art.ts';

function backdropOf(project: Entry, level: Entry, at: Point): ArtTile[] {
  const [path, place] = [level.text('bgRelPath', ''), level.entry('__bgPos')];
  if (!path || !place) return [];
  const [[x, y], [across, down], [left, top, width, height]] = ['topLeftPx', 'scale', 'cropRect'].map((name) =>
    place.list(name).map(Number),
  );
  const sprite: Sprite = { file: resolvePath(project.at.file, path), frame: [left, top, width, height] };
  return [{ sprite, matrix: [across, 0, 0, down, at.x + x, at.y + y], opacity: 1 }];
}

function layerTiles(project: Entry, layer: Entry, at: Point): ArtTile[] {
  const path = layer.text('__tilesetRelPath', '');
  if (!path || layer.get('visible') === false) return [];
  const tileset = project
    .entry('defs')
    ?.entries('tilesets')
    .find((one) => one.get('uid') === layer.get('__tilesetDefUid'));
  const size = tileset?.number('tileGridSize') ?? layer.size('__gridSize');
  const [file, sprites] = [resolvePath(project.at.file, path), new Map<string, Sprite>()];
  const [left, top] = [at.x + layer.number('__pxTotalOffsetX', 0), at.y + layer.number('__pxTotalOffsetY', 0)];
  return [...layer.entries('autoLayerTiles'), ...layer.entries('gridTiles')].map((tile) => {
    const [[x, y], source, flips] = [tile.list('px').map(Number), tile.list('src').map(Number), tile.number('f', 0)];
    const sprite: Sprite = sprites.get(String(source)) ?? { file, frame: [source[0], source[1], size, size] };
    sprites.set(String(source), sprite);
    const [across, down] = [flips & 1, (flips >> 1) & 1];
    return {
      sprite,
      matrix: [1 - 2 * across, 0, 0, 1 - 2 * down, left + x + across * size, top + y + down * size],
      opacity: layer.number('__opacity', 1) * tile.number('a', 1),
    };
  });
}

/** The tiles of the level or the world of a project that was loaded as `loaded`. */
export async function ldtkArt(
  project: Entry,
  loaded: Pick<Level, 'name' | 'width' | 'height' | 'cellWidth'>,
  read: ReadFile,
): Promise<Omit<LevelArt, 'bounds'>> {
  const levels = listLevels(project);
  const fits = ({ level }: Listed): boolean =>
    Math.ceil(level.size('pxWid') / loaded.cellWidth) === loaded.width &&
    Math.ceil(level.size('pxHei') / loaded.cellWidth) === loaded.height;
  const alone = levels.filter((one) => one.name === loaded.name && fits(one));
  // A level that has a twin in another world cannot be told from it here.
  if (alone.length > 1) return { tiles: [] };
  const inWorld = levels.filter(({ world }) => world === project || worldName(project, world) === loaded.name);
  const parts =
    alone.length > 0 || inWorld.length === 0 ? alone.map((listed) => ({ listed, x: 0, y: 0 })) : placeLevels(inWorld);
  const tiles: ArtTile[][] = [];
  for (const { listed, ...at } of parts) {
    tiles.push(backdropOf(project, listed.level, at));
    for (const layer of [...(await readLayers(listed.level, read))].reverse())
      tiles.push(layerTiles(project, layer, at));
  }
  const [background] = /^#[\da-f]{6}$/i.exec(parts[0]?.listed.level.text('__bgColor', '') ?? '') ?? [];
  return { background, tiles: tiles.flat() };
}
