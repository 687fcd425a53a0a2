import { createCast, loadScenario, textLevel } from 'gumption';
import { createRandom, randomFloat, randomInt } from 'gumption/core';
import { simulateTick } from 'gumption/sim';
import { expect, test, vi } from 'vitest';

const SIDE = 60;

async function crowd() {
  const kinds = { ball: {}, walker: { speed: 3, solid: true, brain: 'wander' } };
  const scenario = await loadScenario({ kinds }, { level: textLevel(Array(SIDE).fill('.'.repeat(SIDE))) });
  const cast = createCast({ scenario });
  for (let at = 0; at < 100; at++) cast.add('walker', { x: 5.5 + 5 * (at % 10), y: 5.5 + 5 * Math.floor(at / 10) });
  return { cast, ball: cast.add('ball', { x: 1.5, y: 1.5 }), table: cast.runtime.world.table };
}

test('a thing that jumps across the level has the index built once, and not for each who looks round', async () => {
  const { cast, ball, table } = await crowd();
  simulateTick(cast);
  const build = vi.spyOn(table.index(), 'build');
  for (let tick = 0; tick < 20; tick++) {
    cast.observe(ball, { x: tick % 2 ? 1.5 : 50.5 });
    simulateTick(cast);
  }
  expect(build.mock.calls.length).toBeGreaterThan(0);
  expect(build.mock.calls.length).toBeLessThanOrEqual(20);
});

test('the index finds a thing wherever it has gone, also when it goes back within a tick', async () => {
  const { cast, ball, table } = await crowd();
  const random = createRandom(1, 'jumps');
  const row = table.count - 1;
  for (let move = 0; move < 300; move++) {
    const x = [1.5, 1 + randomFloat(random) * (SIDE - 2), Math.max(1, table.x[row] - 0.5)][randomInt(random, 3)];
    cast.observe(ball, { x });
    if (randomInt(random, 3) === 0) simulateTick(cast);
    const index = table.index();
    expect(index.found.subarray(0, index.near(x, 1.5, 0.01))).toContain(row);
  }
});
