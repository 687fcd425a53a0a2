import * as z from 'zod';
import '../../core/no-eval.ts';

export const doorsSchema = {
  kind: {
    doors: z
      .enum(['known', 'seen'])
      .optional()
      .describe('With "seen" it finds its way by the doors as it last saw them, and not by how they truly are.'),
  },
};
