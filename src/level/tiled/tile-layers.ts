import type { Point, Rect } from '../../core/geometry.ts';
import type { Feature, Layout } from '../draft.ts';
import { checkSize, MOST_TILES } from '../limits.ts';
import { boundsOf } from '../outline.ts';
import type { Entry } from '../parse/entry.ts';
import type { Pen } from '../terrain/pen.ts';
import { type FilledPatch, TileDrawer } from './draw-tiles.ts';
import type { Layer } from './layers.ts';
import { isFalse, isTrue, readProperties } from './properties.ts';
import { type Decompress, readTiles } from './tile-data.ts';
import type { MarkTiles } from './picking-rules.ts';
import { TILE_ID, type Tileset, tilesetOf } from './tilesets.ts';

/** A whole layer of a finite map, or a chunk of an infinite one, in the file's cells. */
interface Patch extends Rect {
  holder: Entry;
}

function patchesOf(layer: Entry, map: Entry): Patch[] {
  const patch = (holder: Entry, x: number, y: number, sized?: Entry): Patch => {
    const [width, height] = ['width', 'height'].map((side) => holder.size(side, sized?.size(side)));
    return { holder, x, y, width, height };
  };
  if (layer.has('chunks'))
    return layer.entries('chunks').map((chunk) => patch(chunk, chunk.whole('x'), chunk.whole('y')));
  const data = layer.get('data') ?? [];
  const isBlank = typeof data === 'string' ? data.trim() === '' : Array.isArray(data) && data.length === 0;
  if (isBlank && map.flag('infinite')) return [];
  return [patch(layer, layer.whole('startx', 0), layer.whole('starty', 0), map)];
}

function markTiles(
  patches: FilledPatch[],
  cells: Uint8Array,
  layout: Pick<Layout, 'width' | 'height' | 'origin'>,
  wanted?: Set<number>,
): void {
  for (const { x, y, width, height, tiles } of patches) {
    const [left, top] = [x - layout.origin.x, y - layout.origin.y];
    for (let row = Math.max(0, -top); row < Math.min(height, layout.height - top); row++) {
      for (let column = Math.max(0, -left); column < Math.min(width, layout.width - left); column++) {
        const id = tiles[row * width + column] & TILE_ID;
        if (id !== 0 && (!wanted || wanted.has(id))) cells[(top + row) * layout.width + left + column] = 1;
      }
    }
  }
}

function isSwitch(value: unknown): boolean {
  return isTrue(value) || isFalse(value);
}

/** A feature for each true-or-false tile property, and one for collision shapes. */
function tileFeatures(tilesets: readonly Tileset[], patches: FilledPatch[], drawer?: TileDrawer): Feature[] {
  const byProperty = new Map<string, Set<number>>();
  const shaped = new Set<number>();
  for (const tileset of tilesets) {
    for (const [localId, { properties, hasShapes }] of tileset.tiles) {
      const id = tileset.firstId + localId;
      if (tilesetOf(tilesets, id) !== tileset) continue;
      if (hasShapes) shaped.add(id);
      for (const [name, value] of properties) {
        if (isSwitch(value) && !byProperty.has(name)) byProperty.set(name, new Set());
        if (isTrue(value)) byProperty.get(name)?.add(id);
      }
    }
  }
  const feature = (kind: Feature['kind'], name: string, ids: Set<number>): Feature => ({
    kind,
    name,
    mark: (cells, layout) => markTiles(patches, cells, layout, ids),
    draw: drawer && ((pen) => drawer.draw(ids.size > 0 ? patches : [], pen, (id) => ids.has(id), kind === 'shapes')),
  });
  const features = Array.from(byProperty, ([name, ids]) => feature('property', name, ids));
  return shaped.size > 0 ? [...features, feature('shapes', '', shaped)] : features;
}

function layerFeatures({ entry, within, isScenery }: Layer, patches: FilledPatch[], drawer?: TileDrawer): Feature[] {
  const mark: Feature['mark'] = (cells, layout) => markTiles(patches, cells, layout);
  const draw = drawer && ((pen: Pen): void => drawer.draw(patches, pen));
  const switches = [...readProperties(entry)].filter(([, value]) => isSwitch(value));
  return [
    { kind: 'layer', name: entry.text('name', ''), within, isScenery, mark, draw },
    ...switches.map(([name, value]): Feature => ({
      kind: 'layer-property',
      name,
      ...(isTrue(value) ? { mark, draw } : { mark: () => {}, draw: () => {} }),
    })),
  ];
}

/** For the cells that no layer has a tile in. */
function emptyCells(patches: FilledPatch[], bounds: Rect, cell?: Point): ReturnType<MarkTiles> {
  const { width, height } = bounds;
  const mark = (cells: Uint8Array): void => {
    const filled = new Uint8Array(cells.length);
    markTiles(patches, filled, { width, height, origin: bounds });
    for (let index = 0; index < cells.length; index++) cells[index] |= 1 - filled[index];
  };
  const draw = (pen: Pen, { x, y }: Point): void => {
    const cells = new Uint8Array(width * height);
    mark(cells);
    cells.forEach((isEmpty, index) => {
      if (isEmpty)
        pen.fill({
          x: (bounds.x + (index % width)) * x,
          y: (bounds.y + Math.floor(index / width)) * y,
          width: x,
          height: y,
        });
    });
  };
  return { mark, draw: cell && ((pen) => draw(pen, cell)) };
}

/** The cells that a map spans, and what rules can name in its tile layers. `cell` is an orthogonal map's size of cell. */
export function readTileLayers(
  map: Entry,
  layers: readonly Layer[],
  decompress: Decompress,
  tilesets: readonly Tileset[],
  cell?: Point,
): { bounds: Rect; features: Feature[]; pick: MarkTiles } {
  const patches = layers.map((layer) => patchesOf(layer.entry, map));
  const all = patches.flat();
  const isInfinite = map.flag('infinite') || layers.some((layer) => layer.entry.has('chunks'));
  const bounds =
    isInfinite && all.length > 0
      ? boundsOf(all.flatMap((patch) => [patch, { x: patch.x + patch.width, y: patch.y + patch.height }]))
      : { x: 0, y: 0, width: map.size('width'), height: map.size('height') };
  checkSize(bounds.width, bounds.height, map.placeOf('width'));
  const count = all.reduce((sum, { width, height }) => sum + width * height, 0);
  if (count > MOST_TILES) throw map.error(`this map's layers hold ${count} tiles in all. The limit is ${MOST_TILES}.`);

  const filled = layers.map((layer, index) =>
    patches[index].map(({ holder, ...rect }) => ({
      ...rect,
      tiles: readTiles(layer.entry, holder, rect.width, rect.height, decompress),
      offset: layer.offset,
    })),
  );
  const drawer = cell && new TileDrawer(tilesets, cell);
  const every = filled.flat();
  const features = layers.flatMap((layer, index) => layerFeatures(layer, filled[index], drawer));
  const pick: MarkTiles = (isWanted) => {
    if (!isWanted) return emptyCells(every, bounds, cell);
    const used = new Set<number>();
    for (const { tiles } of every) for (const id of tiles) used.add(id & TILE_ID);
    const ids = new Set([...used].filter(isWanted));
    return {
      mark: (cells, layout) => markTiles(every, cells, layout, ids),
      draw: drawer && ((pen) => drawer.draw(every, pen, (id) => ids.has(id))),
    };
  };
  return { bounds, features: [...features, ...tileFeatures(tilesets, every, drawer)], pick };
}
