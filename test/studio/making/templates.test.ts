import { expect, test } from 'vitest';
import { createSimulator, loadScenario } from '../../../src/index.ts';
import { reviewScenario } from '../../../src/sim/load/load-scenario.ts';
import { filesOf, stemOf, TEMPLATES } from '../../../studio/src/templates/templates.ts';
import { readerOf } from './support.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const optionsOf = (template) => ({ read: readerOf(filesOf(template, 'ai/my own.yaml', 'ai/my own-2.txt')) });

/** For each seed, the cast at the end, and all that anyone did on the way. */
async function playOut(template, seconds, { seeds = SEEDS, inputs } = {}) {
  const scenario = await loadScenario('ai/my own.yaml', optionsOf(template));
  return seeds.map((seed) => {
    const { cast, step } = createSimulator({ scenario, seed, inputs });
    const done = new Set();
    while (cast.tick < seconds * scenario.hz && !['won', 'lost'].includes(cast.outcome)) {
      step();
      for (const { id, action } of cast.entities()) done.add(`${id} ${action}`);
    }
    return { cast, done };
  });
}

const outcomesOf = (runs) => [...new Set(runs.map(({ cast }) => cast.outcome))].sort();

test.each(Object.keys(TEMPLATES))('the %s template checks clean under a name of its own', async (template) => {
  expect(await reviewScenario('ai/my own.yaml', optionsOf(template))).toEqual({ problems: [], warnings: [] });
});

test('the guard catches a thief who times it badly, and misses one who times it well', async () => {
  const runs = await playOut('guard', 60);
  expect(outcomesOf(runs)).toEqual(['lost', 'won']);
  expect(runs.some(({ cast, done }) => cast.outcome === 'lost' && done.has('sentry chase'))).toBe(true);
});

test('the brawlers beat a hero who stands still, and lose to one who fights', async () => {
  const seeds = [1, 2, 3];
  expect(outcomesOf(await playOut('brawler', 60, { seeds, inputs: [] }))).toEqual(['lost']);
  expect(outcomesOf(await playOut('brawler', 90, { seeds }))).toContain('won');
});

test('the platformer’s enemy can catch the player, and can be got past', async () => {
  expect(outcomesOf(await playOut('platformer', 30))).toEqual(['lost', 'won']);
});

test('every villager eats and sleeps in time', async () => {
  for (const { cast, done } of await playOut('villager', 300, { seeds: [1, 2] })) {
    expect(cast.outcome).not.toBe('lost');
    for (const id of ['villager-1', 'villager-2', 'villager-3'])
      expect([...done]).toEqual(expect.arrayContaining([`${id} eat`, `${id} sleep`]));
  }
});

test('the workers store every log, and sleep on the way', async () => {
  for (const { cast, done } of await playOut('worker', 300, { seeds: [1, 2, 3] }))
    expect([cast.outcome, done.has('worker-1 sleep')]).toEqual(['won', true]);
});

test('a name may have spaces, any letters and folders, but cannot leave the folder', () => {
  expect([' my guard.yaml ', 'ai/страж'].map(stemOf)).toEqual(['my guard', 'ai/страж']);
  for (const name of ['../x', '/x', 'a: b', 'a#b', 'x/']) expect(() => stemOf(name), name).toThrow('Use letters');
});
