import type { Point } from '../core/geometry.ts';
import { cellOf, createFields } from './draft.ts';
import type { FieldValue, LevelObject } from './level.ts';

export interface Move {
  scale: Point;
  shift: Point;
  /** What goes before each id. */
  prefix?: string;
}

/** An object on another grid. */
export function moveObject(object: LevelObject, { scale, shift, prefix = '' }: Move): LevelObject {
  const place = ({ x, y }: Point): Point => ({ x: x * scale.x + shift.x, y: y * scale.y + shift.y });
  const moveFields = (fields: object): Record<string, FieldValue> =>
    createFields(Object.entries(fields).map(([name, value]) => [name, moveField(value as FieldValue)]));
  const moveField = (value: FieldValue): FieldValue => {
    if (Array.isArray(value)) return value.map(moveField);
    if (typeof value !== 'object' || value === null) return value;
    // What a reader made of a reference or a point has a prototype, and a class's members have none.
    if (Object.getPrototypeOf(value) === null) return moveFields(value);
    if ('ref' in value) return { ref: prefix + String(value.ref) };
    return place(value as Point);
  };
  const centre = place(object);
  return {
    ...object,
    ...centre,
    id: prefix + object.id,
    w: object.w * scale.x,
    h: object.h * scale.y,
    cell: cellOf(centre),
    ...(object.points && { points: object.points.map(place) }),
    fields: moveFields(object.fields),
  };
}
