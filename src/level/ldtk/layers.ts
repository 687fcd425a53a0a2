import type { Rect } from '../../core/geometry.ts';
import type { Feature, Layout } from '../draft.ts';
import type { LevelObject } from '../level.ts';
import { fillOutline } from '../outline.ts';
import { describe, type Entry } from '../parse/entry.ts';
import type { Pen } from '../terrain/pen.ts';
import { offsetOf, readEntities, readPair } from './entities.ts';

const LAYER_TYPES = ['IntGrid', 'Entities', 'Tiles', 'AutoLayer'];

/** One layer of a level, with what the project says of it and of its tiles. */
export interface DefinedLayer {
  layer: Entry;
  definition?: Entry;
  tileset?: Entry;
}

/** Draws a tile, or a row of cells. Those of a layer that is finer than the level count at each cell's centre. */
function drawBox(layer: Entry, pen: Pen, box: Rect): void {
  const [size, offset] = [layer.size('__gridSize'), offsetOf(layer)];
  const rect = { ...box, x: box.x + offset.x, y: box.y + offset.y };
  if (pen.isWall && size >= pen.grid.cellWidth) pen.block(rect);
  else pen.fill(rect);
}

function tilesOf(layer: Entry): Entry[] {
  return [...layer.entries('gridTiles'), ...layer.entries('autoLayerTiles')];
}

function intGridFeatures(layer: Entry, definition?: Entry): Feature[] {
  const name = layer.text('__identifier');
  const [columns, rows, size] = [layer.size('__cWid'), layer.size('__cHei'), layer.size('__gridSize')];
  if (!layer.has('intGridCsv')) throw layer.error(`"${name}" has no "intGridCsv". Save it with LDtk 0.9 or later.`);
  const values = layer.list('intGridCsv');
  if (values.length !== columns * rows) {
    throw layer.error(
      `"${name}" has ${values.length} values, but its ${columns} × ${rows} cells need ${columns * rows}.`,
      'intGridCsv',
    );
  }
  const names = new Map<number, string | undefined>();
  const groupNames = new Map(
    definition?.entries('intGridValuesGroups').map((one) => [one.get('uid'), one.text('identifier', '')]),
  );
  const groups = new Map<number, string | undefined>();
  definition?.entries('intGridValues').forEach((one, index) => {
    names.set(one.whole('value', index + 1), one.text('identifier', '') || undefined);
    groups.set(one.whole('value', index + 1), groupNames.get(one.get('groupUid')) || undefined);
  });
  for (const value of new Set(values)) {
    if (typeof value !== 'number' || !Number.isInteger(value)) {
      throw layer.error(`"${name}" holds ${describe(value)}, which is not a whole number.`, 'intGridCsv');
    }
    if (value !== 0 && !names.has(value)) names.set(value, undefined);
  }
  // Layers may differ in grid size, so each cell takes the value under its centre.
  const mark = (wanted: number, cells: Uint8Array, { width, height, cellWidth }: Layout): void => {
    const under = (cell: number): number => Math.floor(((cell + 0.5) * cellWidth) / size);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width && under(x) < columns; x++) {
        if (values[under(y) * columns + under(x)] === wanted) cells[y * width + x] = 1;
      }
    }
  };
  const draw = (wanted: number, pen: Pen): void => {
    for (let start = values.indexOf(wanted), end = start; start >= 0; start = end = values.indexOf(wanted, end)) {
      do end++;
      while (values[end] === wanted && end % columns !== 0);
      const [x, y] = [(start % columns) * size, Math.floor(start / columns) * size];
      drawBox(layer, pen, { x, y, width: (end - start) * size, height: size });
    }
  };
  return Array.from(names, ([value, valueName]) => ({
    kind: 'intgrid',
    name,
    value,
    valueName,
    group: groups.get(value),
    mark: (cells, layout) => mark(value, cells, layout),
    draw: (pen) => draw(value, pen),
  }));
}

/** A layer's tiles, or only those that have some ids. One of another size than its cell lies by the layer's pivot. */
export function tileFeature({ layer, definition, tileset }: DefinedLayer, ids?: ReadonlySet<unknown>): Feature {
  const tiles = (): Entry[] => tilesOf(layer).filter((tile) => !ids || ids.has(tile.get('t')));
  return {
    kind: 'layer',
    name: layer.text('__identifier'),
    draw(pen) {
      const cell = layer.size('__gridSize');
      const side = tileset?.size('tileGridSize', cell) ?? cell;
      const [left, top] = ['tilePivotX', 'tilePivotY'].map(
        (pivot) => (definition?.number(pivot, 0) ?? 0) * (cell - side),
      );
      for (const { x, y } of tiles().map((tile) => readPair(tile, 'px')))
        drawBox(layer, pen, { x: x + left, y: y + top, width: side, height: side });
    },
    mark(cells, layout) {
      const side = layer.size('__gridSize') / layout.cellWidth;
      for (const tile of tiles()) {
        const { x, y } = readPair(tile, 'px');
        fillOutline(cells, layout, { x: x / layout.cellWidth, y: y / layout.cellWidth, width: side, height: side }, 1);
      }
    },
  };
}

/** A feature for each enum value that tiles of a layer's tileset are tagged with. */
function tagFeatures(defined: DefinedLayer): Feature[] {
  const { layer, tileset } = defined;
  return (tileset?.entries('enumTags') ?? []).map((tag) => ({
    ...tileFeature(defined, new Set(tag.list('tileIds'))),
    kind: 'tag',
    name: tag.text('enumValueId'),
    within: layer.text('__identifier'),
  }));
}

/** A layer's entities, or those of one type that do not become things. */
export function entityFeature(entities: Entry, type?: string): Feature {
  const name = entities.text('__identifier');
  const isWanted = (entity: LevelObject): boolean => entity.layer === name && entity.type === (type ?? entity.type);
  return {
    kind: type === undefined ? 'objects' : 'class',
    name: type ?? name,
    draw(pen) {
      for (const entity of readEntities([entities], 1).filter(isWanted)) {
        const { x, y, w, h } = entity;
        if (type === undefined || !pen.isThing(entity)) pen.block({ x: x - w / 2, y: y - h / 2, width: w, height: h });
      }
    },
    mark(cells, layout) {
      for (const { x, y, w, h } of layout.objects.filter(isWanted))
        fillOutline(cells, layout, { x: x - w / 2, y: y - h / 2, width: w, height: h }, 1);
    },
  };
}

/** What rules can name in one of a level's layers. */
export function layerFeatures(defined: DefinedLayer): Feature[] {
  const { layer, definition } = defined;
  const type = layer.text('__type');
  if (!LAYER_TYPES.includes(type)) throw layer.wrong('__type', `one of ${LAYER_TYPES.join(', ')}`);
  if (type === 'Entities') return [entityFeature(layer)];
  const isScenery = ['parallaxFactorX', 'parallaxFactorY'].some((factor) => definition?.number(factor, 0));
  const features = [
    ...(type === 'IntGrid' ? intGridFeatures(layer, definition) : [tileFeature(defined)]),
    ...tagFeatures(defined),
  ];
  return isScenery ? features.map((feature) => ({ ...feature, isScenery })) : features;
}
