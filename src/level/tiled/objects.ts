import type { Point } from '../../core/geometry.ts';
import { cellOf, createFields, createNumbering, type Feature } from '../draft.ts';
import type { LevelLayout } from '../layout.ts';
import type { LevelObject } from '../level.ts';
import { Entry } from '../parse/entry.ts';
import { type Drawn, markThin, objectMarks } from './draw-objects.ts';
import { type Figure, type PlacedFigure, placeFigure, type Scale } from './figures.ts';
import type { Layer } from './layers.ts';
import { readClass, readProperties } from './properties.ts';
import { figureOf, outlineOf, shapeOf, SHAPES } from './shapes.ts';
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

/** An object, with what it takes from its template and its tile. */
interface Resolved {
  values: Entry;
  /** The template's object, if there is one, and then the object itself. */
  lineage: Entry[];
  tile?: Tile;
  alignment?: string;
  /** Its tileset's, in pixels. */
  offset?: Point;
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
    values.places = object.places;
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
  return {
    values,
    lineage,
    alignment,
    offset: tileset?.offset,
    tile: tileset?.tiles.get(id - tileset.firstId) ?? tileset?.plainTile,
  };
}

/** A figure with the offsets of its layer and its tileset. A tile object scales its tileset's. */
function shown(figure: Figure, layer: Point, { tile, offset = { x: 0, y: 0 } }: Resolved): Figure {
  if (layer.x === 0 && layer.y === 0 && offset.x === 0 && offset.y === 0) return figure;
  const { anchor, x, y, width, height } = figure;
  return {
    ...figure,
    anchor: { x: anchor.x + layer.x, y: anchor.y + layer.y },
    x: x + offset.x * (tile?.width ? width / tile.width : 1),
    y: y + offset.y * (tile?.height ? height / tile.height : 1),
  };
}

/** A round shape that is turned is a polygon, unless it is a circle. */
function geometryOf(figure: Figure, scale: Scale): Omit<PlacedFigure, 'mark'> {
  const { shape, rotation, width, height } = figure;
  const isTilted = (shape === 'ellipse' || shape === 'capsule') && rotation % 90 !== 0;
  const polygon = (): Figure => ({
    ...figure,
    shape: 'polygon',
    points: outlineOf({ ...figure, anchor: { x: 0, y: 0 }, rotation: 0 })?.points,
  });
  const { shape: kind, x, y, w, h, points } = placeFigure(isTilted && width !== height ? polygon() : figure, scale);
  if (isTilted && width === height) return { shape: kind, x, y, w: width / scale.step.x, h: height / scale.step.y };
  return { shape: kind, x, y, w, h, ...(points && { points }) };
}

export interface MapObjects {
  objects: LevelObject[];
  /** Where they are with no offsets. */
  firstObjects: LevelObject[];
  /** One for each layer. */
  features: Feature[];
  drawn: Drawn[];
}

export async function readObjects(layers: readonly Layer[], context: ObjectContext): Promise<MapObjects> {
  const read: MapObjects = { objects: [], firstObjects: [], features: [], drawn: [] };
  const { slanted } = context;
  const ids = new Set<string>();
  const number = createNumbering();
  for (const { entry: layer, offset, within, isScenery } of layers) {
    const layerName = layer.text('name', '');
    const drawn: Drawn[] = [];
    for (const entry of layer.entries('objects')) {
      const resolved = await resolveObject(entry, context);
      const { values, lineage, tile, alignment } = resolved;
      const plain = figureOf(values, tile, alignment);
      const { mark, ...geometry } = slanted
        ? placeSlanted(alignment === undefined ? plain : footprintOf(plain, slanted), context, slanted)
        : placeFigure(plain, context);
      // Old maps have no ids, and maps that were merged by hand may repeat them.
      let id = entry.text('id', '0');
      while (id === '0' || ids.has(id)) id = number('object');
      ids.add(id);
      const first: LevelObject = {
        id,
        type: lineage.reduce((type, one) => readClass(one) || type, tile?.type ?? ''),
        name: values.text('name', ''),
        layer: layerName,
        ...geometry,
        cell: slanted ? slanted.cellAt(slanted.fromObject(geometry)) : cellOf(geometry),
        fields: createFields(tile?.properties ?? [], ...lineage.map(readProperties)),
        source: entry.at,
      };
      const figure = slanted ? plain : shown(plain, offset, resolved);
      const moved = !slanted && (figure !== plain || figure.rotation !== 0) && geometryOf(figure, context);
      const object = moved ? { ...first, ...moved, cell: cellOf(moved) } : first;
      const markSlanted: Drawn['mark'] | undefined =
        slanted &&
        ((cells, layout) => {
          mark(cells, layout);
          markThin({ figure, tile }, cells, layout, context, slanted);
        });
      const one = { object, figure, tile, gid: values.whole('gid', 0), mark: markSlanted ?? mark };
      read.firstObjects.push(first);
      read.objects.push(object);
      drawn.push(one);
      read.drawn.push(one);
    }
    read.features.push({
      kind: 'objects',
      name: layerName,
      within,
      isScenery,
      ...objectMarks(drawn, slanted !== undefined),
    });
  }
  return read;
}
