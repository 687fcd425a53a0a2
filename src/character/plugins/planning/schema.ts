import { motivesSchema, tasksSchema } from '../../../plan/schema.ts';

export const planningSchema = {
  scenario: { tasks: tasksSchema.optional() },
  kind: {
    motives: motivesSchema.optional(),
  },
};
