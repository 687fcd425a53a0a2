import * as z from 'zod';
import { duration, oneOrMore } from '../../../rules/schema.ts';
import { fields } from '../../../rules/shape.ts';

const alertnessFields = {
  hearing: z
    .number()
    .min(0)
    .max(10)
    .optional()
    .describe('What it multiplies the reach of noises by. Deaf unless given.'),
  footsteps: z.number().min(0).max(100).optional().describe('How many cells its steps carry at its top speed.'),
  suspicion: fields({
    of: oneOrMore(z.string()).describe('The kinds that it grows suspicious of.'),
    builds: duration.optional().describe('How long a sight at half its range takes to make it sure.'),
    fades: duration.optional(),
    perNoise: z.number().min(0).optional(),
  }).optional(),
  shares: z.boolean().optional().describe('It tells the others of its group what it sees.'),
};

export const alertnessSchema = { scenario: {}, kind: alertnessFields };
