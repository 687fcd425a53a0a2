import * as z from 'zod';
import { CURVES } from '../decide/curves.ts';
import { expression, named, oneOrMore } from '../rules/schema.ts';
import { fields } from '../rules/shape.ts';

const roles = fields({ target: expression.optional(), tool: expression.optional() });

export const tasksSchema = named(
  oneOrMore(
    fields({
      when: expression.optional(),
      do: z.array(z.union([z.string(), z.record(z.string(), z.union([...expression.options, roles]))])),
    }),
  ),
).describe("Each task's methods, tried in order. A method's steps are actions, other tasks, and goals to achieve.");

export const motivesSchema = named(
  z.union([
    z.string(),
    fields({
      keep: z.string().describe('A bound on an attribute, such as hunger < 90.'),
      start: z.number().optional().describe('The level by which it means to have begun putting that right.'),
      stop: z.number().optional().describe('The level at which it is satisfied.'),
      curve: z
        .union([z.enum(Object.keys(CURVES) as (keyof typeof CURVES)[]), z.array(z.tuple([z.number(), z.number()]))])
        .optional(),
      weight: expression.optional().describe('How much it matters to this character.'),
    }),
  ]),
).describe('Standing goals, which the word "satisfy" looks after.');
