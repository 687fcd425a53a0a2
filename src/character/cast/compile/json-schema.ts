import * as z from 'zod/mini';
import { LISTS, MODIFIERS, WRAPPERS } from '../../../decide/file/node.ts';
import { brainSchema, machineSchema, utilitySchema } from '../../../decide/file/schema.ts';
import { expression } from '../../../rules/schema.ts';
import { builtInWords } from '../../plugins/built-in.ts';
import { claim } from '../../plugins/work/claim.ts';
import { schemaWith } from './plugin-schemas.ts';
import { type Scenario, summaryOf, type WordSummary } from './scenario.ts';

const node = { $ref: '#/$defs/brain' };

function toJson(schema: z.ZodMiniType): Record<string, unknown> {
  return z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if ((zodSchema as unknown) === brainSchema) Object.assign(jsonSchema, node);
    },
  });
}

function part(schema: z.ZodMiniType): Record<string, unknown> {
  return { ...toJson(schema), $schema: undefined };
}

function each(keys: readonly string[], schema: object): Record<string, object> {
  return Object.fromEntries(keys.map((key) => [key, schema]));
}

function builtInSummaries(): WordSummary[] {
  return Object.entries(builtInWords()).map(([name, word]) => summaryOf(name, word));
}

/** A word's arguments: by name, the first alone, or none. */
function wordSchema({ summary, parameters }: WordSummary): object {
  const properties = parameters.map(({ name, type, values }) => [name, { description: type, examples: values }]);
  const byName = { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
  return { description: summary, anyOf: [part(expression), { type: 'null' }, byName] };
}

/**
 * The JSON Schema of a scenario file, for completion in editors. With a scenario, it also knows that one's actions and
 * its game's own words and plugins. Loading checks much more than it can.
 */
export function scenarioJsonSchema(scenario?: Scenario): Record<string, unknown> {
  const { conditions = {}, values = {} } = scenario?.ownWords ?? {};
  const examples = Object.keys({ ...conditions, ...values });
  const value = { ...part(expression), ...(examples.length > 0 && { examples }) };
  const summaries = scenario?.words ?? builtInSummaries();
  const words = summaries.map((word) => [word.name, wordSchema(word)]);
  const properties = {
    ...each([...Object.keys(LISTS), 'random'], { type: 'array', items: node }),
    ...each([...Object.keys(WRAPPERS), 'act', 'do', 'then', 'else', 'onEnter', 'onExit'], node),
    ...each([...MODIFIERS, 'con', 'if', 'weight'], value),
    ...each(['as', 'label', 'ask', 'subtree'], { type: 'string' }),
    ...each(['with', 'set'], { type: 'object' }),
    machine: part(machineSchema),
    utility: part(utilitySchema),
    claim: wordSchema(summaryOf('claim', claim)),
    hours: { anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }] },
    ...Object.fromEntries(words),
    ...(summaries.some(({ name, summary }) => name === 'schedule' && summary === builtInWords().schedule.summary) && {
      schedule: { type: 'array', items: node },
    }),
  };
  const brain = {
    anyOf: [
      { type: 'string', examples: summaries.map(({ name }) => name) },
      { type: 'object', properties },
    ],
  };
  return { ...toJson(schemaWith(scenario?.gamePlugins ?? [])), title: 'Gumption scenario', $defs: { brain } };
}
