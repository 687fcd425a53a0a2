import type { Feature, Layout } from '../draft.ts';
import { fillOutline } from '../outline.ts';
import { describe, type Entry } from '../parse/entry.ts';
import { readPair } from './entities.ts';

function intGridFeatures(layer: Entry, definition?: Entry): Feature[] {
  const name = layer.text('__identifier');
  const [columns, rows, size] = [layer.size('__cWid'), layer.size('__cHei'), layer.size('__gridSize')];
  if (!layer.has('intGridCsv')) throw layer.error(`"${name}" has no "intGridCsv". Save it with LDtk 0.9 or later.`);
  const values = layer.list('intGridCsv');
  if (values.length !== columns * rows) {
    throw layer.error(
      `"${name}" has ${values.length} values, but its ${columns} × ${rows} cells need ${columns * rows}.`,
    );
  }
  const names = new Map<number, string | undefined>();
  definition?.entries('intGridValues').forEach((one, index) => {
    names.set(one.whole('value', index + 1), one.text('identifier', '') || undefined);
  });
  for (const value of new Set(values)) {
    if (typeof value !== 'number' || !Number.isInteger(value)) {
      throw layer.error(`"${name}" holds ${describe(value)}, which is not a whole number.`);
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
  return Array.from(names, ([value, valueName]) => ({
    kind: 'intgrid',
    name,
    value,
    valueName,
    mark: (cells, layout) => mark(value, cells, layout),
  }));
}

function tileFeature(layer: Entry): Feature {
  return {
    kind: 'layer',
    name: layer.text('__identifier'),
    mark(cells, layout) {
      const side = layer.size('__gridSize') / layout.cellWidth;
      for (const tile of [...layer.entries('gridTiles'), ...layer.entries('autoLayerTiles')]) {
        const { x, y } = readPair(tile, 'px');
        fillOutline(cells, layout, { x: x / layout.cellWidth, y: y / layout.cellWidth, width: side, height: side }, 1);
      }
    },
  };
}

function entityFeature(name: string): Feature {
  return {
    kind: 'objects',
    name,
    mark(cells, layout) {
      for (const { layer, x, y, w, h } of layout.objects) {
        if (layer === name) fillOutline(cells, layout, { x: x - w / 2, y: y - h / 2, width: w, height: h }, 1);
      }
    },
  };
}

/** What rules can name in one of a level's layers. */
export function layerFeatures(layer: Entry, definition?: Entry): Feature[] {
  const type = layer.text('__type');
  if (type === 'IntGrid') return intGridFeatures(layer, definition);
  return [type === 'Entities' ? entityFeature(layer.text('__identifier')) : tileFeature(layer)];
}
