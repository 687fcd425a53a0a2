import type Phaser from 'phaser';
import type { Point } from '../../core/geometry.ts';
import { layoutOf } from '../../level/layout.ts';
import type { Level, Tiling } from '../../level/level.ts';

type Layer = Phaser.Tilemaps.LayerData;

/** Tiled's chunks are this many cells each way, so an infinite map's layers start at multiples of it. */
const CHUNK = 16;

/** The file's cell of a layer's first tile. Phaser keeps it as a shift in pixels. */
export function firstCellOf({ x, y, baseTileWidth, baseTileHeight }: Layer): Point {
  const whole = (cells: number): number => (cells % CHUNK === 0 ? cells : 0);
  return { x: whole(x / baseTileWidth), y: whole(y / baseTileHeight) };
}

/** The stagger that Phaser draws, in Tiled's words. It draws every staggered map with its odd rows pushed right. */
export function staggerOf(layer: Layer | undefined, orientation: string): object {
  if (!layer || orientation !== 'hexagonal') return {};
  return { staggeraxis: layer.staggerAxis, staggerindex: layer.staggerIndex, hexsidelength: layer.hexSideLength };
}

/** An isometric, staggered or hex level, put where Phaser draws a layer whose corner and tiles are at `world`. */
export function placedAs(level: Level, tiling: Tiling, layer: Layer, world: Point & { w: number; h: number }): Level {
  const { w, h } = world;
  const scale = { x: w / level.cellWidth, y: h / level.cellHeight };
  const side = level.orientation === 'hexagonal' ? layer.hexSideLength : 0;
  // Unlike Tiled, Phaser does not round half a tile to whole pixels.
  const step =
    tiling.staggerAxis === 'x' ? { x: (w + side * scale.x) / 2, y: h } : { x: w, y: (h + side * scale.y) / 2 };
  const unplaced = { ...tiling, tile: { x: w, y: h }, step, offset: { x: 0, y: 0 } };
  const scaled = { ...level, cellWidth: w, cellHeight: h, tiling: unplaced };
  // Whichever rows are pushed, the box of the layer's first tile is at the layer's corner.
  const [layout, first] = [layoutOf(scaled), firstCellOf(layer)];
  const centre = layout.toPixels(layout.centreOf({ x: first.x - level.origin.x, y: first.y - level.origin.y }));
  return {
    ...scaled,
    tiling: { ...unplaced, offset: { x: world.x + w / 2 - centre.x, y: world.y + h / 2 - centre.y } },
  };
}
