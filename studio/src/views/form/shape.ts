import { keysOf } from '../../ui/values.ts';

/** As much of JSON Schema as the scenario's uses. */
export interface Schema {
  $ref?: string;
  description?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema | boolean;
  prefixItems?: Schema[];
}

/** Every way in which a value may be written. */
export interface Shape {
  description?: string;
  /** The types that can be typed freely. */
  scalars: string[];
  choices: unknown[];
  fields?: Record<string, Schema>;
  required: string[];
  /** For a map with names of the author's own. */
  entries?: Schema;
  items?: Schema;
  /** Whether it may be a few numbers in a list, such as a cell. */
  isTuple: boolean;
  isBrain: boolean;
}

export const EXPRESSION: Schema = { type: ['string', 'number', 'boolean'] };
const ANYTHING: Schema = { type: ['string', 'number', 'boolean', 'null'] };

function waysOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(waysOf) ?? [schema];
}

export function shapeOf(schema: Schema = ANYTHING): Shape {
  const ways = waysOf(schema);
  const choices = ways.flatMap((one) => one.enum ?? ('const' in one ? [one.const] : []));
  const types = ways.flatMap((one) => (one.enum || 'const' in one ? [] : (one.type ?? [])));
  const map = ways.find(({ type }) => type === 'object');
  const list = ways.find(({ type, prefixItems }) => type === 'array' && !prefixItems);
  const shape = {
    description: schema.description ?? ways.find((one) => one.description)?.description,
    scalars: types.filter((type) => !['object', 'array', 'null'].includes(type)),
    choices,
    required: map?.required ?? [],
    isTuple: ways.some(({ prefixItems }) => prefixItems),
    isBrain: ways.some(({ $ref }) => $ref?.endsWith('/brain')),
  };
  // A point, or a route of them, is quicker to type than to fill in.
  if (keysOf(map?.properties).join() === 'x,y') return { ...shape, required: [], scalars: [...shape.scalars, 'point'] };
  const { properties, additionalProperties: entries } = map ?? {};
  return {
    ...shape,
    fields: properties,
    entries: typeof entries === 'object' ? entries : map && !properties ? ANYTHING : undefined,
    items: list && (typeof list.items === 'object' ? list.items : ANYTHING),
  };
}

/** Whether it can be written in one box or picked from a menu. */
export function isSimple({ scalars, choices, isTuple, fields, entries, items }: Shape): boolean {
  return scalars.length > 0 || choices.length > 0 || isTuple || !(fields ?? entries ?? items);
}

/** The choices, when there is nothing else that it may be. */
export function menuOf({ scalars, choices, isTuple }: Shape): unknown[] | undefined {
  const all = [...(scalars.includes('boolean') ? [true, false] : []), ...choices];
  return all.length > 0 && !isTuple && scalars.every((type) => type === 'boolean') ? all : undefined;
}

export function isTextOnly({ scalars, isTuple }: Shape): boolean {
  return !isTuple && scalars.length > 0 && scalars.every((type) => type === 'string');
}

export function schemaAt(root: Schema, path: readonly (string | number)[]): Schema | undefined {
  return path.reduce<Schema | undefined>((schema, key) => {
    const { fields = {}, entries, items } = shapeOf(schema ?? {});
    return typeof key === 'number' ? items : Object.hasOwn(fields, key) ? fields[key] : entries;
  }, root);
}
