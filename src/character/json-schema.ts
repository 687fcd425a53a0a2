import * as z from 'zod';
import { expression } from '../rules/schema.ts';
import { brainSchema, scenarioSchema } from './schema.ts';
import { builtInWords } from './words/built-in.ts';

const node = { $ref: '#/$defs/brain' };

/** The JSON Schema of a scenario file, for completion in editors. Loading checks much more than it can. */
export function scenarioJsonSchema(): Record<string, unknown> {
  const { anyOf, type } = z.toJSONSchema(expression);
  const value = anyOf ? { anyOf } : { type };
  const map = (properties: object, required: string[] = []): object => ({
    type: 'object',
    properties,
    required,
    additionalProperties: false,
  });
  const list = { type: 'array', items: node };
  const words = Object.entries(builtInWords()).map(([name, { summary, parameters }]) => {
    const byName = map(Object.fromEntries(Object.keys(parameters).map((key) => [key, value])));
    return [name, { description: summary, anyOf: [value, { type: 'null' }, byName] }];
  });
  const transition = map({ from: { type: 'string' }, to: { type: 'string' }, when: value }, ['from', 'to', 'when']);
  const states = { type: 'object', additionalProperties: { anyOf: [node, { type: 'null' }] } };
  const properties = {
    ...{ priority: list, sel: list, seq: list, steps: list },
    ...{ con: value, when: value, until: value, for: value, timeout: value, if: value },
    ...{ act: node, do: node, then: node, else: node, as: { type: 'string' } },
    machine: map({ initial: { type: 'string' }, states, transitions: { type: 'array', items: transition } }, [
      'states',
    ]),
    ...Object.fromEntries(words),
  };
  const schema = z.toJSONSchema(scenarioSchema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if ((zodSchema as unknown) === brainSchema) Object.assign(jsonSchema, node);
    },
  });
  const brain = {
    anyOf: [
      { type: 'string', examples: Object.keys(builtInWords()) },
      { type: 'object', properties },
    ],
  };
  return { ...schema, title: 'Gumption scenario', $defs: { brain } };
}
