import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createSimulator } from '../../src/sim/index.ts';
import { generateDungeon, generateRows } from '../support/generated-levels.ts';
import { bundled } from '../support/runs.ts';

const throughJson = (data) => JSON.parse(JSON.stringify(data));

/** One run goes straight through. The other is saved at every tick, and goes on in a new simulator. */
function checkEveryTick(scenario, ticks, options = {}) {
  const straight = createSimulator({ scenario, seed: 3, ...options });
  let saved = straight.cast.save();
  const resumed = createSimulator({ scenario, seed: 99, ...options });
  while (straight.cast.tick < ticks) {
    resumed.cast.load(throughJson(saved));
    straight.step();
    resumed.step();
    saved = resumed.cast.save();
    if (saved.hash !== straight.cast.hash()) expect(saved.state).toEqual(straight.cast.save().state);
  }
  expect(resumed.cast.hash()).toBe(straight.cast.hash());
}

test.each([...bundledScenarios().keys()])(
  '%s, saved and loaded at every tick, ends with the same hash',
  async (name) => {
    checkEveryTick(await bundled(name), 700);
    checkEveryTick(await bundled(name, generateRows(1, 'HH~~_', '+')), 600);
  },
);

test('so does a crowded dungeon off the origin, and a run with keys', async () => {
  checkEveryTick(await bundled('dungeon/pack', generateDungeon(2, 6)), 900);
  checkEveryTick(await bundled('dungeon/pack', generateRows(0, '')), 600);
  const inputs = [
    { tick: 5, keys: ['right', 'down'] },
    { tick: 30, keys: ['right', 'strike'] },
  ];
  checkEveryTick(await bundled('dungeon/machine', ['@..#....', '...+...O']), 200, { inputs });
});

test('the hash follows the seed and the tick, even when nothing moves', async () => {
  const scenario = await bundled('dungeon/tree', ['@#O']);
  const hashes = [
    [1, 5],
    [1, 5],
    [1, 6],
    [2, 5],
  ].map(([seed, ticks]) => {
    const simulator = createSimulator({ scenario, seed, inputs: [] });
    simulator.run(ticks);
    return simulator.cast.hash();
  });
  expect(hashes[0]).toBe(hashes[1]);
  expect(new Set(hashes).size).toBe(3);
});

test.each([
  ['not a Gumption save', () => ({ tick: 3 })],
  ['not a Gumption save', () => null],
  ['Upgrade Gumption', (save) => ({ ...save, gumptionSave: 99 })],
  ['damaged', (save) => ({ ...save, state: { ...save.state, tick: 77 } })],
  ['of the scenario "dungeon/pack"', (save) => ({ ...save, scenario: 'dungeon/pack' })],
  [
    'made on other ground',
    async () => createSimulator({ scenario: await bundled('dungeon/tree', ['@.O']) }).cast.save(),
  ],
])('a save that is refused as "%s" leaves the game as it was', async (cause, spoil) => {
  const { cast, run } = createSimulator({ scenario: await bundled('dungeon/tree') });
  const spoilt = await spoil(cast.save());
  run(20);
  const before = cast.hash();
  expect(() => cast.load(spoilt)).toThrow(cause);
  expect(cast.hash()).toBe(before);
});
