import * as z from 'zod';
import { fields } from './shape.ts';
import { DURATION } from './time.ts';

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

export const duration = z.union([z.number().min(0), z.string().regex(DURATION, 'a time such as 2s, 500ms or 1min')]);

/** A time in other words, or a unit inside an expression. */
const MISWRITTEN_TIME = /(^|[^\p{L}\p{N}_.])[\d.]+\s*(?!(and|or)\b)\p{L}/u;

const timeOrExpression = z.union([
  z.number().min(0),
  z
    .string()
    .refine(
      (text) => DURATION.test(text) || !MISWRITTEN_TIME.test(text),
      'a time such as 2s, 500ms or 1min, or an expression in seconds such as 2 / haste',
    ),
]);

/** A field that takes an expression too. Its type stays what typed programs read it as. */
export function orExpression<Schema extends z.ZodType>(...options: Schema[]): Schema {
  return z.union([...options, z.string()]) as z.ZodType as Schema;
}

export const expression = z.union([z.string(), z.number(), z.boolean()]);

const point = fields({ x: z.number(), y: z.number() });

/** An attribute's value. A place is a point, a cell as `[3, 4]`, or three numbers in 3D. */
/** A column and a row, or a point of a 3D level. */
export const writtenCell = z.tuple([z.number(), z.number(), z.number().optional()]);

export const value = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.null(),
  point,
  z.array(z.union([point, writtenCell])),
  writtenCell,
]);

export const attributeSchema = fields({
  type: z.enum(['number', 'boolean', 'text', 'choice', 'thing', 'route', 'place']).optional(),
  values: z.array(z.string()).min(1).optional().describe('The choices. The first is the default.'),
  min: z.number().optional(),
  max: z.number().optional(),
  default: value.optional(),
  hidden: z
    .literal([true, false, 'inspect'])
    .optional()
    .describe('Others cannot see it; or, with "inspect", only from close by.'),
  drift: z
    .union([z.number(), fields({ by: expression, while: expression.optional() })])
    .optional()
    .describe('How much it changes by itself in a second.'),
});

const feeling = z.number().min(-100).max(100).optional();
export const feelings = fields({ liking: feeling, trust: feeling, fear: feeling });

const need = z.string().optional().describe('How a plan says it, such as "it must be unlocked".');
const requirement = z.union([...expression.options, fields({ that: expression, need })]);

const amounts = z.record(z.string(), z.union([z.number().min(0), z.string()]));

export const actionSchema = fields({
  target: oneOrMore(z.string()).optional().describe('The kinds that it is done to.'),
  tool: oneOrMore(z.string()).optional().describe('The kinds that it is done with.'),
  reach: orExpression<z.ZodNumber | z.ZodLiteral<'touch'>>(z.number().min(0), z.literal('touch'))
    .optional()
    .describe('How near the target must be: touch, or cells between centres as a number or an expression.'),
  requires: z
    .union([...requirement.options, z.array(requirement)])
    .optional()
    .describe('Unless these hold, the action is not offered.'),
  verify: z
    .array(fields({ that: expression, else: z.string(), need }))
    .optional()
    .describe('Unless these hold, the attempt fails with a message.'),
  effects: z
    .record(z.string(), z.union([expression, z.null()]))
    .optional()
    .describe('New values, applied all or none.'),
  takes: amounts
    .optional()
    .describe('The items that it uses up, such as logs: 2 or target.logs: 2. They must be there.'),
  gives: amounts.optional().describe('The items that it adds. There must be room for them.'),
  removes: oneOrMore(z.enum(['self', 'target', 'tool'])).optional(),
  makes: z
    .union([
      z.string(),
      fields({ kind: z.string(), held: z.boolean().optional(), count: z.int().min(1).max(1000).optional() }),
    ])
    .optional()
    .describe('A new thing, or a count of them, where the actor stands or in its hands.'),
  throws: z.boolean().optional().describe('The tool is let go, and lands at the target.'),
  duration: timeOrExpression.optional().describe('How long the actor is at it before it takes effect.'),
  cost: expression.optional().describe('For plans, in seconds. By default its duration, or 1.'),
  felt: feelings.optional().describe('What a target comes to feel for the actor.'),
  cooldown: timeOrExpression.optional().describe('How long it is before it can be done again.'),
  noise: z.number().min(0).max(1000).optional().describe('How many cells its sound carries.'),
});

const side = z.number().positive().max(64);

export const kindFields = {
  is: z.string().optional().describe('The kind that it is a sort of, and whose fields it starts from.'),
  size: z
    .union([side, z.tuple([side, side]), z.literal('drawn')])
    .optional()
    .describe(
      'The side of its box, or its width and height, in cells; or "drawn", for the size that it has in the level.',
    ),
  attributes: z.record(z.string(), value).optional().describe('The attributes that it has, and their first values.'),
  can: oneOrMore(z.string()).optional().describe('The actions that it can do, or "all".'),
  offers: oneOrMore(z.string()).optional().describe('Actions that can be done to it.'),
  enables: oneOrMore(z.string()).optional().describe('Actions that can be done with it.'),
  conceals: expression.optional().describe('While this holds, what it holds cannot be seen.'),
  solid: z.boolean().optional().describe('Solid bodies do not walk through each other.'),
  blocks: expression.optional().describe('While this holds, the cells that it covers stop bodies and sight.'),
  openWith: z.string().optional().describe('The action that a character tries when this blocks its way.'),
  gone: expression.optional().describe('It is removed when this holds.'),
};

export const rulesFields = {
  attributes: named(attributeSchema).optional(),
  world: named(fields(attributeSchema.omit({ hidden: true }).shape))
    .optional()
    .describe('Attributes of the whole world, which everyone knows. An expression reads one as world.NAME.'),
  items: named(fields({ max: z.number().min(0).optional().describe('The most that one thing can have.') }).nullable())
    .optional()
    .describe('What is counted, and not followed one by one. Each is a number that any thing can have, from 0 up.'),
  actions: named(actionSchema).optional(),
  kinds: named(fields(kindFields).nullable()).optional(),
};

export const rulesSchema = fields(rulesFields);

export type AttributeDefinition = z.input<typeof attributeSchema>;
export type ActionDefinition = z.input<typeof actionSchema>;
export type RulesDefinition = z.input<typeof rulesSchema>;
export type Expression = z.input<typeof expression>;
