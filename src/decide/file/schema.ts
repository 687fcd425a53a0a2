import * as z from 'zod/mini';
import { described, fields, numberFrom, optional } from '../../rules/fields.ts';
import { duration, expression, named, oneOrMore } from '../../rules/schema.ts';
import { CURVES } from '../curves.ts';
import type { BrainNode } from './brain-node.ts';

/** Nodes are checked as they are compiled, since their words depend on the rules and the game. */
export const brainSchema = z.custom<BrainNode>();

const transitionSchema = fields({
  from: optional(oneOrMore(z.string()), 'A state, several, or "any". "A.b" is the state b inside A.'),
  to: optional(z.string()),
  push: optional(z.boolean(), 'Keep the state that is left, for "pop".'),
  pop: optional(z.boolean(), 'In place of "to": back to the state that was last pushed.'),
  when: optional(expression),
  on: optional(z.string(), "A message's name."),
  after: optional(expression, 'A time since the state was entered.'),
  done: optional(z.literal(['success', 'failure', true]), "How the state's tree ended; true for either way."),
});

export const machineSchema = fields({
  initial: optional(z.string()),
  history: optional(z.boolean(), 'After an interruption it comes back to the state that it was in.'),
  states: z.record(z.string(), z.nullable(brainSchema)),
  transitions: optional(z.array(transitionSchema)),
});

const pair = z.tuple([z.number(), z.number()]);

const scoreSchema = z.union([
  ...expression.def.options,
  fields({
    of: expression,
    range: optional(pair, 'The inputs that stand for 0 and for 1.'),
    curve: optional(z.union([z.enum(Object.keys(CURVES) as (keyof typeof CURVES)[]), z.array(pair)])),
  }),
]);

export const utilitySchema = fields({
  inertia: optional(numberFrom(0), 'A rival must beat the current choice by more than this share.'),
  options: z.record(
    z.string(),
    fields({
      do: optional(brainSchema),
      weight: optional(numberFrom(0)),
      targets: optional(z.string(), 'The option is scored once for each of these.'),
      score: optional(
        z.union([...scoreSchema.def.options, z.array(scoreSchema)]),
        'Considerations, which are multiplied.',
      ),
    }),
  ),
});

export const treesSchema = described(z.record(z.string(), brainSchema), 'Trees that "subtree" can name.');

export const bodySchema = described(
  named(
    fields({
      do: optional(brainSchema),
      priority: optional(z.number(), 'It replaces a running action of lower priority.'),
      holds: optional(z.boolean(), 'While it runs, a request of equal priority is refused.'),
      available: optional(expression),
      reaction: optional(
        z.union([...duration.def.options, z.literal('never')]),
        'How often to think again while it runs.',
      ),
      animation: optional(z.string()),
      blend: optional(duration),
    }),
  ),
  'The actions that "ask" can ask for. One runs at a time.',
);

export type BodyDefinition = z.input<typeof bodySchema>;
