import { expect, test } from 'vitest';
import { createCast, createSimulator, loadScenario } from '../../src/index.ts';
import { written } from '../support/runs.ts';

test.each([
  ['text', () => 'kinds: {}'],
  ['a response', () => new Response('kinds: {}')],
  ['nothing', () => undefined],
])('a read function that gives %s is told to give bytes', async (_, read) => {
  await expect(loadScenario('a.yaml', { read })).rejects.toThrow('"read" must return the file\'s bytes');
});

test('a cast that is not given a loaded scenario says so', async () => {
  const loading = written('kinds: {}', ['..']);
  const advice = '{ scenario: await loadScenario(';
  for (const create of [createCast, createSimulator])
    for (const scenario of [loading, 'a.yaml']) expect(() => create({ scenario })).toThrow(advice);
  const scenario = await loading;
  expect(() => createCast(scenario)).toThrow(advice);
});
