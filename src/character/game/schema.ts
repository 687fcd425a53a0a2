import * as z from 'zod';
import { brainSchema } from '../../decide/file/schema.ts';
import { expression, named, oneOrMore } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';

const VALUE_TYPES = ['number', 'boolean', 'text', 'place', 'thing'] as const;

const parameterType = z.enum([...VALUE_TYPES, 'time', 'kind', 'any']);

const parameter = fields({
  type: parameterType.optional(),
  values: z.array(z.string()).min(1).readonly().optional().describe('For text: the choices.'),
  default: expression.optional(),
  optional: z.boolean().optional().describe('It may be left out.'),
});

const names = oneOrMore(z.string());

const shared = {
  summary: z.string().optional(),
  params: named(z.union([parameterType, parameter]))
    .optional()
    .describe('Its parameters, in order, each with its type.'),
  dependsOn: names.optional().describe('The kinds and attributes that it reads.'),
  runs: names.optional().describe('The words of plugins that it runs.'),
};

const WITH_NO_CODE = "while the game's code is not there.";

export const DECLARATIONS = {
  conditions: fields({ ...shared, standIn: expression.optional().describe(`Its answer ${WITH_NO_CODE}`) }),
  values: fields({
    type: z.enum(VALUE_TYPES),
    ...shared,
    standIn: z
      .union([...expression.options, z.null()])
      .optional()
      .describe(`Its value ${WITH_NO_CODE}`),
  }),
  actions: fields({
    ...shared,
    standIn: brainSchema.optional().describe(`success, failure, running, or what to do ${WITH_NO_CODE}`),
  }),
};

export type Section = keyof typeof DECLARATIONS;

export const wordsSchema = fields({
  conditions: named(DECLARATIONS.conditions.nullable()).optional(),
  values: named(DECLARATIONS.values).optional(),
  actions: named(DECLARATIONS.actions.nullable()).optional(),
}).describe("The game's own words. Those whose code is not given answer by their stand-ins.");

export type WordsDefinition = z.input<typeof wordsSchema>;
