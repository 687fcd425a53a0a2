import * as z from 'zod/mini';
import { described, fields, numberFrom, optional } from '../../../rules/fields.ts';
import { duration, oneOrMore } from '../../../rules/schema.ts';

const alertnessFields = {
  hearing: optional(numberFrom(0, 10), 'What it multiplies the reach of noises by. Deaf unless given.'),
  footsteps: optional(numberFrom(0, 100), 'How many cells its steps carry at its top speed.'),
  suspicion: optional(
    fields({
      of: described(oneOrMore(z.string()), 'The kinds that it grows suspicious of.'),
      builds: optional(duration, 'How long a sight at half its range takes to make it sure.'),
      fades: optional(duration),
      perNoise: optional(numberFrom(0)),
    }),
  ),
  shares: optional(z.boolean(), 'It tells the others of its group what it sees.'),
};

export const alertnessSchema = { scenario: {}, kind: alertnessFields };
