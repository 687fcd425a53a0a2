import * as z from 'zod';
import { brainSchema } from '../../../decide/file/schema.ts';
import { duration, expression, named, oneOrMore } from '../../../rules/schema.ts';
import { fields } from '../../../rules/shape.ts';
import { HOURS } from './hours.ts';

const offset = z.tuple([z.number().min(-64).max(64), z.number().min(-64).max(64)]);

export const seatingSchema = {
  kind: {
    capacity: z.int().min(1).optional().describe('How many can claim one, or plan to use it, at once.'),
    slots: z.array(offset).min(1).optional().describe('Where its users stand, in cells from its centre.'),
    queue: offset.optional().describe('The step from one place in its queue to the next, in cells.'),
  },
};

export const clockSchema = fields({
  day: duration.optional().describe('How long a day lasts. 24 minutes unless given.'),
  start: z.number().min(0).max(HOURS).optional().describe('The hour at tick 0. 0 unless given.'),
  from: z.string().optional().describe("In place of those: the world's attribute in which the game keeps the hour."),
  spread: z.number().min(0).max(HOURS).optional().describe('Each character keeps its hours late by up to so many.'),
}).describe('The time of day, for "hour", "day" and the word "schedule".');

export type ClockDefinition = z.input<typeof clockSchema>;

export const schedulesSchema = { scenario: { clock: clockSchema.optional() } };

export const jobSchema = fields({
  for: z.string().optional().describe('A kind. A job is posted for each thing of it, which is "target".'),
  when: expression
    .optional()
    .describe('The reason for it. It is posted when this holds, and dropped when it does not.'),
  while: expression.optional().describe('Its worker drops it unless this holds.'),
  most: expression.optional().describe('How many are posted at once for one target. 1 unless given.'),
  priority: expression.optional().describe('A higher one is taken first. 0 unless given.'),
  at: expression.optional().describe('A place that its worker goes to first.'),
  by: oneOrMore(z.string()).optional().describe('The kinds that may take it.'),
  who: expression.optional().describe('What must hold of one who takes it.'),
  skill: expression.optional().describe('How good a worker is at it. At 0 it may not take it.'),
  within: z.number().positive().optional().describe('Nobody takes it from further off than so many cells.'),
  goal: expression.optional().describe('What its worker plans to make true.'),
  task: z.string().optional().describe('The task that its worker carries out.'),
  do: brainSchema.optional(),
  drops: named(z.string())
    .optional()
    .describe('For each item, the kind of heap that it is left in if the job is not finished.'),
});

export const jobsSchema = named(jobSchema).describe('The sorts of job on the board, which the word "work" takes.');

export const boardSchema = { scenario: { jobs: jobsSchema.optional() } };
