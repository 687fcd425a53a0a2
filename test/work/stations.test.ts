import { expect, test } from 'vitest';
import { createCast, textLevel } from '../../src/index.ts';
import { reviewScenario } from '../../src/sim/load/load-scenario.ts';
import { throughJson } from '../support/json.ts';
import { deedsIn, HALL, holders, jobsIn, play, start } from './support.ts';

const recipe = (target, takes, gives) => ({ target, reach: 'touch', duration: '500ms', takes, gives });

function shop(brain, tree = {}) {
  return {
    items: { logs: null, planks: null, chairs: null },
    actions: {
      chop: recipe('tree', { 'target.logs': 2 }, { logs: 2 }),
      saw: recipe('mill', { logs: 2 }, { planks: 2 }),
      build: recipe('bench', { planks: 4 }, { chairs: 1 }),
      store: recipe('chest', { chairs: 'chairs' }, { 'target.chairs': 'chairs' }),
    },
    kinds: {
      tree: { attributes: { logs: 100 }, ...tree },
      mill: {},
      bench: {},
      chest: {},
      worker: { can: 'all', speed: 8, knows: ['tree', 'mill', 'bench', 'chest'], brain: { priority: [brain, 'idle'] } },
    },
  };
}

const YARD = { tree: ['tree', 3.5, 3.5], mill: ['mill', 9.5, 3.5], bench: ['bench', 15.5, 3.5] };
const crew = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`w${n}`, ['worker', 4 + n, 7]]));
const ONE_EACH = { achieve: 'chairs >= 1' };

test('planners share one mill by turns, one at a time, and go on alike after a load on any tick', async () => {
  const casts = [await start(shop(ONE_EACH, { capacity: 5 }), { ...YARD, ...crew(5) })];
  casts.push(createCast({ scenario: casts[0].scenario }));
  casts[1].load(throughJson(casts[0].save()));
  const [cast, reloaded] = casts;
  const said = new Set();
  let [most, atOnce] = [0, 0];
  const events = play(cast, 170, () => {
    play(reloaded, 1);
    if (cast.tick % 7 === 0) reloaded.load(throughJson(reloaded.save()));
    most = Math.max(most, holders(cast, 'mill').length, holders(cast, 'bench').length);
    atOnce = Math.max(atOnce, new Set(cast.claims().map(({ by }) => by)).size);
    for (const { by, waits } of cast.claims('mill')) if (waits) said.add(cast.why(by));
  });
  expect(new Set(deedsIn(events).flatMap(({ name, by }) => (name === 'build' ? by : []))).size).toBe(5);
  expect([most, atOnce, cast.claims()]).toEqual([1, 5, []]);
  expect([...said].join()).toMatch(/number 1 in the queue, as mill is taken by w\d/);
  expect(reloaded.hash()).toBe(cast.hash());
});

test('one who finds its mill busy goes to a free one, and a plan lets go as soon as it is halted', async () => {
  const cast = await start(shop(ONE_EACH, { capacity: 2 }), { ...YARD, far: ['mill', 9.5, 9.5], ...crew(2) });
  while (holders(cast, 'far').length === 0 && cast.tick < 60) play(cast, 1);
  expect([holders(cast, 'mill').length, holders(cast, 'far').length]).toEqual([1, 1]);
  for (const id of ['w0', 'w1']) cast.press([], id);
  expect(cast.claims()).toEqual([]);
});

test.each([
  ['bench', {}, /bench is taken by mason/],
  ['tree', {}, /tree is taken by mason/],
  ['tree', { take: { logs: 98 } }, /enough logs that mason did not claim/],
])('a job that lacks what another has claimed names them, and waits: %s %j', async (thing, claim, reason) => {
  const stump = ['tree', 3.5, 6.5, { logs: 2 - (claim.take ? 2 : 0) }];
  const cast = await start(shop('work'), { ...YARD, stump, chest: ['chest', 20, 3], ...crew(1) });
  cast.claim(thing, { by: 'mason', ...claim });
  cast.postJob({ goal: 'chairs >= 1' });
  expect(jobsIn(play(cast, 130))).toEqual([]);
  expect(cast.jobs()).toMatchObject([{ why: expect.stringMatching(reason) }]);
  cast.release(thing, 'mason');
  expect(jobsIn(play(cast, 130)).map(({ status }) => status)).toEqual(['taken', 'done']);
});

test.each([
  [0.7, []],
  [1.2, [expect.stringMatching(/too far from the tree to "chop"/)]],
])('check warns of a slot that is out of reach: %d cells off', async (off, expected) => {
  const { problems, warnings } = await reviewScenario(shop('work', { slots: [[0, off]] }), { level: textLevel(HALL) });
  expect(problems).toEqual([]);
  expect(warnings.map(({ message }) => message).filter((text) => text.includes('slot'))).toEqual(expected);
});
