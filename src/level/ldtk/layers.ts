import type { Point } from '../../core/geometry.ts';
import type { Feature, Layout } from '../draft.ts';
import { fillOutline } from '../outline.ts';
import { describe, type Entry } from '../parse/entry.ts';
import type { Pen } from '../pen.ts';
import { offsetOf, readEntities, readPair } from './entities.ts';

/** Draws a row of a layer's cells. Those of a layer that is finer than the level count at each cell's centre. */
function drawCells(layer: Entry, pen: Pen, { x, y }: Point, count = 1): void {
  const [size, offset] = [layer.size('__gridSize'), offsetOf(layer)];
  const rect = { x: x + offset.x, y: y + offset.y, width: count * size, height: size };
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
      drawCells(layer, pen, { x: (start % columns) * size, y: Math.floor(start / columns) * size }, end - start);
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

/** A layer's tiles, or only those that have some ids. */
export function tileFeature(layer: Entry, ids?: ReadonlySet<unknown>): Feature {
  const tiles = (): Entry[] => tilesOf(layer).filter((tile) => !ids || ids.has(tile.get('t')));
  return {
    kind: 'layer',
    name: layer.text('__identifier'),
    draw: (pen) => tiles().forEach((tile) => drawCells(layer, pen, readPair(tile, 'px'))),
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
function tagFeatures(layer: Entry, tileset?: Entry): Feature[] {
  return (tileset?.entries('enumTags') ?? []).map((tag) => ({
    ...tileFeature(layer, new Set(tag.list('tileIds'))),
    kind: 'tag',
    name: tag.text('enumValueId'),
    within: layer.text('__identifier'),
  }));
}

function entityFeature(entities: Entry): Feature {
  const name = entities.text('__identifier');
  return {
    kind: 'objects',
    name,
    draw(pen) {
      for (const { x, y, w, h } of readEntities([entities], 1))
        pen.block({ x: x - w / 2, y: y - h / 2, width: w, height: h });
    },
    mark(cells, layout) {
      for (const { layer, x, y, w, h } of layout.objects) {
        if (layer === name) fillOutline(cells, layout, { x: x - w / 2, y: y - h / 2, width: w, height: h }, 1);
      }
    },
  };
}

/** What rules can name in one of a level's layers. */
export function layerFeatures(layer: Entry, definition?: Entry, tileset?: Entry): Feature[] {
  const type = layer.text('__type');
  if (type === 'Entities') return [entityFeature(layer)];
  return [
    ...(type === 'IntGrid' ? intGridFeatures(layer, definition) : [tileFeature(layer)]),
    ...tagFeatures(layer, tileset),
  ];
}
