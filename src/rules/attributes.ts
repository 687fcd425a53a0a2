import { placeOf } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import { suggest } from '../core/suggest.ts';
import { type CellPlaces, writtenPlace } from './cell-places.ts';
import { type Cursor, isMap } from './cursor.ts';
import type { AttributeDefinition } from './schema.ts';
import { type Type, TYPE_WORDS } from './terms.ts';
import type { Thing, Value } from './thing.ts';
import { describe } from './wording.ts';

export interface Attribute {
  name: string;
  /** A choice is text with `values`. */
  type: Extract<Type, 'number' | 'boolean' | 'text' | 'thing' | 'route' | 'place'>;
  values?: readonly string[];
  min: number;
  max: number;
  /** What a thing that has not got the attribute reads as. */
  default: Value;
  hidden: boolean | 'inspect';
  /** @internal */
  drifts?: boolean;
  /** For a place on a level whose cells are not plain squares. @internal */
  places?: CellPlaces;
}

export function compileAttribute(
  name: string,
  definition: AttributeDefinition,
  at: Cursor,
  places?: CellPlaces,
): Attribute {
  const { values, min = -Infinity, max = Infinity, hidden = false } = definition;
  const declared = definition.type ?? (values ? 'choice' : typeOfDefault(definition.default));
  const type = declared === 'choice' ? 'text' : declared;
  if (declared === 'choice' && !values) at.report(`the choice "${name}" needs its "values".`, 'key');
  if (type !== 'text' && values)
    at.at('values').report(`only a choice has "values", and "${name}" is ${TYPE_WORDS[type]}.`, 'key');
  for (const field of ['min', 'max', 'drift'] as const) {
    if (type !== 'number' && field in definition) at.at(field).report(`only a number has "${field}".`, 'key');
  }
  if (min > max) at.at('min').report(`"min" is ${min}, which is above "max".`);
  const text = values?.[0] ?? '';
  const blank = { number: clamp(0, min, max), boolean: false, text, thing: null, route: [], place: null }[type];
  const attribute: Attribute = {
    name,
    type,
    values,
    min,
    max,
    default: blank,
    hidden,
    ...((type === 'place' || type === 'route') && places && { places }),
  };
  return {
    ...attribute,
    drifts: definition.drift !== undefined,
    default: checkedValue(attribute, definition.default ?? null, at.at('default')),
  };
}

function typeOfDefault(value: unknown): Attribute['type'] {
  if (isMap(value) || isCell(value)) return 'place';
  if (Array.isArray(value)) return 'route';
  return typeof value === 'string' ? 'text' : typeof value === 'boolean' ? 'boolean' : 'number';
}

function isCell(value: unknown): value is number[] {
  return Array.isArray(value) && [2, 3].includes(value.length) && value.every(Number.isFinite);
}

/** Why an attribute cannot hold a value, or undefined if it can. */
export function valueFault({ name, type, values, min, max }: Attribute, value: unknown): string | undefined {
  const isPoint = (item: unknown): boolean => isMap(item) && Number.isFinite(item.x) && Number.isFinite(item.y);
  const suits = {
    number: Number.isFinite(value),
    boolean: typeof value === 'boolean',
    text: typeof value === 'string',
    thing: typeof value === 'string' || value === null,
    route: Array.isArray(value) && value.every(isPoint),
    place: value === null || isPoint(value),
  }[type];
  if (!suits && type === 'place')
    return `"${name}" must be a place, with a finite x and y, not ${isMap(value) ? `x ${describe(value.x)}, y ${describe(value.y)}` : describe(value)}.`;
  if (!suits) return `"${name}" must be ${TYPE_WORDS[type]}, not ${describe(value)}.`;
  if (typeof value === 'string' && values && !values.includes(value)) {
    return `"${value}" is not a value of "${name}". ${suggest(value, values)}`;
  }
  if (typeof value !== 'number' || (value >= min && value <= max)) return undefined;
  return `"${name}" must be ${value < min ? `at least ${min}` : `at most ${max}`}, not ${value}.`;
}

/** The value, if the attribute can hold it; otherwise the default, with a report. Null asks for the default, and `[3, 4]` for the centre of that cell. */
export function checkedValue(attribute: Attribute, value: unknown, at: Cursor): Value {
  if (value === null) return attribute.default;
  if (attribute.type === 'place' && isCell(value))
    return checkedValue(attribute, writtenPlace(value, attribute.places, at), at);
  if (attribute.type === 'route' && Array.isArray(value) && value.some(isCell)) {
    const stops = value.map((stop: unknown) => (isCell(stop) ? writtenPlace(stop, attribute.places, at) : stop));
    return checkedValue(attribute, stops, at);
  }
  const fault = valueFault(attribute, value);
  if (fault === undefined) return value as Value;
  at.report(fault);
  return attribute.default;
}

/** A number is brought within its attribute's bounds. */
export function bounded({ min, max }: Attribute, value: unknown): unknown {
  return typeof value === 'number' ? clamp(value, min, max) : value;
}

/** What an attribute stores of an expression's result: a thing's id, where a place is now, a number within bounds. */
export function storable(attribute: Attribute, result: unknown): unknown {
  const thing = result as Thing | null;
  if (attribute.type === 'thing') return thing?.id ?? null;
  return attribute.type === 'place' ? thing && placeOf(thing) : bounded(attribute, result);
}

export function notOfWorld(name: string, world: ReadonlyMap<string, unknown>): string {
  const hint = world.size > 0 ? suggest(name, world.keys()) : 'Declare it under "world".';
  return `"${name}" is not an attribute of the world. ${hint}`;
}

export function findAttribute(
  attributes: ReadonlyMap<string, Attribute>,
  name: string,
  at: Cursor,
): Attribute | undefined {
  const attribute = attributes.get(name);
  if (!attribute) at.report(`"${name}" is not an attribute. ${suggest(name, attributes.keys())}`, 'key');
  return attribute;
}
