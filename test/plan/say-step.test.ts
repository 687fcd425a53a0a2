import { expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { written } from '../support/runs.ts';

const HOUSE = `level: { spawn: { c: cook, t: table, d: dog } }
items: { logs: , bread: }
attributes: { hunger: {}, health: {}, lit: { type: boolean } }
actions:
  sleep: { target: table, effects: { hunger: 0 } }
  eat: { target: table, takes: { target.bread: 1 }, effects: { hunger: 0 } }
  takeLogs: { target: table, takes: { target.logs: 1 }, gives: { logs: 1 } }
  light: { target: table, takes: { logs: 1 }, effects: { target.lit: true } }
  burn: { target: table, removes: target, gives: { logs: 1 } }
  mend: { target: table, effects: { target.health: 9 } }
  sit_on: { target: table, effects: { hunger: 0 } }
  feed: { target: dog, takes: { bread: 1 }, effects: { target.hunger: 0 } }
  lookRound: {}
kinds: { cook: { can: all, brain: idle }, table: , dog: { can: eat, brain: idle } }`;

test.each([
  ['sleep', 'table-1', 'sleep in table-1'],
  ['eat', 'table-1', 'eat at table-1'],
  ['takeLogs', 'table-1', 'take logs at table-1'],
  ['light', 'table-1', 'light table-1'],
  ['burn', 'table-1', 'burn table-1'],
  ['mend', 'table-1', 'mend table-1'],
  ['sit_on', 'table-1', 'sit on table-1'],
  ['feed', 'dog-1', 'feed dog-1'],
  ['lookRound', null, 'look round'],
])('the action %s, which has no wording of its own, reads as English', async (action, target, said) => {
  const cast = createCast({ scenario: await written(HOUSE, ['ctd']) });
  expect(cast.phrase({ action, target })).toBe(said);
});

test('so it does in a language', async () => {
  const scenario = await written(`include: scenarios/common/english.lines.yaml\n${HOUSE}`, ['ctd']);
  expect(createCast({ scenario }).phrase({ action: 'eat', target: 'table-1' })).toBe('eat at the table');
});
