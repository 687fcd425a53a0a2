// The fixture is never written again. Its squire was exported a second after it began to rest, and had just cheered.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createCast, loadScenario } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';

const read = (name) => readFileSync(join(import.meta.dirname, 'fixtures/character-1', name));

test('an exported character opens with its things, brain, memory and ties', async () => {
  const cast = createCast({ scenario: await loadScenario('inn.yaml', { read, level: 'road.txt' }) });
  const data = JSON.parse(read('squire.json').toString());
  expect(data.gumptionCharacter).toBe(1);
  const id = cast.adopt(data, { x: 0.5, y: 0.5 });
  expect(cast.entity(id)).toMatchObject({ state: 'REST', attributes: { health: 4, lord: 'hero' } });
  expect(['bag-1', 'coin-1'].map((held) => cast.entity(held).attributes.holder)).toEqual([id, 'bag-1']);
  expect(cast.blackboard(id)).toEqual({ nerve: 1 });
  expect(cast.beliefs(id).find((one) => one.id === 'hero').attributes).toEqual({ health: 8 });
  const { society } = cast;
  expect([society.kinship(id, 'hero').up, society.factions.byRank('company')]).toEqual([1, [id]]);
  expect(society.opinion(id, 'hero', 'fear').value).toBeGreaterThan(19);
  expect(society.rumours.of(id)).toMatchObject([{ claim: { what: 'insult', about: 'hero' } }]);

  const after = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) simulateTick(cast);
    const { state, action } = cast.entity(id);
    return [state, action, cast.perform({ type: 'use', id, action: 'cheer' }).ok];
  };
  expect([25, 10, 30, 60].map(after)).toEqual([
    ['REST', 'wait', false],
    ['REST', 'stretch', false],
    ['SERVE', 'idle', false],
    ['SERVE', 'idle', true],
  ]);
});
