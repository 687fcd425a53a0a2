import { expect, test } from 'vitest';
import { createSimulator } from '../../src/sim/index.ts';
import { written } from '../support/runs.ts';

const SKY = '.'.repeat(14);

test.each([
  ['a drop', [SKY, '.....f........', '...######.....', SKY]],
  ['spikes', [SKY, '.....f........', '^^^######^^^^^', '#'.repeat(14)]],
  ['a wall and a shut door', [SKY, '..#..f...+....', '#'.repeat(14), '#'.repeat(14)]],
])('a wanderer paces its ledge, and turns at %s', async (_, rows) => {
  for (const physics of ['high: 3, wide: 4', 'gravity: 40, jumpSpeed: 17, acceleration: 8']) {
    const yaml = `include: doors.yaml
level: { spawn: { f: frog } }
kinds: { frog: { size: [0.6, 0.8], can: open, physics: { ${physics} }, brain: { wander: { turn: 0 } } } }`;
    const simulator = createSimulator({ scenario: await written(yaml, rows), seed: 1 });
    const track = [];
    simulator.run(450, () => track.push(simulator.cast.entity('frog-1')));
    for (const { y } of track) expect(y).toBeCloseTo(1.6);
    const ends = track.flatMap(({ x }) => (x < 4.2 ? 'left' : x > 7.8 ? 'right' : []));
    expect(ends.filter((end, at) => end !== ends[at - 1]).length).toBeGreaterThanOrEqual(4);
  }
});
