import * as z from 'zod';
import { duration, expression, named, oneOrMore } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';
import { CURVES } from '../curves.ts';
import type { BrainNode } from './brain-node.ts';

/** Nodes are checked as they are compiled, since their words depend on the rules and the game. */
export const brainSchema = z.custom<BrainNode>();

const transitionSchema = fields({
  from: oneOrMore(z.string()).optional().describe('A state, several, or "any". "A.b" is the state b inside A.'),
  to: z.string().optional(),
  push: z.boolean().optional().describe('Keep the state that is left, for "pop".'),
  pop: z.boolean().optional().describe('In place of "to": back to the state that was last pushed.'),
  when: expression.optional(),
  on: z.string().optional().describe("A message's name."),
  after: expression.optional().describe('A time since the state was entered.'),
  done: z.literal(['success', 'failure', true]).optional().describe("How the state's tree ended; true for either way."),
});

export const machineSchema = fields({
  initial: z.string().optional(),
  history: z.boolean().optional().describe('After an interruption it comes back to the state that it was in.'),
  states: z.record(z.string(), brainSchema.nullable()),
  transitions: z.array(transitionSchema).optional(),
});

const pair = z.tuple([z.number(), z.number()]);

const scoreSchema = z.union([
  ...expression.options,
  fields({
    of: expression,
    range: pair.optional().describe('The inputs that stand for 0 and for 1.'),
    curve: z.union([z.enum(Object.keys(CURVES) as (keyof typeof CURVES)[]), z.array(pair)]).optional(),
  }),
]);

export const utilitySchema = fields({
  inertia: z.number().min(0).optional().describe('A rival must beat the current choice by more than this share.'),
  options: z.record(
    z.string(),
    fields({
      do: brainSchema.optional(),
      weight: z.number().min(0).optional(),
      targets: z.string().optional().describe('The option is scored once for each of these.'),
      score: z
        .union([...scoreSchema.options, z.array(scoreSchema)])
        .optional()
        .describe('Considerations, which are multiplied.'),
    }),
  ),
});

export const treesSchema = z.record(z.string(), brainSchema).describe('Trees that "subtree" can name.');

export const bodySchema = named(
  fields({
    do: brainSchema.optional(),
    priority: z.number().optional().describe('It replaces a running action of lower priority.'),
    holds: z.boolean().optional().describe('While it runs, a request of equal priority is refused.'),
    available: expression.optional(),
    reaction: z
      .union([...duration.options, z.literal('never')])
      .optional()
      .describe('How often to think again while it runs.'),
    animation: z.string().optional(),
    blend: duration.optional(),
  }),
).describe('The actions that "ask" can ask for. One runs at a time.');

export type BodyDefinition = z.input<typeof bodySchema>;
