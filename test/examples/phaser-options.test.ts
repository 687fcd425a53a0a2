import { expect, test } from 'vitest';
import { loadArcadeScenario } from '../../src/adapters/phaser.ts';
import { act } from '../../src/decide/index.ts';
import { createCast, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';

test("Phaser: a scenario takes the game's own plugins and brains", async () => {
  let ticks = 0;
  const plugins = [
    { name: 'clock', compile: () => () => ({ save() {}, load() {}, beforeThinking: () => void ticks++ }) },
  ];
  const brains = { guard: act('wait', { time: 9 }) };
  const definition = { kinds: { guard: { brain: 'idle' } } };
  const cast = createCast({ scenario: await loadArcadeScenario(definition, textLevel('...'), { plugins, brains }) });
  const id = cast.add('guard', { x: 0.5, y: 0.5 });
  simulateTick(cast);
  expect([ticks, cast.entity(id).action]).toEqual([1, 'wait']);
});
