import * as z from 'zod/mini';
import { described, fields, optional, wholeFrom } from '../../rules/fields.ts';
import { expression } from '../../rules/schema.ts';

export const expectationsSchema = described(
  z.array(
    fields({
      always: optional(expression),
      never: optional(expression),
      within: optional(wholeFrom(0), 'The tick by which "that" must have held.'),
      that: optional(expression),
    }),
  ),
  'What must be true of every run. "run" and "sweep" fail when it is not.',
);
