import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createSimulator, firstDifference } from '../../src/sim/index.ts';
import { generateDungeon, generateRows } from '../support/generated-levels.ts';
import { throughJson } from '../support/json.ts';
import { bundled } from '../support/runs.ts';

/** One run goes straight through. On each tick the other saves, goes on, loads that save and runs the tick again. */
function checkEveryTick(scenario, ticks, options = {}, between = () => undefined) {
  const straight = createSimulator({ scenario, seed: 3, ...options });
  const rolled = createSimulator({ scenario, seed: 99, ...options });
  let saved = straight.cast.save();
  rolled.cast.load(saved);
  while (straight.cast.tick < ticks) {
    rolled.step();
    rolled.cast.load(throughJson(saved));
    for (const { cast, step } of [straight, rolled]) {
      step();
      between(cast);
    }
    saved = rolled.cast.save();
    if (saved.hash !== straight.cast.hash())
      expect(firstDifference(saved.state, straight.cast.save().state)).toBeUndefined();
  }
  expect(rolled.cast.hash()).toBe(straight.cast.hash());
}

test.each([...bundledScenarios().keys()])('%s, rolled back on every tick, ends with the same hash', async (name) => {
  checkEveryTick(await bundled(name), 500);
  checkEveryTick(await bundled(name, generateRows(1, 'HH~~_', '+')), 300);
});

test('so does a crowded dungeon off the origin, and a run with keys', async () => {
  checkEveryTick(await bundled('dungeon/pack', generateDungeon(2, 6)), 900);
  checkEveryTick(await bundled('dungeon/pack', generateRows(0, '')), 600);
  const inputs = [
    { tick: 5, keys: ['right', 'down'] },
    { tick: 30, keys: ['right', 'strike'] },
  ];
  checkEveryTick(await bundled('dungeon/machine', ['@..#....', '...+...O']), 200, { inputs });
});

test('so do a lie, an insult that is passed on, and a favour', async () => {
  const said = {
    3: ['mara', ['tell', 'is', 'cellar', 'burning:true']],
    5: ['mara', ['insult']],
    9: ['rosa', ['request', 'take', 'ledger']],
  };
  checkEveryTick(
    await bundled('village/intrigue'),
    150,
    { inputs: [] },
    (cast) => said[cast.tick] && cast.say('visitor', ...said[cast.tick]),
  );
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
