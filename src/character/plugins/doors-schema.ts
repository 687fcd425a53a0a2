import * as z from 'zod/mini';
import { optional } from '../../rules/fields.ts';

export const doorsSchema = {
  kind: {
    doors: optional(
      z.enum(['known', 'seen']),
      'With "seen" it finds its way by the doors as it last saw them, and not by how they truly are.',
    ),
  },
};
