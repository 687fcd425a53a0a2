import { expect, test } from 'vitest';
import { isAsleep, problemsOf } from '../support/own-words.ts';
import { deedsIn, load, play, start } from './support.ts';

const be = (as) => ({ idle: null, as });
const DAY = [{ hours: '21:30-6', do: be('asleep') }, { hours: '7-12, 13-19', do: be('busy') }, be('free')];

/** An hour is ten ticks. */
function town({ clock = { day: '24s', start: 5 }, schedule = DAY, worker = {}, ...more } = {}) {
  return { clock, kinds: { stall: {}, worker: { can: 'all', brain: { schedule }, ...worker } }, ...more };
}

function changes(cast, id, ticks) {
  const seen = [];
  play(
    cast,
    ticks,
    () => cast.entity(id).action === seen.at(-1)?.[1] || seen.push([cast.tick, cast.entity(id).action]),
  );
  return seen;
}

test('it keeps its hours to the tick, past midnight too, while its brain sleeps', async () => {
  const cast = await start(town(), { a: ['worker', 3, 3] });
  const day = [
    [1, 'asleep'],
    [10, 'free'],
    [20, 'busy'],
    [70, 'free'],
    [80, 'busy'],
    [140, 'free'],
    [165, 'asleep'],
  ];
  expect(changes(cast, 'a', 245)).toEqual(day);
  expect(isAsleep(cast, 'a')).toBe(true);
  expect([cast.evaluate('day'), cast.evaluate('hour')]).toEqual([2, 5.5]);
  expect(cast.why('a')).toMatch(/hours 21:30-6; it is 5:30/);
});

test('with a spread they do not all get up at once, and none is later than that', async () => {
  const ids = [...'abcdefgh'];
  const cast = await start(
    town({ clock: { day: '24s', start: 5, spread: 0.9 } }),
    Object.fromEntries(ids.map((id) => [id, ['worker', 3, 3]])),
  );
  const up = {};
  play(cast, 19, () => ids.forEach((id) => cast.entity(id).action === 'free' && (up[id] ??= cast.tick)));
  expect(Object.keys(up)).toHaveLength(8);
  expect(Math.min(...Object.values(up))).toBeGreaterThanOrEqual(10);
  expect(new Set(Object.values(up)).size).toBeGreaterThan(3);
});

test("it follows the game's own clock", async () => {
  const cast = await start(town({ clock: { from: 'now' }, world: { now: { default: 8 } } }), { a: ['worker', 3, 3] });
  expect(changes(cast, 'a', 20)).toEqual([[1, 'busy']]);
  cast.setWorld({ now: 47 });
  expect(changes(cast, 'a', 5)).toEqual([[21, 'asleep']]);
});

test('a pressing motive comes before the hours, and then they hold again', async () => {
  const definition = town({
    clock: { day: '24min', start: 8 },
    attributes: { hunger: { min: 0, max: 100, drift: 2 } },
    actions: { eat: { target: 'stall', reach: 'touch', duration: '1s', effects: { hunger: 0 } } },
    worker: {
      knows: 'stall',
      attributes: { hunger: 50 },
      motives: { fed: { keep: 'hunger < 100', start: 70, stop: 20 } },
    },
  });
  const cast = await start(definition, { stall: ['stall', 9, 3], a: ['worker', 3, 3] });
  expect(changes(cast, 'a', 98)).toEqual([[1, 'busy']]);
  expect(deedsIn(play(cast, 60))).toMatchObject([{ name: 'eat' }]);
  expect(cast.entity('a').action).toBe('busy');
});

test.each([
  [{ clock: undefined }, /needs a "clock"/],
  [{ schedule: [{ hours: '7-25', do: 'idle' }] }, /hours are such as 7-12/],
  [{ schedule: [{ hours: 7, do: 'idle' }] }, /hours are such as 7-12/],
  [{ schedule: 'idle' }, /a schedule is a list/],
  [{ clock: { day: 0 } }, /longer than 0s/],
  [{ clock: { from: 'now' } }, /"now" is not a number of the world/],
])('a slip is named: %j', async (slip, message) => {
  expect(await problemsOf(load({ ...town(slip), ...('clock' in slip && slip) }))).toEqual([
    expect.stringMatching(message),
  ]);
});
