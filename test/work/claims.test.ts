import { expect, test } from 'vitest';
import { createCast } from '../../src/index.ts';
import { z } from '../../src/plugin.ts';
import { throughJson } from '../support/json.ts';
import { problemsOf } from '../support/own-words.ts';
import { deedsIn, HALL, holders, load, play, start } from './support.ts';

const NAP = { claim: 'bed', do: { use: 'sleep' } };
const whenTired = (node) => ({ priority: [{ when: 'tired > 0', do: node }, 'idle'] });

function dormitory(brain, { bed = {}, kinds = {}, worker = {}, ...more } = {}) {
  const body = { can: 'all', attributes: { tired: 1 }, knows: 'bed' };
  return {
    attributes: { tired: {} },
    world: { alarm: { type: 'boolean' } },
    actions: { sleep: { target: 'bed', reach: 1.5, duration: '3s', effects: { tired: 0 } } },
    kinds: {
      bed,
      worker: { ...body, ...worker, brain },
      planner: { ...body, brain: whenTired({ achieve: 'tired == 0' }) },
      ...kinds,
    },
    ...more,
  };
}

const THREE = { a: ['worker', 3, 3], b: ['worker', 3, 5], c: ['worker', 3, 7] };

test('three who want two beds never share one, and why names who has them', async () => {
  const nap = { claim: 'bed', do: { steps: [{ goTo: 'target' }, { sleep: 'target' }] } };
  const cast = await start(dormitory(whenTired(nap)), { near: ['bed', 6, 3], far: ['bed', 20, 9], ...THREE });
  play(cast, 2);
  expect([holders(cast, 'near'), holders(cast, 'far')]).toEqual([['a'], ['b']]);
  expect(cast.why('c')).toMatch(/near is taken by a, far is taken by b/);
  expect(cast.shapes().filter(({ role, type }) => role === 'claim' && type === 'circle')).toHaveLength(2);
  const events = play(cast, 150, () => expect(holders(cast, 'near').length).toBeLessThan(2));
  expect(
    deedsIn(events)
      .map(({ by }) => by)
      .sort(),
  ).toEqual(['a', 'b', 'c']);
  expect(cast.claims()).toEqual([]);
});

test.each([
  [
    'fails',
    { claim: 'bed', do: { steps: [{ wait: 0.5 }, { set: { 'world.alarm': true } }, 'fail'] } },
    (cast) => play(cast, 5),
  ],
  ['is interrupted', NAP, (cast) => cast.setWorld({ alarm: true })],
  ['is removed', NAP, (cast) => cast.remove('a')],
  ['is given an order', NAP, (cast) => cast.order('a', { action: null, target: 'bed' })],
  ['loses the thing', NAP, (cast) => cast.remove('bed')],
])('a claim ends when its holder %s', async (_, node, happen) => {
  const brain = { priority: [{ when: 'world.alarm', do: 'idle' }, node] };
  const cast = await start(dormitory(brain), { bed: ['bed', 20, 3], a: THREE.a });
  play(cast, 3);
  expect(holders(cast)).toEqual(['a']);
  happen(cast);
  play(cast, 1);
  expect(cast.claims()).toEqual([]);
});

test("a machine's state, a plan, a task and the host all keep each other out", async () => {
  const machine = {
    machine: { states: { NAP, UP: 'idle' }, transitions: [{ from: 'NAP', to: 'UP', done: 'success' }] },
  };
  const kinds = { clerk: { is: 'worker', brain: whenTired({ task: 'rest' }) } };
  const definition = dormitory(machine, { kinds, tasks: { rest: { do: [{ sleep: 'bed' }] } } });
  const cast = await start(definition, { bed: ['bed', 6, 5], a: THREE.a, p: ['planner', 3, 5], t: ['clerk', 3, 7] });
  expect([cast.claim('bed'), cast.claim('bed', { by: 'mayor' })]).toEqual([true, false]);
  expect(deedsIn(play(cast, 50))).toEqual([]);
  expect(cast.why('p')).toMatch(/bed is taken by game/);
  expect(cast.entity('p')).toMatchObject({ x: 3, y: 5 });
  cast.release('bed');
  const asleep = () => cast.entities().filter(({ action }) => action === 'sleep');
  const events = play(cast, 200, () => expect(asleep().length).toBeLessThan(2));
  expect(
    deedsIn(events)
      .map(({ by }) => by)
      .sort(),
  ).toEqual(['a', 'p', 't']);
});

