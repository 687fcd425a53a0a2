import type { Point } from '../../core/geometry.ts';
import { cellOf, createFields, createNumbering } from '../draft.ts';
import type { FieldValue, LevelObject } from '../level.ts';
import { Entry, toNumber } from '../parse/entry.ts';

export function readPair(entry: Entry, name: string): Point {
  const [x, y] = entry.list(name).map(toNumber);
  if (x === undefined || y === undefined) throw entry.wrong(name, 'a list of two numbers');
  return { x, y };
}

/** How far from its level's corner a layer is drawn, in pixels. */
export function offsetOf(layer: Entry): Point {
  return { x: layer.number('__pxTotalOffsetX', 0), y: layer.number('__pxTotalOffsetY', 0) };
}

/** `scale` is the side of the entity layer's cells and `shift` is its offset, in the level's cells. */
function fieldValue(value: unknown, scale: number, shift: Point): FieldValue {
  if (Array.isArray(value)) return value.map((item) => fieldValue(item, scale, shift));
  if (!(value instanceof Entry)) return (value ?? null) as FieldValue;
  if (value.has('cx'))
    return { x: (value.number('cx') + 0.5) * scale + shift.x, y: (value.number('cy') + 0.5) * scale + shift.y };
  if (value.has('entityIid')) return { ref: value.text('entityIid') };
  return createFields(Array.from(value.values, ([name, member]) => [name, fieldValue(member, scale, shift)]));
}

/** The entities of all layers, in cells of `cellSize` pixels. */
export function readEntities(layers: readonly Entry[], cellSize: number, offsets = true): LevelObject[] {
  const number = createNumbering();
  const ids = new Set<string>();
  return layers.flatMap((layer) =>
    layer.entries('entityInstances').map((entity): LevelObject => {
      const gridSize = layer.size('__gridSize');
      const type = entity.text('__identifier');
      const [width, height] = [entity.number('width', gridSize), entity.number('height', gridSize)];
      if (width < 0 || height < 0) throw entity.wrong(width < 0 ? 'width' : 'height', 'at least 0');
      const position = readPair(entity, 'px');
      const pivot = entity.has('__pivot') ? readPair(entity, '__pivot') : { x: 0, y: 0 };
      const offset = offsets ? offsetOf(layer) : { x: 0, y: 0 };
      const shift = { x: offset.x / cellSize, y: offset.y / cellSize };
      const centre = {
        x: (position.x + (0.5 - pivot.x) * width) / cellSize + shift.x,
        y: (position.y + (0.5 - pivot.y) * height) / cellSize + shift.y,
      };
      const fields = createFields(
        entity
          .entries('fieldInstances')
          .map((field) => [field.text('__identifier'), fieldValue(field.get('__value'), gridSize / cellSize, shift)]),
      );
      const name = fields.name ?? fields.Name;
      let id = entity.text('iid', '');
      while (id === '' || ids.has(id)) id = number(type);
      ids.add(id);
      return {
        id,
        type,
        name: typeof name === 'string' ? name : '',
        layer: layer.text('__identifier'),
        shape: 'rect',
        ...centre,
        w: width / cellSize,
        h: height / cellSize,
        cell: cellOf(centre),
        fields,
        source: entity.at,
      };
    }),
  );
}
