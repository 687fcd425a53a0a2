import type { Point } from '../../core/geometry.ts';
import { cellOf, createFields, createNumbering, type Feature } from '../draft.ts';
import type { LevelLayout } from '../layout.ts';
import type { LevelObject } from '../level.ts';
import { Entry } from '../parse/entry.ts';
import { type Figure, type PlacedFigure, placeFigure, type Scale } from './figures.ts';
import { readClass, readProperties } from './properties.ts';
import { footprintOf, placeSlanted } from './slanted-figures.ts';
import { type LinkedFiles, type Tile, TILE_ID, type Tileset, tilesetOf } from './tilesets.ts';

export interface ObjectContext extends Scale {
  files: LinkedFiles;
  tilesets: readonly Tileset[];
  /** Where a tile object hangs from, if its tileset does not say. */
  alignment: string;
  /** For an isometric, staggered or hex map. */
  slanted?: LevelLayout;
}

const SHAPES = ['polygon', 'polyline', 'ellipse', 'capsule', 'point'] as const;

/** An object, with what it takes from its template and its tile. */
interface Resolved {
  values: Entry;
  /** The template's object, if there is one, and then the object itself. */
  lineage: Entry[];
  tile?: Tile;
  alignment?: string;
}

function shapeOf(object: Entry): Figure['shape'] | undefined {
  return SHAPES.find((shape) => object.has(shape) && object.get(shape) !== false);
}

async function resolveObject(object: Entry, context: ObjectContext): Promise<Resolved> {
  let { tilesets } = context;
  let values = object;
  const lineage = [object];
  if (object.has('template')) {
    const template = await context.files.open(object, 'template', 'template');
    const base = template.entry('object');
    if (!base) throw template.error('this template holds no object.');
    lineage.unshift(base);
    values = new Entry(object.at);
    for (const [name, value] of base.values) values.values.set(name, value);
    if (shapeOf(object)) for (const shape of SHAPES) values.values.delete(shape);
    for (const [name, value] of object.values) values.values.set(name, value);
    const reference = template.entry('tileset');
    if (reference && !object.has('gid')) tilesets = [await context.files.tileset(reference)];
  }
  const id = values.whole('gid', 0) & TILE_ID;
  if (id === 0) return { values, lineage };
  const tileset = tilesetOf(tilesets, id);
  const alignment = !tileset || tileset.alignment === 'unspecified' ? context.alignment : tileset.alignment;
  return { values, lineage, alignment, tile: tileset?.tiles.get(id - tileset.firstId) ?? tileset?.plainTile };
}

/** How far across and down a tile object its anchor lies. */
function pivotOf(alignment = 'topleft'): Point {
  return {
    x: alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5,
    y: alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5,
  };
}

function figureOf({ values, tile, alignment }: Resolved): Figure {
  const width = values.number('width', 0) || (tile?.width ?? 0);
  const height = values.number('height', 0) || (tile?.height ?? 0);
  const shape = shapeOf(values) ?? (width === 0 && height === 0 ? 'point' : 'rect');
  const pivot = pivotOf(alignment);
  const anchor = { x: values.number('x', 0), y: values.number('y', 0) };
  const figure = { shape, anchor, rotation: values.number('rotation', 0), x: 0, y: 0, width: 0, height: 0 };
  if (shape === 'point') return figure;
  if (shape !== 'polygon' && shape !== 'polyline') {
    return { ...figure, x: -pivot.x * width, y: -pivot.y * height, width, height };
  }
  const points = values.entries(shape).map((point) => ({ x: point.number('x'), y: point.number('y') }));
  return points.length > 0 ? { ...figure, points } : { ...figure, shape: 'point' };
}

/** The objects of a map's object layers, and a feature for each layer. */
export async function readObjects(
  layers: readonly Entry[],
  context: ObjectContext,
): Promise<{ objects: LevelObject[]; features: Feature[] }> {
  const objects: LevelObject[] = [];
  const features: Feature[] = [];
  const ids = new Set<string>();
  const number = createNumbering();
  for (const layer of layers) {
    const layerName = layer.text('name', '');
    const marks: PlacedFigure['mark'][] = [];
    for (const object of layer.entries('objects')) {
      const resolved = await resolveObject(object, context);
      const { values, lineage, tile } = resolved;
      const { slanted } = context;
      const figure = figureOf(resolved);
      const { mark, ...geometry } = slanted
        ? placeSlanted(resolved.alignment === undefined ? figure : footprintOf(figure, slanted), context, slanted)
        : placeFigure(figure, context);
      marks.push(mark);
      // Old maps have no ids, and maps that were merged by hand may repeat them.
      let id = object.text('id', '0');
      while (id === '0' || ids.has(id)) id = number('object');
      ids.add(id);
      objects.push({
        id,
        type: lineage.reduce((type, entry) => readClass(entry) || type, tile?.type ?? ''),
        name: values.text('name', ''),
        layer: layerName,
        ...geometry,
        cell: slanted ? slanted.cellAt(slanted.fromObject(geometry)) : cellOf(geometry),
        fields: createFields(tile?.properties ?? [], ...lineage.map(readProperties)),
        source: object.at,
      });
    }
    features.push({
      kind: 'objects',
      name: layerName,
      mark: (cells, layout) => marks.forEach((mark) => mark(cells, layout)),
    });
  }
  return { objects, features };
}