test('a plan uses the very thing that its own claim holds, and one whom the host gave a bed goes to that', async () => {
  const brain = whenTired({ claim: 'bed', do: { achieve: 'tired == 0' } });
  const cast = await start(dormitory(brain), { bed: ['bed', 6, 5], a: THREE.a });
  expect(deedsIn(play(cast, 60))).toHaveLength(1);
  const other = await start(dormitory(whenTired(NAP)), { near: ['bed', 4, 3], own: ['bed', 12, 3], a: THREE.a });
  other.claim('own', { by: 'a' });
  expect(deedsIn(play(other, 80))).toMatchObject([{ target: 'own' }]);
  other.remove('a');
  expect(other.claims()).toEqual([]);
});

test.each([
  ['use', NAP],
  ['goTo', { claim: 'bed', do: { steps: [{ goTo: 'target' }, { sleep: 'target' }] } }],
  ['a plan', { achieve: 'tired == 0' }],
])('users stand on the slots, by %s, and an idler steps off one', async (_, node) => {
  const definition = dormitory(whenTired(node), {
    bed: {
      slots: [
        [-1.2, 0],
        [1.2, 0],
      ],
    },
    worker: { solid: true },
  });
  const cast = await start(definition, { bed: ['bed', 10, 4], idler: ['worker', 8.8, 4, { tired: 0 }], ...THREE });
  const places = [];
  play(cast, 200, () => places.push(...deedsIn(cast.events).map(({ by }) => cast.entity(by))));
  expect(places).toHaveLength(3);
  for (const { x, y } of places) expect(Math.hypot(Math.abs(x - 10) - 1.2, y - 4)).toBeLessThan(0.1);
});

test('a queue stands in line, and is served in the order of joining, through a save', async () => {
  const definition = dormitory(whenTired({ claim: { what: 'bed', wait: 'forever' }, do: { use: 'sleep' } }), {
    bed: { queue: [0, 2] },
  });
  const cast = await start(definition, { bed: ['bed', 6, 3], late: ['worker', 6, 3.5, { tired: 0 }], ...THREE });
  play(cast, 25);
  expect(cast.why('c')).toMatch(/^queue for bed.*number 2 in the queue, as bed is taken by a/);
  expect(['b', 'c'].map((id) => Math.round(cast.entity(id).y))).toEqual([5, 7]);
  cast.observe('late', { attributes: { tired: 1 } });
  const other = createCast({ scenario: cast.scenario });
  other.load(throughJson(cast.save()));
  expect(deedsIn(play(cast, 200)).map(({ by }) => by)).toEqual(['a', 'b', 'c', 'late']);
  play(other, 200);
  expect(other.hash()).toBe(cast.hash());
});

test('one who has waited too long does something else', async () => {
  const brain = {
    tries: [
      { claim: { what: 'bed', wait: '2s' }, do: { use: 'sleep' } },
      { idle: null, as: 'sulk' },
    ],
  };
  const cast = await start(dormitory(brain), { bed: ['bed', 6, 3], a: THREE.a });
  cast.claim('bed', { all: true });
  const doing = [];
  play(cast, 30, () => doing.push(cast.entity('a').action));
  expect(doing.indexOf('sulk')).toBe(20);
  expect(holders(cast)).toEqual(['game']);
  expect(cast.claims()).toHaveLength(1);
});

test('a free bed behind a wall is passed over, even for a queue', async () => {
  const rows = HALL.map((row) => `${row.slice(0, 5)}#${row.slice(6)}`);
  const brain = whenTired({ claim: { what: 'bed', wait: '20s' }, do: { use: 'sleep' } });
  const cast = await start(
    dormitory(brain),
    { walled: ['bed', 6.5, 3], open: ['bed', 2.5, 12], a: THREE.a, b: THREE.b },
    rows,
  );
  expect(deedsIn(play(cast, 150)).map(({ target }) => target)).toEqual(['open', 'open']);
});

const STORES = {
  items: { logs: null },
  actions: {
    fetch: { target: 'store', reach: 'touch', duration: '1s', takes: { 'target.logs': 4 }, gives: { logs: 4 } },
    stow: { target: 'store', reach: 'touch', takes: { logs: 4 }, gives: { 'target.logs': 4 } },
  },
};

function hauler(claim, action) {
  const brain = {
    priority: [{ claim: { what: 'store', ...claim }, do: { steps: [{ use: action }, 'idle'] } }, 'idle'],
  };
  return { ...STORES, kinds: { store: {}, worker: { can: 'all', knows: 'store', brain } } };
}

