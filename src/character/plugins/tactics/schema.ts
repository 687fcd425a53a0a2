import * as z from 'zod/mini';
import { described, fields, numberFrom, optional, positive } from '../../../rules/fields.ts';
import { duration } from '../../../rules/schema.ts';
import { MEASURE_NAMES } from '../../../tactics/choose/measures.ts';
import type { PositionQuery } from '../../../tactics/choose/query.ts';

const length = positive(1000);
const heights = z.record(z.string(), length);

const settingsSchema = described(
  fields({
    range: optional(length, 'How far threats are taken to see, in cells.'),
    standing: optional(length, 'The height of the eyes when standing.'),
    crouched: optional(length, 'The height of the head when crouched.'),
    heights: optional(heights, 'How high each terrain is.'),
    ceiling: optional(z.union([length, heights]), 'Its height everywhere, or over some terrains.'),
  }),
  'The heights that cover, sight and throws are worked out with.',
);

const missileSchema = described(
  fields({
    speed: described(length, 'The fastest that it can leave the hand, in cells a second.'),
    gravity: optional(length),
    range: optional(positive(100), 'The longest throw, in cells.'),
    blast: optional(numberFrom(0, 100), 'The radius within which it does harm.'),
    fuse: optional(duration, 'How long it lies before it goes off.'),
    does: optional(z.string(), 'The action that it then does to each thing in the blast.'),
    noise: optional(numberFrom(0, 1000), 'How many cells its landing carries.'),
  }),
  'Makes it something that can be lobbed.',
);

const reach = numberFrom(0, 100);
const requirement = z.union([z.boolean(), fields({ min: optional(z.number()), max: optional(z.number()) })]);
const preference = z.union([z.number(), fields({ ideal: z.number(), weight: optional(z.number()) })]);

/** A position query that may also name these measures. */
export function querySchemaWith(measures: readonly string[]): z.ZodMiniType<PositionQuery, PositionQuery> {
  const byMeasure = (entry: z.ZodMiniType): z.ZodMiniType =>
    optional(fields(Object.fromEntries([...MEASURE_NAMES, ...measures].map((name) => [name, optional(entry)]))));
  return fields({
    near: optional(reach),
    ring: optional(z.tuple([reach, reach])),
    along: optional(reach),
    around: optional(z.enum(['self', 'target', 'goal'])),
    require: byMeasure(requirement),
    prefer: byMeasure(preference),
  }) as z.ZodMiniType<PositionQuery, PositionQuery>;
}

export const tacticsSchema = {
  scenario: { tactics: optional(settingsSchema) },
  kind: { missile: optional(missileSchema) },
};
