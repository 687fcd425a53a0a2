import * as z from 'zod';
import { fields } from './shape.ts';

/** A name that an expression can use. */
const name = z
  .string()
  .regex(/^\p{L}[\p{L}\p{M}\p{N}_]*$/u, 'cannot be a name: start with a letter, and use only letters, digits and _.')
  .refine((text) => !(text in Object.prototype), 'is reserved. Choose another name.');

export function named<Entry extends z.ZodType>(entry: Entry): z.ZodRecord<z.ZodString, Entry> {
  return z.record(name, entry);
}

export function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodUnion<[Item, z.ZodArray<Item>]> {
  return z.union([item, z.array(item)]);
}

const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|min)$/;

export const duration = z.union([z.number().min(0), z.string().regex(DURATION, 'a time such as 2s, 500ms or 1min')]);

/** NaN for text that is not a duration. */
export function toSeconds(time: number | string): number {
  if (typeof time === 'number') return time;
  const [, amount, unit] = DURATION.exec(time) ?? [];
  return unit === 'ms' ? Number(amount) / 1000 : Number(amount) * (unit === 'min' ? 60 : 1);
}

export const expression = z.union([z.string(), z.number(), z.boolean()]);

const point = fields({ x: z.number(), y: z.number() });

export const value = z.union([z.string(), z.number(), z.boolean(), z.null(), z.array(point)]);

export const attributeSchema = fields({
  type: z.enum(['number', 'boolean', 'text', 'choice', 'thing', 'route']).optional(),
  values: z.array(z.string()).min(1).optional().describe('The choices. The first is the default.'),
  min: z.number().optional(),
  max: z.number().optional(),
  default: value.optional(),
  hidden: z.boolean().optional().describe('Others cannot see it.'),
  drift: z
    .union([z.number(), fields({ by: expression, while: expression.optional() })])
    .optional()
    .describe('How much it changes by itself in a second.'),
});

export const actionSchema = fields({
  target: oneOrMore(z.string()).optional().describe('The kinds that it is done to.'),
  tool: oneOrMore(z.string()).optional().describe('The kinds that it is done with.'),
  reach: z
    .union([z.number().min(0), z.literal('touch')])
    .optional()
    .describe('How near the target must be: cells between centres, or touch.'),
  requires: oneOrMore(expression).optional().describe('Unless these hold, the action is not offered.'),
  verify: z
    .array(fields({ that: expression, else: z.string() }))
    .optional()
    .describe('Unless these hold, the attempt fails with a message.'),
  effects: z
    .record(z.string(), z.union([expression, z.null()]))
    .optional()
    .describe('New values, applied all or none.'),
  removes: oneOrMore(z.enum(['self', 'target', 'tool'])).optional(),
  cooldown: duration.optional(),
  noise: z.number().min(0).max(1000).optional().describe('How many cells its sound carries.'),
});

const side = z.number().positive().max(64);

export const kindFields = {
  size: z
    .union([side, z.tuple([side, side]), z.literal('drawn')])
    .optional()
    .describe(
      'The side of its box, or its width and height, in cells; or "drawn", for the size that it has in the level.',
    ),
  attributes: z.record(z.string(), value).optional().describe('The attributes that it has, and their first values.'),
  can: oneOrMore(z.string()).optional().describe('The actions that it can do.'),
  solid: z.boolean().optional().describe('Solid bodies do not walk through each other.'),
  blocks: expression.optional().describe('While this holds, the cells that it covers stop bodies and sight.'),
  openWith: z.string().optional().describe('The action that a character tries when this blocks its way.'),
  gone: expression.optional().describe('It is removed when this holds.'),
};

export const rulesFields = {
  attributes: named(attributeSchema).optional(),
  actions: named(actionSchema).optional(),
  kinds: named(fields(kindFields).nullable()).optional(),
};

export const rulesSchema = fields(rulesFields);

export type AttributeDefinition = z.input<typeof attributeSchema>;
export type ActionDefinition = z.input<typeof actionSchema>;
export type RulesDefinition = z.input<typeof rulesSchema>;
export type Expression = z.input<typeof expression>;
