import { expect, test } from 'vitest';
import { createCast, createHost, createSimulator, record } from '../../src/index.ts';
import { openRecording } from '../../src/sim/index.ts';
import { bundled, written } from '../support/runs.ts';

test('however the frames fall, a host takes the same ticks as the simulator', async () => {
  const scenario = await bundled('guards/patrol');
  const host = createHost(createCast({ scenario, standIn: true }));
  for (let round = 0; round < 40; round++) for (const seconds of [0.003, 0.2, 0, 0.047, -1, NaN]) host.advance(seconds);
  const { cast, run } = createSimulator({ scenario });
  run(300);
  expect(host.cast.hash()).toBe(cast.hash());
  host.advance(3600);
  expect(host.cast.tick).toBe(307);
});

test("a recording replays the game's own words, walls and comings and goings, with none of the game", async () => {
  let hour = 0;
  const words = {
    conditions: { isNight: () => hour % 7 > 3 },
    actions: { howl: (dog) => (dog.random() < 0.5 ? 'running' : 'success') },
  };
  const scenario = await written(
    'level: { spawn: { d: dog } }\nkinds: { dog: { brain: { priority: [{ when: isNight, do: howl }, roam] } } }',
    ['d.......', '........'],
    { words },
  );
  const cast = createCast({ scenario });
  const [host, take] = [createHost(cast), record(cast)];
  for (; hour < 200; hour++) {
    if (hour === 50) cast.graph.setSolid(4, 0, true);
    if (hour === 70) host.add('dog', Object.create({ x: 6.5, y: 1.5 }));
    if (hour === 150) host.remove('dog-1');
    host.advance(1 / 30);
  }
  const recording = JSON.parse(JSON.stringify(take()));
  const playback = await openRecording(recording);
  while (playback.step());
  expect([playback.cast.hash(), playback.partedAt]).toEqual([cast.hash(), null]);

  recording.ticks[100].calls.push(['observe', 'dog-2', { x: 0.5, y: 0.5 }]);
  const spoilt = await openRecording(recording);
  while (spoilt.step());
  expect(spoilt.partedAt).toBe(120);
});

test('a body with no controller of its own makes jumps that start with a turn', async () => {
  const rows = ['..........', '.G........', '###.......', '..........', '..........', '....@.....', '##########'];
  for (const runSpeed of [5, 6.875, 8]) {
    const yaml = `hz: 60\nlevel: { spawn: { '@': frog, G: goal } }\nwon: touches(frog, goal)\nkinds: { goal: {}, frog: { knows: goal, size: 0.6, physics: { high: 4, wide: 3, runSpeed: ${runSpeed} }, brain: { goTo: goal } } }`;
    const { cast, run } = createSimulator({ scenario: await written(yaml, rows) });
    run(600);
    expect(cast.outcome).toBe('won');
  }
});
