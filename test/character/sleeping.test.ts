// The runtime's short cuts change no result.
import { expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { busyGame, busyTick, hashesOf } from '../support/busy-game.ts';
import { isAsleep } from '../support/own-words.ts';
import { bundled } from '../support/runs.ts';

const SEEDS = [1, 2, 3];

test.each(['guards/patrol', 'dungeon/machine', 'assault/leapfrog', 'platformer/chase', 'village/life'])(
  '%s plays the same with sleeping off',
  async (name) => {
    const scenario = await bundled(name);
    const [asleep, awake] = [true, false].map((sleeps) => {
      const cast = Object.assign(createCast({ scenario, standIn: true }), { sleeps });
      return hashesOf(cast, 30, () => {
        for (let tick = 0; tick < 10; tick++) simulateTick(cast);
      });
    });
    expect(asleep).toEqual(awake);
  },
);

test.each(SEEDS)('a game that its host edits plays the same with sleeping off: seed %i', async (seed) => {
  const [asleep, awake] = [await busyGame({ seed }), await busyGame({ seed })];
  awake.sleeps = false;
  expect(hashesOf(asleep, 240)).toEqual(hashesOf(awake, 240));
});

test('an idle brain sleeps unless that is off, and answers a noise or an attribute on the next tick', async () => {
  for (const sleeps of [true, false]) {
    const cast = Object.assign(await busyGame(), { sleeps });
    for (const [tick, action] of [
      [20, 'listen'],
      [60, 'wander'],
    ]) {
      while (cast.tick < tick - 1) busyTick(cast);
      if (tick === 20) expect(isAsleep(cast, 'sentry-1')).toBe(sleeps);
      expect(cast.entity('sentry-1').action).not.toBe(action);
      busyTick(cast);
      expect(cast.entity('sentry-1').action).toBe(action);
    }
  }
});

test.each(SEEDS)('simulateTick plays the same as step and slide: seed %i', async (seed) => {
  const byHand = (cast) => {
    const intents = cast.step();
    for (const { type, id, dx, dy } of intents) if (type === 'move') cast.slide(id, dx, dy);
    for (const intent of intents) if (intent.type === 'use') cast.perform(intent);
    cast.endTick();
  };
  const [bulk, hosted] = [await busyGame({ seed }), await busyGame({ seed })];
  expect(hashesOf(bulk, 240)).toEqual(hashesOf(hosted, 240, (cast) => busyTick(cast, byHand)));
});

test('positions has each thing where its entity is, as things come and go', async () => {
  const cast = await busyGame();
  while (cast.tick < 210) {
    busyTick(cast);
    const { ids, x, y } = cast.positions;
    expect([x.length, y.length]).toEqual([ids.length, ids.length]);
    expect(ids.map((id, row) => [id, x[row], y[row]])).toEqual(cast.entities().map((one) => [one.id, one.x, one.y]));
  }
});

test('a game condition that no brain uses is never asked, and changes nothing', async () => {
  let asked = 0;
  const [plain, worded] = [
    await busyGame(),
    await busyGame({ words: { conditions: { isRaining: () => ++asked > 0 } } }),
  ];
  expect(hashesOf(worded, 240)).toEqual(hashesOf(plain, 240));
  expect(asked).toBe(0);
});
