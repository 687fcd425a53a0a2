import type Phaser from 'phaser';
import type { Point } from '../../core/geometry.ts';
import type { LevelOptions } from '../../level/finish.ts';
import type { Level } from '../../level/level.ts';
import { loadLevel } from '../../level/load.ts';
import { firstCellOf, placedAs, staggerOf } from './slanted.ts';
import { asProperties, tiledParts } from './tiled-source.ts';

type Tile = Phaser.Tilemaps.Tile;
type Layer = Phaser.Tilemaps.LayerData;

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'];

/** The terrains that follow from how Phaser collides with a tile. */
const COLLISIONS: Record<string, (tile: Tile) => boolean> = {
  solid: (tile) => tile.collideLeft || tile.collideRight || tile.collideDown,
  oneWay: (tile) => tile.collideUp && !COLLISIONS.solid(tile),
};

/** In cells. An overlap thinner than this is rounding. */
const SLIVER = 1e-6;

/** Where a layer's top-left corner is, and the size of its cells. */
interface Placement extends Point {
  w: number;
  h: number;
}

/** In the world, as Phaser draws it and collides with it. A layer that was never created is where the file has it. */
function placementOf(layer: Layer, fallback: Partial<Placement> = {}): Placement {
  const { x, y, scaleX, scaleY } = layer.tilemapLayer ?? { x: layer.x, y: layer.y, scaleX: 1, scaleY: 1 };
  const [w, h] = [layer.baseTileWidth * (Math.abs(scaleX) || 1), layer.baseTileHeight * (Math.abs(scaleY) || 1)];
  return { x, y, w, h, ...(layer.tilemapLayer ? {} : fallback) };
}

function collides({ data }: Layer): boolean {
  return data.some((row) => row.some((tile) => tile?.index >= 0 && (tile.collideUp || COLLISIONS.solid(tile))));
}

/** The layer whose cells become the level's: the finest that collides, or else the first that is drawn. */
function mainLayerOf({ layers }: Phaser.Tilemaps.Tilemap): Layer | undefined {
  const drawn = layers.filter(({ tilemapLayer }) => tilemapLayer);
  const [finest] = (drawn.length > 0 ? drawn : layers)
    .filter(collides)
    .sort((a, b) => placementOf(a).w - placementOf(b).w);
  return finest ?? drawn[0] ?? layers[0];
}

/**
 * Some of a layer's tiles as a Tiled chunk. `place` is in cells. With `fills`, a tile is in every cell that its own box
 * overlaps, as a wall must be; otherwise its cell goes to the nearest ones.
 */
function chunkOf(layer: Layer, place: Placement, keeps: (tile: Tile) => boolean, fills: boolean): unknown {
  const first = (edge: number): number => (fills ? Math.floor(edge + SLIVER) : Math.round(edge));
  const past = (edge: number): number => (fills ? Math.ceil(edge - SLIVER) : Math.round(edge));
  const [x, y] = [first(place.x), first(place.y)];
  const width = Math.max(1, past(place.x + layer.width * place.w) - x);
  const height = Math.max(1, past(place.y + layer.height * place.h) - y);
  const data = new Array<number>(width * height).fill(0);
  layer.data.forEach((tiles, row) =>
    tiles.forEach((tile, column) => {
      if (!tile || tile.index < 0 || !keeps(tile)) return;
      // An oversized tile stands on the bottom-left corner of its cell.
      const [across, up] = fills ? [tile.width / layer.baseTileWidth, tile.height / layer.baseTileHeight] : [1, 1];
      const left = first(place.x + column * place.w) - x;
      const right = Math.min(width, past(place.x + (column + across) * place.w) - x);
      const bottom = past(place.y + (row + 1) * place.h) - y;
      for (let line = Math.max(0, first(place.y + (row + 1 - up) * place.h) - y); line < bottom; line++)
        data.fill(Math.max(1, tile.index), line * width + left, line * width + right);
    }),
  );
  return { x, y, width, height, data };
}

/**
 * The level of a tilemap as it is now, with its objects. Unless `terrain` says otherwise, the walls and the one-way
 * platforms are the tiles that have been set to collide. It lies where its layers have been moved and scaled to, and its
 * objects go with them.
 */
