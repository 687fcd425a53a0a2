import * as z from 'zod/mini';
import { brainSchema } from '../../../decide/file/schema.ts';
import { described, fields, numberFrom, optional, positive, wholeFrom } from '../../../rules/fields.ts';
import { duration, expression, named, oneOrMore } from '../../../rules/schema.ts';
import { HOURS } from './hours.ts';

const offset = z.tuple([numberFrom(-64, 64), numberFrom(-64, 64)]);

export const seatingSchema = {
  kind: {
    capacity: optional(wholeFrom(1), 'How many can claim one, or plan to use it, at once.'),
    slots: optional(z.array(offset).check(z.minLength(1)), 'Where its users stand, in cells from its centre.'),
    queue: optional(offset, 'The step from one place in its queue to the next, in cells.'),
  },
};

const clockSchema = described(
  fields({
    day: optional(duration, 'How long a day lasts. 24 minutes unless given.'),
    start: optional(numberFrom(0, HOURS), 'The hour at tick 0. 0 unless given.'),
    from: optional(z.string(), "In place of those: the world's attribute in which the game keeps the hour."),
    spread: optional(numberFrom(0, HOURS), 'Each character keeps its hours late by up to so many.'),
  }),
  'The time of day, for "hour", "day" and the word "schedule".',
);

export type ClockDefinition = z.input<typeof clockSchema>;

export const schedulesSchema = { scenario: { clock: optional(clockSchema) } };

export const jobSchema = fields({
  for: optional(z.string(), 'A kind. A job is posted for each thing of it, which is "target".'),
  when: optional(expression, 'The reason for it. It is posted when this holds, and dropped when it does not.'),
  while: optional(expression, 'Its worker drops it unless this holds.'),
  most: optional(expression, 'How many are posted at once for one target. 1 unless given.'),
  priority: optional(expression, 'A higher one is taken first. 0 unless given.'),
  at: optional(expression, 'A place that its worker goes to first.'),
  by: optional(oneOrMore(z.string()), 'The kinds that may take it.'),
  who: optional(expression, 'What must hold of one who takes it.'),
  skill: optional(expression, 'How good a worker is at it. At 0 it may not take it.'),
  within: optional(positive(), 'Nobody takes it from further off than so many cells.'),
  goal: optional(expression, 'What its worker plans to make true.'),
  task: optional(z.string(), 'The task that its worker carries out.'),
  do: optional(brainSchema),
  drops: optional(named(z.string()), 'For each item, the kind of heap that it is left in if the job is not finished.'),
});

const jobsSchema = described(named(jobSchema), 'The sorts of job on the board, which the word "work" takes.');

export const boardSchema = { scenario: { jobs: optional(jobsSchema) } };
