import { expect, test } from 'vitest';
import { createBrain, nodesFor } from '../../src/decide/index.ts';
import { checkScenario, createSimulator, loadScenario, textLevel } from '../../src/index.ts';
import { brain, define } from '../../src/typed.ts';

const level = textLevel(['....']);
const yard = define.scenario(
  {
    things: { rex: { kind: 'dog', at: [1, 0] } },
    kinds: { dog: { brain: brain.priority(brain.when('isNight', brain.do('bark')), 'idle') } },
  },
  { words: define.words({ conditions: { isNight: () => true }, actions: { bark: () => 'running' } }) },
);

async function doingIn(definition, options) {
  const simulator = createSimulator({ scenario: await loadScenario(definition, { level, ...options }) });
  simulator.run(2);
  return simulator.cast.entity('rex').action;
}

test('a typed definition brings its words with it, also through a spread', async () => {
  expect(await doingIn(yard)).toBe('bark');
  expect(await doingIn({ ...yard, hz: 60 })).toBe('bark');
  expect(await checkScenario(yard, { level })).toEqual([]);
});

test('a word that is given at load takes the place of one that came with the definition', async () => {
  expect(await doingIn(yard, { words: { conditions: { isNight: () => false } } })).toBe('idle');
});

test('a typed definition is plain data as JSON', () => {
  expect(Object.keys(JSON.parse(JSON.stringify(yard)))).toEqual(['things', 'kinds']);
});

test('the nodes of nodesFor make a tree that runs', () => {
  const options = { conditions: { hurt: ({ health }) => health < 3 }, actions: { flee: () => 'running' } };
  const { until, act } = nodesFor(options);
  const runner = createBrain(until('hurt', act('flee')), options);
  expect([5, 1].map((health) => runner.spawn({ health }).tick(1))).toEqual(['running', 'success']);
});
