import * as z from 'zod';
import { LISTS, MODIFIERS, WRAPPERS } from '../../decide/file/node.ts';
import { brainSchema, machineSchema, utilitySchema } from '../../decide/file/schema.ts';
import { expression } from '../../rules/schema.ts';
import { builtInWords } from '../plugins/built-in.ts';
import { scenarioSchema } from './schema.ts';

const node = { $ref: '#/$defs/brain' };

function toJson(schema: z.ZodType): Record<string, unknown> {
  return z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if ((zodSchema as unknown) === brainSchema) Object.assign(jsonSchema, node);
    },
  });
}

function part(schema: z.ZodType): Record<string, unknown> {
  return { ...toJson(schema), $schema: undefined };
}

function each(keys: readonly string[], schema: object): Record<string, object> {
  return Object.fromEntries(keys.map((key) => [key, schema]));
}

/** The JSON Schema of a scenario file, for completion in editors. Loading checks much more than it can. */
export function scenarioJsonSchema(): Record<string, unknown> {
  const value = part(expression);
  const words = Object.entries(builtInWords()).map(([name, { summary, parameters }]) => {
    const byName = { type: 'object', properties: each(Object.keys(parameters), {}), additionalProperties: false };
    return [name, { description: summary, anyOf: [value, { type: 'null' }, byName] }];
  });
  const properties = {
    ...each([...Object.keys(LISTS), 'random'], { type: 'array', items: node }),
    ...each([...Object.keys(WRAPPERS), 'act', 'do', 'then', 'else', 'onEnter', 'onExit'], node),
    ...each([...MODIFIERS, 'con', 'if', 'weight'], value),
    ...each(['as', 'label', 'ask', 'subtree'], { type: 'string' }),
    ...each(['with', 'set'], { type: 'object' }),
    machine: part(machineSchema),
    utility: part(utilitySchema),
    ...Object.fromEntries(words),
  };
  const brain = {
    anyOf: [
      { type: 'string', examples: Object.keys(builtInWords()) },
      { type: 'object', properties },
    ],
  };
  return { ...toJson(scenarioSchema), title: 'Gumption scenario', $defs: { brain } };
}
