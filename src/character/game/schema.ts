import * as z from 'zod/mini';
import { brainSchema } from '../../decide/file/schema.ts';
import { described, fields, optional } from '../../rules/fields.ts';
import { expression, named, oneOrMore } from '../../rules/schema.ts';

const VALUE_TYPES = ['number', 'boolean', 'text', 'place', 'thing'] as const;

const parameterType = z.enum([...VALUE_TYPES, 'time', 'kind', 'any']);

const parameter = fields({
  type: optional(parameterType),
  values: optional(z.readonly(z.array(z.string()).check(z.minLength(1))), 'For text: the choices.'),
  default: optional(expression),
  optional: optional(z.boolean(), 'It may be left out.'),
});

const names = oneOrMore(z.string());

const shared = {
  summary: optional(z.string()),
  params: optional(named(z.union([parameterType, parameter])), 'Its parameters, in order, each with its type.'),
  dependsOn: optional(names, 'The kinds and attributes that it reads.'),
  runs: optional(names, 'The words of plugins that it runs.'),
};

const WITH_NO_CODE = "while the game's code is not there.";

export const DECLARATIONS = {
  conditions: fields({ ...shared, standIn: optional(expression, `Its answer ${WITH_NO_CODE}`) }),
  values: fields({
    type: z.enum(VALUE_TYPES),
    ...shared,
    standIn: optional(z.union([...expression.def.options, z.null()]), `Its value ${WITH_NO_CODE}`),
  }),
  actions: fields({
    ...shared,
    standIn: optional(brainSchema, `success, failure, running, or what to do ${WITH_NO_CODE}`),
  }),
};

export type Section = keyof typeof DECLARATIONS;

export const wordsSchema = described(
  fields({
    conditions: optional(named(z.nullable(DECLARATIONS.conditions))),
    values: optional(named(DECLARATIONS.values)),
    actions: optional(named(z.nullable(DECLARATIONS.actions))),
  }),
  "The game's own words. Those whose code is not given answer by their stand-ins.",
);

export type WordsDefinition = z.input<typeof wordsSchema>;
