import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { scenarioJsonSchema } from '../../src/character/cast/compile/json-schema.ts';
import { bundledScenarios } from '../../src/cli/bundled.ts';

const isValid = new Ajv2020({ strict: false }).compile(scenarioJsonSchema());

test.each([...bundledScenarios()])('the JSON Schema accepts %s', (_, file) => {
  isValid(parse(readFileSync(file, 'utf8'), { merge: true }));
  expect(isValid.errors).toBe(null);
});

test.each([
  { knids: {} },
  { kinds: { cat: { speed: true } } },
  { kinds: { cat: { brain: { priority: [{ goTo: { too: 'x' } }] } } } },
])('it refuses %j', (data) => {
  expect(isValid(data)).toBe(false);
});
