// A branch that cannot succeed, and is tried again and again, must not keep restarting the one below it.
import { describe, expect, test } from 'vitest';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';

const castWith = async (branch, more = {}) => {
  const definition = {
    level: { spawn: { s: 'settler', g: 'gold' } },
    attributes: { holes: { default: 0 }, hunger: { min: 0, max: 100, drift: 3 }, rest: { min: 0, max: 100, drift: 1 } },
    actions: {
      dig: { duration: '3s', effects: { holes: 'holes + 1' } },
      take: { target: 'gold', reach: 1 },
      eat: { target: 'bush', reach: 1, effects: { hunger: 0 } },
      nap: { duration: '5s', effects: { rest: 0 } },
    },
    tasks: { loot: { when: 'holes < 0', do: ['dig'] } },
    kinds: {
      gold: {},
      bush: {},
      settler: {
        can: 'all',
        knows: ['gold', 'bush'],
        attributes: { holes: 0, hunger: 95, rest: 90 },
        motives: { fed: 'hunger < 90' },
        brain: { priority: [branch, 'dig'] },
        ...more,
      },
    },
  };
  return createCast({ scenario: await loadScenario(definition, { level: textLevel(['s...#g']) }) });
};

function play(cast, seconds) {
  for (let tick = 0; tick < 30 * seconds; tick++) simulateTick(cast);
  return cast.entity('settler-1').attributes;
}

const FORAGE = { when: 'holes >= 0', do: { steps: [{ choose: 'bush' }, { goTo: 'target' }, { eat: 'target' }] } };
const EATERS = [{ achieve: 'hunger < 50' }, 'satisfy'];

describe.each([1, 4])('for one who thinks every %i ticks', (thinkEvery) => {
  test.each([
    { goTo: 'gold' },
    { when: 'holes >= 0', do: { goTo: 'gold' } },
    { steps: [{ goTo: 'gold' }, { take: 'gold' }] },
    'explore',
    { flank: 'gold' },
    { use: 'take' },
    { task: 'loot' },
    FORAGE,
    ...[{ face: 'bush' }, { takeTurn: 'bush' }, 'chooseTarget'].map((word) => ({ when: 'holes >= 0', do: word })),
    ...EATERS,
  ])('digging goes on below %j', async (branch) => {
    expect(play(await castWith(branch, { thinkEvery }), 20).holes).toBeGreaterThanOrEqual(5);
  });

  test.each([...EATERS, FORAGE])('%j takes over as soon as there is food', async (branch) => {
    const cast = await castWith(branch, { thinkEvery });
    play(cast, 7);
    cast.add('bush', { x: 3.5, y: 0.5 });
    expect(play(cast, 4).hunger).toBeLessThan(15);
  });
});

test('a walk takes over as soon as there is a way', async () => {
  const cast = await castWith({ goTo: 'gold' });
  play(cast, 4);
  cast.graph.setSolid(4, 0, false);
  expect(play(cast, 3).holes).toBe(1);
  expect(cast.entity('settler-1').x).toBeGreaterThan(5);
});

test.each([{ goTo: 'gold' }, ...EATERS])('a walk goes on at full speed below %j', async (branch) => {
  const cast = await castWith(null, { speed: 1, brain: { priority: [branch, { goTo: 'cell(3, 0)' }] } });
  play(cast, 3.5);
  expect(cast.entity('settler-1').x).toBeCloseTo(3.5, 1);
});

test('a need that cannot be met does not keep another from being met', async () => {
  const cast = await castWith('satisfy', { motives: { fed: 'hunger < 90', rested: 'rest < 90' } });
  expect(play(cast, 12).rest).toBeLessThan(15);
});

test.each([{ goTo: 'gold' }, ...EATERS])(
  'a save below %j resumes exactly, and why gives the trouble',
  async (branch) => {
    const [cast, other] = [await castWith(branch), await castWith(branch)];
    play(cast, 5);
    other.load(JSON.parse(JSON.stringify(cast.save())));
    for (const one of [cast, other]) play(one, 5);
    expect(other.hash()).toBe(cast.hash());
    cast.watch();
    play(cast, 1);
    expect(cast.why('settler-1')).toMatch(/^dig.*(no way|know of none|no plan for fed)/);
  },
);
