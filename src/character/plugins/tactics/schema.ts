import * as z from 'zod';
import { duration } from '../../../rules/schema.ts';
import { fields } from '../../../rules/shape.ts';
import { MEASURE_NAMES } from '../../../tactics/choose/measures.ts';
import type { PositionQuery } from '../../../tactics/choose/query.ts';

const length = z.number().positive().max(1000);
const heights = z.record(z.string(), length);

const settingsSchema = fields({
  range: length.optional().describe('How far threats are taken to see, in cells.'),
  standing: length.optional().describe('The height of the eyes when standing.'),
  crouched: length.optional().describe('The height of the head when crouched.'),
  heights: heights.optional().describe('How high each terrain is.'),
  ceiling: z.union([length, heights]).optional().describe('Its height everywhere, or over some terrains.'),
}).describe('The heights that cover, sight and throws are worked out with.');

const missileSchema = fields({
  speed: length.describe('The fastest that it can leave the hand, in cells a second.'),
  gravity: length.optional(),
  range: z.number().positive().max(100).optional().describe('The longest throw, in cells.'),
  blast: z.number().min(0).max(100).optional().describe('The radius within which it does harm.'),
  fuse: duration.optional().describe('How long it lies before it goes off.'),
  does: z.string().optional().describe('The action that it then does to each thing in the blast.'),
  noise: z.number().min(0).max(1000).optional().describe('How many cells its landing carries.'),
}).describe('Makes it something that can be lobbed.');

const reach = z.number().min(0).max(100);
const requirement = z.union([z.boolean(), fields({ min: z.number().optional(), max: z.number().optional() })]);
const preference = z.union([z.number(), fields({ ideal: z.number(), weight: z.number().optional() })]);

/** A position query that may also name these measures. */
export function querySchemaWith(measures: readonly string[]): z.ZodType<PositionQuery, PositionQuery> {
  const byMeasure = (entry: z.ZodType): z.ZodType =>
    fields(Object.fromEntries([...MEASURE_NAMES, ...measures].map((name) => [name, entry.optional()]))).optional();
  return fields({
    near: reach.optional(),
    ring: z.tuple([reach, reach]).optional(),
    along: reach.optional(),
    around: z.enum(['self', 'target', 'goal']).optional(),
    require: byMeasure(requirement),
    prefer: byMeasure(preference),
  }) as z.ZodType<PositionQuery, PositionQuery>;
}

export const tacticsSchema = {
  scenario: { tactics: settingsSchema.optional() },
  kind: { missile: missileSchema.optional() },
};
