import type { Point } from '../../core/geometry.ts';
import { direction } from '../../core/maths.ts';
import { type Laid, LevelLayout } from '../../level/layout.ts';
import type { Entry } from '../../level/parse/entry.ts';
import { decompress } from '../../level/tiled/decompress.ts';
import { readTiles } from '../../level/tiled/tile-data.ts';
import { type LinkedFiles, TILE_ID } from '../../level/tiled/tilesets.ts';
import { type ArtTile, type Matrix, MOST_ART_TILES, multiply, shift } from './art.ts';
import { imageOf, type TileSprite, tileSprites } from './tiled-sprites.ts';

const [ACROSS, DOWN, DIAGONAL, THIRD_TURN] = [0x8000_0000, 0x4000_0000, 0x2000_0000, 0x1000_0000];

function turn(degrees: number): Matrix {
  const { x, y } = direction(degrees);
  return [x, y, -y, x, 0, 0];
}

/** Puts a tile's sprite, flipped as its id says, in a box whose middle is at 0, 0. On hexes, two of the bits turn it. */
function centred({ sprite: { frame } }: TileSprite, id: number, size: Point, isHex: boolean): Matrix {
  const [across, down] = [size.x / frame[2], size.y / frame[3]];
  const scaled: Matrix = [across, 0, 0, down, -size.x / 2, -size.y / 2];
  if (id <= TILE_ID) return scaled;
  const flip: Matrix = [id & ACROSS ? -1 : 1, 0, 0, id & DOWN ? -1 : 1, 0, 0];
  if (isHex) return multiply(turn((id & DIAGONAL ? 60 : 0) + (id & THIRD_TURN ? 120 : 0)), multiply(flip, scaled));
  return multiply(flip, id & DIAGONAL ? multiply([0, 1, 1, 0, 0, 0], scaled) : scaled);
}

/** The tiles of one map. `laid` is its grid, and `at` is where it lies in a world, in pixels. */
export async function tiledArt(
  map: Entry,
  laid: Laid,
  files: LinkedFiles,
  isLeftOut: (object: Entry) => boolean,
  at: Point = { x: 0, y: 0 },
): Promise<ArtTile[]> {
  const [spriteOf, layout] = [await tileSprites(map, files), new LevelLayout(laid)];
  const { orientation, origin } = laid;
  const cell = { x: map.size('tilewidth'), y: map.size('tileheight') };
  const tiles: ArtTile[] = [];

  const addTiles = (layer: Entry, offset: Point, opacity: number): void => {
    const found: (ArtTile & { depth: number })[] = [];
    const isBlank = map.flag('infinite') && !layer.has('chunks');
    for (const patch of layer.has('chunks') ? layer.entries('chunks') : isBlank ? [] : [layer]) {
      const [width, height] = ['width', 'height'].map((side) => patch.size(side, map.size(side)));
      const [left, top] = patch === layer ? [0, 0] : [patch.whole('x'), patch.whole('y')];
      readTiles(layer, patch, width, height, decompress).forEach((id, index) => {
        const tile = id !== 0 && tiles.length + found.length <= MOST_ART_TILES && spriteOf(id & TILE_ID);
        if (!tile) return;
        const own = { x: left + (index % width) - origin.x, y: top + Math.floor(index / width) - origin.y };
        const centre = layout.toPixels(layout.centreOf(own));
        const size = tile.fitsGrid ? cell : { x: tile.sprite.frame[2], y: tile.sprite.frame[3] };
        const box = id & DIAGONAL && orientation !== 'hexagonal' ? { x: size.y, y: size.x } : size;
        // A tile stands on the bottom left corner of its cell.
        const x = offset.x + tile.offset.x + centre.x + (box.x - cell.x) / 2;
        const y = offset.y + tile.offset.y + centre.y - (box.y - cell.y) / 2;
        const matrix = multiply(shift(x, y), centred(tile, id, size, orientation === 'hexagonal'));
        found.push({ sprite: tile.sprite, matrix, opacity, depth: centre.y });
      });
    }
    for (const { sprite, matrix } of found.sort((a, b) => a.depth - b.depth)) tiles.push({ sprite, matrix, opacity });
  };

  const addObjects = (layer: Entry, offset: Point, opacity: number): void => {
    const objects = layer.entries('objects').filter((one) => one.has('gid') && isVisible(one) && !isLeftOut(one));
    if (layer.get('draworder') !== 'index') objects.sort((a, b) => a.number('y', 0) - b.number('y', 0));
    for (const object of objects) {
      const id = object.whole('gid') >>> 0;
      const tile = spriteOf(id & TILE_ID);
      if (!tile) continue;
      const [, , width, height] = tile.sprite.frame;
      const size = { x: object.number('width', 0) || width, y: object.number('height', 0) || height };
      const given = { x: object.number('x', 0), y: object.number('y', 0) };
      const isIsometric = orientation === 'isometric';
      const { x, y } = isIsometric
        ? layout.toPixels({ x: given.x / cell.y - origin.x, y: given.y / cell.y - origin.y })
        : given;
      const anchor = tile.alignment === 'unspecified' ? (isIsometric ? 'bottom' : 'bottomleft') : tile.alignment;
      const towards = (first: string, last: string): number =>
        (Number(anchor.includes(first)) - Number(anchor.includes(last))) / 2;
      const middle = shift(
        size.x * towards('left', 'right') + tile.offset.x,
        size.y * towards('top', 'bottom') + tile.offset.y,
      );
      const steps = [
        shift(offset.x + x, offset.y + y),
        turn(object.number('rotation', 0)),
        middle,
        centred(tile, id, size, false),
      ];
      tiles.push({ sprite: tile.sprite, matrix: steps.reduce(multiply), opacity });
    }
  };

  const addLayers = (parent: Entry, from: Point, parentOpacity: number): void => {
    for (const layer of parent.entries('layers').filter(isVisible)) {
      const offset = { x: from.x + layer.number('offsetx', 0), y: from.y + layer.number('offsety', 0) };
      const [type, opacity] = [layer.get('type'), parentOpacity * layer.number('opacity', 1)];
      const file = type === 'imagelayer' && imageOf(layer);
      if (type === 'group') addLayers(layer, offset, opacity);
      if (type === 'tilelayer') addTiles(layer, offset, opacity);
      if (type === 'objectgroup') addObjects(layer, offset, opacity);
      if (file) tiles.push({ sprite: { file }, matrix: shift(offset.x, offset.y), opacity });
    }
  };
  addLayers(map, at, 1);
  return tiles;
}

function isVisible(entry: Entry): boolean {
  return !entry.has('visible') || entry.flag('visible');
}
