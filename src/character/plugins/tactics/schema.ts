import * as z from 'zod';
import { duration } from '../../../rules/schema.ts';
import { fields } from '../../../rules/shape.ts';
import { MEASURE_NAMES, type MeasureName } from '../../../tactics/choose/measures.ts';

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

function byMeasure<Entry extends z.ZodType>(entry: Entry): z.ZodObject<Record<MeasureName, z.ZodOptional<Entry>>> {
  const shape = Object.fromEntries(MEASURE_NAMES.map((name) => [name, entry.optional()]));
  return fields(shape as Record<MeasureName, z.ZodOptional<Entry>>);
}

const reach = z.number().min(0).max(100);

export const querySchema = fields({
  near: reach.optional(),
  ring: z.tuple([reach, reach]).optional(),
  along: reach.optional(),
  around: z.enum(['self', 'target', 'goal']).optional(),
  require: byMeasure(
    z.union([z.boolean(), fields({ min: z.number().optional(), max: z.number().optional() })]),
  ).optional(),
  prefer: byMeasure(z.union([z.number(), fields({ ideal: z.number(), weight: z.number().optional() })])).optional(),
});

export const tacticsSchema = {
  scenario: { tactics: settingsSchema.optional() },
  kind: { missile: missileSchema.optional() },
};
