// Writes src/character/plugins/outlines.ts from the plugins. After a change to one, run this with --update.
import { expect, test } from 'vitest';
import { alertness } from '../../src/character/plugins/alertness/plugin.ts';
import { alertnessSchema } from '../../src/character/plugins/alertness/schema.ts';
import { combat } from '../../src/character/plugins/combat/plugin.ts';
import { combatSchema } from '../../src/character/plugins/combat/schema.ts';
import { planning } from '../../src/character/plugins/planning/plugin.ts';
import { planningSchema } from '../../src/character/plugins/planning/schema.ts';
import { platformer } from '../../src/character/plugins/platformer/plugin.ts';
import { platformerSchema } from '../../src/character/plugins/platformer/schema.ts';
import { society } from '../../src/character/plugins/society/plugin.ts';
import { societySchema } from '../../src/character/plugins/society/schema.ts';
import { tactics } from '../../src/character/plugins/tactics/plugin.ts';
import { tacticsSchema } from '../../src/character/plugins/tactics/schema.ts';
import { turns } from '../../src/character/plugins/turns/plugin.ts';
import { turnsSchema } from '../../src/character/plugins/turns/schema.ts';
import { jobs } from '../../src/character/plugins/work/jobs.ts';
import { schedules } from '../../src/character/plugins/work/schedule.ts';
import { boardSchema, schedulesSchema, seatingSchema } from '../../src/character/plugins/work/schema.ts';
import { reservations } from '../../src/character/plugins/work/seating.ts';
import { createRules } from '../../src/rules/index.ts';

const DEFERRED = {
  alertness: [alertness, alertnessSchema],
  platformer: [platformer, platformerSchema],
  turns: [turns, turnsSchema],
  tactics: [tactics, tacticsSchema],
  combat: [combat, combatSchema],
  reservations: [reservations, seatingSchema],
  schedules: [schedules, schedulesSchema],
  jobs: [jobs, boardSchema],
  planning: [planning, planningSchema],
  society: [society, societySchema],
};

const each = (record, change) =>
  Object.fromEntries(Object.entries(record ?? {}).map(([key, one]) => [key, change(one)]));
const filled = (record) => Object.fromEntries(Object.entries(record).filter(([, one]) => Object.keys(one).length > 0));

const signature = ({ summary, parameters }) => ({
  summary,
  parameters: each(parameters, ({ required, type, values }) => ({ required, type, values })),
});

function outlineOf([plugin, schema]) {
  const conditions = each(plugin.conditions?.(createRules({})), ({ takes, optional, gives }) => ({
    takes: takes.map((type) => (typeof type === 'string' ? type : 'kind')),
    optional,
    gives,
  }));
  return {
    name: plugin.name,
    fields: filled(each(schema, Object.keys)),
    words: each(plugin.words, signature),
    ...filled({ wrappers: each(plugin.wrappers, signature), conditions, attributes: plugin.attributes?.({}) ?? {} }),
  };
}

/** One line for each word. */
function print(value, depth = 0) {
  if (depth === 3 || typeof value !== 'object' || Object.keys(value).length === 0) return JSON.stringify(value);
  const indent = '  '.repeat(depth);
  const lines = Object.entries(value).map(([key, one]) => `${indent}  ${key}: ${print(one, depth + 1)},\n`);
  return `{\n${lines.join('')}${indent}}`;
}

test('the outlines are those of the plugins', async () => {
  await expect(`// Generated from the plugins by test/character/outlines.test.ts. Do not edit.
import type { Outline } from './outline.ts';

// prettier-ignore
export const OUTLINES = ${print(each(DEFERRED, outlineOf))} satisfies Record<string, Outline>;
`).toMatchFileSnapshot('../../src/character/plugins/outlines.ts');
});