test('stock is promised once, and is no longer claimed when it has been taken', async () => {
  const cast = await start(hauler({ take: { logs: 4 } }, 'fetch'), { store: ['store', 9, 5, { logs: 10 }], ...THREE });
  play(cast, 2);
  expect(cast.why('c')).toMatch(/store lacks 4 logs that a and b did not claim/);
  expect(cast.claim('store', { take: { logs: 3 } })).toBe(false);
  expect(deedsIn(play(cast, 60))).toHaveLength(2);
  cast.observe('store', { attributes: { logs: 4 } });
  expect(deedsIn(play(cast, 60))).toMatchObject([{ by: 'c' }]);
});

test('room in a container is promised once', async () => {
  const things = {
    small: ['store', 6, 4, { storage: 6 }],
    big: ['store', 15, 4],
    a: ['worker', 3, 3, { logs: 4 }],
    b: ['worker', 3, 5, { logs: 4 }],
  };
  const cast = await start(hauler({ put: { logs: 4 } }, 'stow'), things);
  expect(play(cast, 80).map(({ target, ok }) => [target, ok])).toEqual([
    ['small', true],
    ['big', true],
  ]);
});

test('a claim whose node an edit has taken out of the brain lapses', async () => {
  const cast = await start(dormitory({ claim: 'bed', do: 'idle' }), { bed: ['bed', 6, 3], a: THREE.a });
  play(cast, 5);
  for (const [brain, kept] of [
    ['idle', []],
    [{ claim: 'bed', do: { wait: 99 } }, ['a']],
  ]) {
    const edited = createCast({ scenario: await load(dormitory(brain)) });
    edited.load(throughJson(cast.save()));
    play(edited, 5);
    expect(holders(edited)).toEqual(kept);
  }
});

test('a stun pauses an action that its brain sleeps through, and a shove out of reach ends it', async () => {
  const ticksFor = async (disturb) => {
    const cast = await start(
      dormitory(whenTired({ sleep: 'bed' }), {
        worker: { knows: [], familiar: 0, sight: { every: 1000, forget: 'never' } },
      }),
      { bed: ['bed', 4, 3], a: THREE.a },
    );
    play(cast, 10);
    disturb(cast);
    let ticks = null;
    play(cast, 60, () => (ticks ??= deedsIn(cast.events).length > 0 ? cast.tick : null));
    return [ticks, cast.entity('a').action];
  };
  expect(await ticksFor(() => {})).toEqual([30, 'idle']);
  expect(await ticksFor((cast) => cast.hit('a', { stun: 2 }))).toEqual([50, 'idle']);
  expect(await ticksFor((cast) => cast.observe('a', { x: 9 }))).toEqual([null, 'idle']);
});

test("a scenario's own names win, and so do the fields of a game's plugin", async () => {
  const actions = { claim: { target: 'bed', effects: { tired: 0 } }, work: {}, use: {}, schedule: {} };
  const brain = whenTired({ steps: ['work', 'use', 'schedule', { claim: 'bed', do: { claim: 'target' } }] });
  const cast = await start(dormitory(brain, { actions }), { bed: ['bed', 6, 3], a: THREE.a });
  expect(deedsIn(play(cast, 20)).map(({ name }) => name)).toEqual(['work', 'use', 'schedule', 'claim']);
  const seen = [];
  const compile = ({ jobs, kinds }) => (seen.push(jobs, kinds.bed.slots), null);
  const plugins = [{ name: 'jobs', schema: { scenario: { jobs: z.string() }, kind: { slots: z.number() } }, compile }];
  await load(dormitory('idle', { jobs: 'mine', bed: { slots: 3 } }), HALL, { plugins });
  expect(seen).toEqual(['mine', 3]);
});

test.each([
  [{ claim: 'bedd', do: 'idle' }, {}, /"bedd" is not a kind.*"bed"/],
  [{ claim: 'bed' }, {}, /"claim" needs a "do"/],
  [{ claim: { what: 'bed', take: { logz: 1 } }, do: 'idle' }, {}, /"logz" is not an item/],
  [{ claim: { wait: '1s' }, do: 'idle' }, {}, /claim needs "what"/],
  [{ use: 'fly' }, {}, /"fly" is not an action/],
  ['idle', { capacity: 3, slots: [[0, 1]] }, /3 users need as many "slots"/],
])('a slip is named: %j', async (brain, bed, message) => {
  expect(await problemsOf(load(dormitory(brain, { bed })))).toEqual([expect.stringMatching(message)]);
});
