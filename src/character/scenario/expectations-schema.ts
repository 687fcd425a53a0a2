import * as z from 'zod';
import { expression } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';

export const expectationsSchema = z
  .array(
    fields({
      always: expression.optional(),
      never: expression.optional(),
      within: z.int().min(0).optional().describe('The tick by which "that" must have held.'),
      that: expression.optional(),
    }),
  )
  .describe('What must be true of every run. "run" and "sweep" fail when it is not.');
