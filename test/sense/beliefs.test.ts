import { expect, test } from 'vitest';
import { createCast, textLevel } from '../../src/index.ts';
import { reviewScenario } from '../../src/sim/load/load-scenario.ts';
import { HALL, load, play, start } from '../work/support.ts';

test('what one sees later does not change what another knew from the start', async () => {
  const brain = { when: 'exists(chest)', do: 'idle' };
  const scenario = await load({
    attributes: { gold: {} },
    kinds: { chest: { attributes: { gold: 5 } }, miner: { familiar: 40, sight: { range: 4, forget: 'never' }, brain } },
    things: {
      chest: { kind: 'chest', at: [3, 3] },
      near: { kind: 'miner', at: [4, 3] },
      far: { kind: 'miner', at: [25, 3] },
    },
  });
  const cast = createCast({ scenario });
  cast.observe('chest', { attributes: { gold: 0 } });
  play(cast, 2);
  expect(['near', 'far'].map((id) => cast.beliefs(id)[0].attributes.gold)).toEqual([0, 5]);
});

test('one who is brushed against from behind is still taken to hold what it held', async () => {
  const brain = { priority: [{ when: 'holds(apron, thief)', do: { idle: null, as: 'calm' } }, 'idle'] };
  const cast = await start(
    {
      attributes: { holder: { type: 'thing' } },
      kinds: { thief: { brain: 'idle' }, apron: { size: 0.2 }, guard: { sight: { range: 6, angle: 90 }, brain } },
    },
    { guard: ['guard', 5, 5], thief: ['thief', 7, 5], apron: ['apron', 7, 5, { holder: 'thief' }] },
  );
  play(cast, 2);
  cast.observe('thief', { x: 4.15, y: 5 });
  cast.observe('apron', { x: 4.15, y: 5 });
  play(cast, 2, () => expect(cast.entity('guard').action).toBe('calm'));
});

test('suspicion of a kind takes in those that are a sort of it', async () => {
  const guard = {
    suspicion: { of: 'thief', builds: '0.2s' },
    brain: { priority: [{ when: 'suspicion(thief) >= 1', do: { idle: null, as: 'sure' } }, 'idle'] },
  };
  const cast = await start(
    { kinds: { thief: {}, burglar: { is: 'thief' }, guard } },
    { guard: ['guard', 5, 5], b: ['burglar', 7, 5] },
  );
  play(cast, 10);
  expect(cast.entity('guard').action).toBe('sure');
});

test.each([
  [{}, 2],
  [{ hearing: 1 }, 1],
  [{ hearing: 1, suspicion: { of: 'thief' } }, 0],
])('check warns of each sense that a brain reads and a kind with %j lacks', async (senses, count) => {
  const brain = { when: 'exists(noise) or suspicion(thief) > 0', do: 'idle' };
  const definition = {
    kinds: { thief: {}, guard: { ...senses, brain } },
    things: { g: { kind: 'guard', at: [3, 3] } },
  };
  const { warnings } = await reviewScenario(definition, { level: textLevel(HALL) });
  expect(warnings.filter(({ message }) => message.includes('stays empty'))).toHaveLength(count);
});
