import * as z from 'zod/mini';
import { CURVES } from '../decide/curves.ts';
import { described, fields, optional } from '../rules/fields.ts';
import { expression, named, oneOrMore } from '../rules/schema.ts';

const roles = fields({ target: optional(expression), tool: optional(expression) });

export const tasksSchema = described(
  named(
    oneOrMore(
      fields({
        when: optional(expression),
        do: z.array(z.union([z.string(), z.record(z.string(), z.union([...expression.def.options, roles]))])),
      }),
    ),
  ),
  "Each task's methods, tried in order. A method's steps are actions, other tasks, and goals to achieve.",
);

export const motivesSchema = described(
  named(
    z.union([
      z.string(),
      fields({
        keep: described(z.string(), 'A bound on an attribute, such as hunger < 90.'),
        start: optional(z.number(), 'The level by which it means to have begun putting that right.'),
        stop: optional(z.number(), 'The level at which it is satisfied.'),
        curve: optional(
          z.union([z.enum(Object.keys(CURVES) as (keyof typeof CURVES)[]), z.array(z.tuple([z.number(), z.number()]))]),
        ),
        weight: optional(expression, 'How much it matters to this character.'),
      }),
    ]),
  ),
  'Standing goals, which the word "satisfy" looks after.',
);
