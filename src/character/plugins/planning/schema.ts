import { motivesSchema, tasksSchema } from '../../../plan/schema.ts';
import { optional } from '../../../rules/fields.ts';

export const planningSchema = {
  scenario: { tasks: optional(tasksSchema) },
  kind: {
    motives: optional(motivesSchema),
  },
};
