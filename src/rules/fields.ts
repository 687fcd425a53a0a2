// The pieces that the schemas of files are written with. They use Zod's small build, which has no chained methods.
import * as z from 'zod/mini';
import { unknownKey } from './wording.ts';

/** A map with fixed keys, which answers any other key with the nearest of them. */
export function fields<Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => unknownKey(key, 'a field here', Object.keys(shape))).join('\n')
        : undefined,
  }) as z.ZodMiniObject<Shape, z.core.$strict>;
}

/** Editors and the studio's forms show the description. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

export function optional<Schema extends z.core.$ZodType>(
  schema: Schema,
  description?: string,
): z.ZodMiniOptional<Schema> {
  return description === undefined ? z.optional(schema) : described(z.optional(schema), description);
}

function upTo(schema: z.ZodMiniNumber<number>, most: number | undefined): z.ZodMiniNumber<number> {
  return most === undefined ? schema : schema.check(z.maximum(most));
}

export function numberFrom(least: number, most?: number): z.ZodMiniNumber<number> {
  return upTo(z.number().check(z.minimum(least)), most);
}

export function wholeFrom(least: number, most?: number): z.ZodMiniNumber<number> {
  return upTo(z.int().check(z.minimum(least)), most);
}

export function positive(most?: number): z.ZodMiniNumber<number> {
  return upTo(z.number().check(z.positive()), most);
}
