import { createFields } from '../draft.ts';
import type { FieldValue } from '../level.ts';
import { describe, Entry, toNumber } from '../parse/entry.ts';

export type Properties = Map<string, FieldValue>;

/** Maps from before Tiled had types hold "true" as text. */
export function isTrue(value: unknown): boolean {
  return value === true || (typeof value === 'string' && value.trim().toLowerCase() === 'true');
}

export function isFalse(value: unknown): boolean {
  return value === false || (typeof value === 'string' && value.trim().toLowerCase() === 'false');
}

/** A member of a class in JSON, which does not say what type it is. */
function untyped(value: unknown): FieldValue {
  if (Array.isArray(value)) {
    return value.map((item) => (item instanceof Entry && item.has('type') ? valueOf(item) : untyped(item)));
  }
  if (!(value instanceof Entry)) return (value ?? null) as FieldValue;
  return createFields(Array.from(value.values, ([name, member]) => [name, untyped(member)]));
}

function typed(value: unknown, type: unknown, owner: Entry): FieldValue {
  if (type === 'bool') return isTrue(value) || value === 1 || value === '1';
  if (type !== 'int' && type !== 'float' && type !== 'object') return untyped(value);
  const number = toNumber(value === '' ? 0 : value);
  if (number === undefined)
    throw owner.error(`this ${type} property is ${describe(value)}. It must be a number.`, 'value');
  if (type !== 'object') return number;
  return number === 0 ? null : { ref: String(number) };
}

function valueOf(property: Entry): FieldValue {
  const [type, value] = [property.get('type'), property.get('value')];
  if (type === 'list') return property.entries('value').map(valueOf);
  if (type === 'class' && !(value instanceof Entry)) return createFields(fromList(property.entries('value')));
  return typed(value, type, property);
}

function fromList(properties: Entry[]): Properties {
  return new Map(properties.map((property) => [property.text('name'), valueOf(property)]));
}

/** Before Tiled 1.2, JSON held the values in one object and their types in another. */
export function fromOldJson(values: Entry, types?: Entry): Properties {
  return new Map(Array.from(values.values, ([name, value]) => [name, typed(value, types?.get(name), values)]));
}

export function readProperties(owner: Entry): Properties {
  const properties = owner.get('properties');
  if (properties instanceof Entry) return fromOldJson(properties, owner.entry('propertytypes'));
  return fromList(owner.entries('properties'));
}

/** Tiled 1.9 wrote `class` where the versions before and after it write `type`. */
export function readClass(owner: Entry): string {
  return owner.text('class', '') || owner.text('type', '');
}