export async function levelFromTilemap(map: Phaser.Tilemaps.Tilemap, options: LevelOptions = {}): Promise<Level> {
  const { tileWidth: tilewidth, tileHeight: tileheight, width, height } = map;
  const orientation = ORIENTATIONS[Number(map.orientation)];
  const isSlanted = orientation !== 'orthogonal';
  const main = mainLayerOf(map);
  const world = main ? placementOf(main) : { x: 0, y: 0, w: tilewidth, h: tileheight };
  const scale = { x: world.w / tilewidth, y: world.h / tileheight };
  // It is read with the main layer on the whole cell nearest to where the file has it, and then put in its place.
  const written = { x: main?.x ?? 0, y: main?.y ?? 0 };
  const corner = { x: Math.round(written.x / tilewidth), y: Math.round(written.y / tileheight) };
  const notes: string[] = [];

  const tileLayers = map.layers.flatMap((layer) => {
    const beside = { x: world.x + (layer.x - written.x) * scale.x, y: world.y + (layer.y - written.y) * scale.y };
    const { x, y, w, h } = placementOf(layer, { ...world, ...beside });
    const place = isSlanted
      ? { ...firstCellOf(layer), w: 1, h: 1 }
      : {
          x: corner.x + (x - world.x) / world.w,
          y: corner.y + (y - world.y) / world.h,
          w: w / world.w,
          h: h / world.h,
        };
    const isWall = collides(layer);
    if (!isWall && (place.w > 1 + SLIVER || place.h > 1 + SLIVER) && layer.width * place.w > width) {
      notes.push(
        `The layer "${layer.name}" is left out: it is drawn larger than "${main?.name}", and nothing in it collides.`,
      );
      return [];
    }
    if (isWall && Object.values(place).some((value) => Math.abs(value - Math.round(value)) > SLIVER))
      notes.push(
        `The layer "${layer.name}" is off the grid of "${main?.name}", so its walls fill each cell that they overlap.`,
      );
    if (map.scene?.matter && layer.data.some((row) => row.some((tile) => tile?.collides && tile.getCollisionGroup())))
      notes.push(`Tiles of "${layer.name}" have collision shapes, which Matter follows. Here each is a whole cell.`);
    const layerOf = (name: string, keeps: (tile: Tile) => boolean, fills: boolean): unknown => ({
      type: 'tilelayer',
      name,
      properties: asProperties(layer.properties),
      chunks: [chunkOf(layer, place, keeps, fills)],
    });
    const fills = isWall && !isSlanted;
    return [
      layerOf(layer.name, () => true, false),
      ...Object.entries(COLLISIONS).map(([name, keeps]) => layerOf(`collides as ${name}`, keeps, fills)),
    ];
  });
  const { tilesets, layers } = tiledParts(
    map,
    isSlanted
      ? { x: 0, y: 0 }
      : {
          x: corner.x * tilewidth - written.x,
          y: corner.y * tileheight - written.y,
        },
  );
  const tiled = {
    width,
    height,
    tilewidth,
    tileheight,
    infinite: true,
    orientation,
    ...staggerOf(main, orientation),
    tilesets,
    layers: [...tileLayers, ...layers],
  };
  const terrain = { solid: 'layer:collides as solid', oneWay: 'layer:collides as oneWay', ...options.terrain };
  const level = await loadLevel('tilemap.json', {
    ...options,
    terrain,
    read: () => new TextEncoder().encode(JSON.stringify(tiled)),
  });
  if (level.tiling) return main ? placedAs(level, level.tiling, main, world) : level;
  const shift = { x: world.x - corner.x * world.w, y: world.y - corner.y * world.h };
  return { ...transformed(level, scale, shift), notes: [...level.notes, ...notes] };
}

/** The level with its pixels scaled, and then shifted. */
function transformed(level: Level, scale: Point, shift: Point): Level {
  const [cellWidth, cellHeight] = [level.cellWidth * scale.x, level.cellHeight * scale.y];
  const origin = { x: level.origin.x + shift.x / cellWidth, y: level.origin.y + shift.y / cellHeight };
  const undivided = level.undivided && transformed(level.undivided, scale, shift);
  return { ...level, cellWidth, cellHeight, origin, ...(undivided && { undivided }) };
}
