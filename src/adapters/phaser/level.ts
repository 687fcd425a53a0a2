import type Phaser from 'phaser';
import type { LevelOptions } from '../../level/finish.ts';
import type { Level } from '../../level/level.ts';
import { loadLevel } from '../../level/load.ts';

type Tile = Phaser.Tilemaps.Tile;

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'];

/** The terrains that follow from how Phaser collides with a tile. */
const COLLISIONS: Record<string, (tile: Tile) => boolean> = {
  solid: (tile) => tile.collideLeft || tile.collideRight || tile.collideDown,
  oneWay: (tile) => tile.collideUp && !COLLISIONS.solid(tile),
};

function asProperties(values: object = {}): unknown {
  return Array.isArray(values) ? values : Object.entries(values).map(([name, value]) => ({ name, value }));
}

/**
 * The level of a tilemap as it is now, with its objects. Unless `terrain` says otherwise, the walls and the one-way
 * platforms are the tiles that have been set to collide.
 */
export function levelFromTilemap(map: Phaser.Tilemaps.Tilemap, options: LevelOptions = {}): Promise<Level> {
  const { tileWidth: tilewidth, tileHeight: tileheight, width, height } = map;
  const layerOf = (layer: Phaser.Tilemaps.LayerData, name: string, keeps: (tile: Tile) => boolean): unknown => {
    const data = layer.data.flatMap((row) =>
      row.map((tile) => (tile && tile.index >= 0 && keeps(tile) ? Math.max(1, tile.index) : 0)),
    );
    const [x, y] = [Math.round(layer.x / tilewidth), Math.round(layer.y / tileheight)];
    return {
      type: 'tilelayer',
      name,
      properties: asProperties(layer.properties),
      chunks: [{ x, y, width: layer.width, height: layer.height, data }],
    };
  };
  const tiled = {
    ...{ width, height, tilewidth, tileheight, infinite: true, orientation: ORIENTATIONS[Number(map.orientation)] },
    tilesets: map.tilesets.map(({ firstgid, name, tileProperties }) => ({
      ...{ firstgid: Math.max(1, firstgid), name },
      tiles: Object.entries(tileProperties).map(([id, properties]) => ({
        id: Number(id),
        properties: asProperties(properties),
      })),
    })),
    layers: [
      ...map.layers.flatMap((layer) => [
        layerOf(layer, layer.name, () => true),
        ...Object.entries(COLLISIONS).map(([name, keeps]) => layerOf(layer, `collides as ${name}`, keeps)),
      ]),
      ...map.objects.map(({ name, objects }) => ({ type: 'objectgroup', name, objects })),
    ],
  };
  const terrain = { solid: 'layer:collides as solid', oneWay: 'layer:collides as oneWay', ...options.terrain };
  return loadLevel('tilemap.json', {
    ...options,
    terrain,
    read: () => new TextEncoder().encode(JSON.stringify(tiled)),
  });
}
