import * as z from 'zod/mini';
import { fields, numberFrom, optional, positive, wholeFrom } from './fields.ts';
import { DURATION } from './time.ts';

/** A name that an expression can use. */
const name = z.string().check(
  z.regex(/^\p{L}[\p{L}\p{M}\p{N}_]*$/u, 'cannot be a name: start with a letter, and use only letters, digits and _.'),
  z.refine((text) => !(text in Object.prototype), 'is reserved. Choose another name.'),
);

export function named<Entry extends z.ZodMiniType>(entry: Entry): z.ZodMiniRecord<z.ZodMiniString<string>, Entry> {
  return z.record(name, entry);
}

export function oneOrMore<Item extends z.ZodMiniType>(item: Item): z.ZodMiniUnion<[Item, z.ZodMiniArray<Item>]> {
  return z.union([item, z.array(item)]);
}

export const duration = z.union([
  numberFrom(0),
  z.string().check(z.regex(DURATION, 'a time such as 2s, 500ms or 1min')),
]);

/** A time in other words, or a unit inside an expression. */
const MISWRITTEN_TIME = /(^|[^\p{L}\p{N}_.])[\d.]+\s*(?!(and|or)\b)\p{L}/u;

const timeOrExpression = z.union([
  numberFrom(0),
  z
    .string()
    .check(
      z.refine(
        (text) => DURATION.test(text) || !MISWRITTEN_TIME.test(text),
        'a time such as 2s, 500ms or 1min, or an expression in seconds such as 2 / haste',
      ),
    ),
]);

/** A field that takes an expression too. Its type stays what typed programs read it as. */
export function orExpression<Schema extends z.ZodMiniType>(...options: Schema[]): Schema {
  return z.union([...options, z.string()]) as z.ZodMiniType as Schema;
}

export const expression = z.union([z.string(), z.number(), z.boolean()]);

const point = fields({ x: z.number(), y: z.number() });

/** A column and a row, or a point of a 3D level. */
export const writtenCell = z.tuple([z.number(), z.number(), optional(z.number())]);

/** An attribute's value. A place is a point, a cell as `[3, 4]`, or three numbers in 3D. */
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
  type: optional(z.enum(['number', 'boolean', 'text', 'choice', 'thing', 'route', 'place'])),
  values: optional(z.array(z.string()).check(z.minLength(1)), 'The choices. The first is the default.'),
  min: optional(z.number()),
  max: optional(z.number()),
  default: optional(value),
  hidden: optional(
    z.literal([true, false, 'inspect']),
    'Others cannot see it; or, with "inspect", only from close by.',
  ),
  drift: optional(
    z.union([z.number(), fields({ by: expression, while: optional(expression) })]),
    'How much it changes by itself in a second.',
  ),
});

const feeling = optional(numberFrom(-100, 100));
export const feelings = fields({ liking: feeling, trust: feeling, fear: feeling });

const need = optional(z.string(), 'How a plan says it, such as "it must be unlocked".');
const requirement = z.union([...expression.def.options, fields({ that: expression, need })]);

const amounts = z.record(z.string(), z.union([numberFrom(0), z.string()]));

export const actionSchema = fields({
  target: optional(oneOrMore(z.string()), 'The kinds that it is done to.'),
  tool: optional(oneOrMore(z.string()), 'The kinds that it is done with.'),
  reach: optional(
    orExpression<z.ZodMiniNumber<number> | z.ZodMiniLiteral<'touch'>>(numberFrom(0), z.literal('touch')),
    'How near the target must be: touch, or cells between centres as a number or an expression.',
  ),
  requires: optional(
    z.union([...requirement.def.options, z.array(requirement)]),
    'Unless these hold, the action is not offered.',
  ),
  verify: optional(
    z.array(fields({ that: expression, else: z.string(), need })),
    'Unless these hold, the attempt fails with a message.',
  ),
  effects: optional(z.record(z.string(), z.union([expression, z.null()])), 'New values, applied all or none.'),
  takes: optional(amounts, 'The items that it uses up, such as logs: 2 or target.logs: 2. They must be there.'),
  gives: optional(amounts, 'The items that it adds. There must be room for them.'),
  removes: optional(oneOrMore(z.enum(['self', 'target', 'tool']))),
  makes: optional(
    z.union([
      z.string(),
      fields({ kind: z.string(), held: optional(z.boolean()), count: optional(wholeFrom(1, 1000)) }),
    ]),
    'A new thing, or a count of them, where the actor stands or in its hands.',
  ),
  throws: optional(z.boolean(), 'The tool is let go, and lands at the target.'),
  duration: optional(timeOrExpression, 'How long the actor is at it before it takes effect.'),
  cost: optional(expression, 'For plans, in seconds. By default its duration, or 1.'),
  felt: optional(feelings, 'What a target comes to feel for the actor.'),
  cooldown: optional(timeOrExpression, 'How long it is before it can be done again.'),
  noise: optional(numberFrom(0, 1000), 'How many cells its sound carries.'),
});

const side = positive(64);

export const kindFields = {
  is: optional(z.string(), 'The kind that it is a sort of, and whose fields it starts from.'),
  size: optional(
    z.union([side, z.tuple([side, side]), z.literal('drawn')]),
    'The side of its box, or its width and height, in cells; or "drawn", for the size that it has in the level.',
  ),
  attributes: optional(z.record(z.string(), value), 'The attributes that it has, and their first values.'),
  can: optional(oneOrMore(z.string()), 'The actions that it can do, or "all".'),
  offers: optional(oneOrMore(z.string()), 'Actions that can be done to it.'),
  enables: optional(oneOrMore(z.string()), 'Actions that can be done with it.'),
  conceals: optional(expression, 'While this holds, what it holds cannot be seen.'),
  solid: optional(z.boolean(), 'Solid bodies do not walk through each other.'),
  blocks: optional(expression, 'While this holds, the cells that it covers stop bodies and sight.'),
  openWith: optional(z.string(), 'The action that a character tries when this blocks its way.'),
  gone: optional(expression, 'It is removed when this holds.'),
};

export const rulesFields = {
  attributes: optional(named(attributeSchema)),
  world: optional(
    named(fields(z.omit(attributeSchema, { hidden: true }).shape)),
    'Attributes of the whole world, which everyone knows. An expression reads one as world.NAME.',
  ),
  items: optional(
    named(z.nullable(fields({ max: optional(numberFrom(0), 'The most that one thing can have.') }))),
    'What is counted, and not followed one by one. Each is a number that any thing can have, from 0 up.',
  ),
  actions: optional(named(actionSchema)),
  kinds: optional(named(z.nullable(fields(kindFields)))),
};

export const rulesSchema = fields(rulesFields);

export type AttributeDefinition = z.input<typeof attributeSchema>;
export type ActionDefinition = z.input<typeof actionSchema>;
export type RulesDefinition = z.input<typeof rulesSchema>;
export type Expression = z.input<typeof expression>;
