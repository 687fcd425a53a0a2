import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { reviewScenario } from '../../src/sim/load/load-scenario.ts';

const WALLED = [...Array(4).fill('.'.repeat(24)), `....${'#'.repeat(16)}....`, ...Array(4).fill('.'.repeat(24))];

async function start(yaml, things, set = {}) {
  const scenario = await loadScenario({ hz: 10, tile: 1, ...parse(yaml) }, { level: textLevel(WALLED), set });
  const cast = createCast({ scenario });
  for (const [id, x, y = 1, attributes] of things)
    cast.add(id.replace(/\d+/, ''), { id, x: x + 0.5, y: y + 0.5, attributes });
  return cast;
}

function run(cast, ticks, until = () => false) {
  const done = [];
  for (let left = ticks; left > 0 && !until(); left--) {
    simulateTick(cast);
    for (const { type, ok, name } of cast.events) if (type === 'action') done.push(ok ? name : `${name} failed`);
  }
  return done;
}

const WORKSHOP = `
items: { logs: , planks: , chairs: }
actions:
  chop: { target: tree, reach: touch, duration: 200ms, takes: { target.logs: 2 }, gives: { logs: 2 } }
  saw: { target: mill, reach: touch, takes: { logs: 2 }, gives: { planks: 3 } }
  build: { target: bench, reach: touch, takes: { planks: 4 }, gives: { chairs: 1 } }
  store: { target: pile, reach: touch, takes: { chairs: 1 }, gives: { target.chairs: 1 } }
tasks:
  fill: { do: [{ achieve: pile.chairs >= 3 }] }
kinds:
  tree: { attributes: { logs: 20 }, gone: stock == 0 }
  mill: { capacity: 9 }
  bench: { capacity: 9 }
  pile: { capacity: 9 }
  worker:
    can: all
    speed: 9
    knows: [tree, mill, bench, pile]
    attributes: { storage: 12 }
    brain: { achieve: { goal: pile.chairs >= 100, explore: false } }`;
const trees = (count) =>
  Array.from({ length: count }, (_, index) => [`tree${index}`, 1 + (index % 20), index % 2 ? 7 : 2]);
const SHOP = [
  ['mill', 5],
  ['bench', 8],
  ['pile', 11],
  ['worker', 3],
];
const chairs = (cast) => cast.entity('pile').attributes.chairs ?? 0;
const wanting = (goal) => ({ 'kinds.worker.brain.achieve.goal': goal });

describe('a worker', () => {
  test('makes a hundred chairs from many trees, in short plans, with no waste and never overloaded', async () => {
    const cast = await start(WORKSHOP, [...trees(16), ...SHOP]);
    let [longest, load] = [0, 0];
    const done = run(cast, 20_000, () => {
      const { logs = 0, planks = 0, chairs: own = 0 } = cast.entity('worker').attributes;
      [longest, load] = [Math.max(longest, cast.intentions('worker').plan.length), Math.max(load, logs + planks + own)];
      return chairs(cast) === 100;
    });
    const times = (name) => done.filter((one) => one === name).length;
    expect(['chop', 'saw', 'build', 'store'].map(times)).toEqual([134, 134, 100, 100]);
    expect(done).toHaveLength(468);
    expect(longest).toBeLessThan(45);
    expect(load).toBeLessThanOrEqual(12);
  }, 60_000);

  test('does not begin what the known trees cannot supply, and says so', async () => {
    const cast = await start(WORKSHOP, [...trees(2), ...SHOP]);
    expect(run(cast, 30)).toEqual([]);
    expect(cast.why('worker')).toContain('tree0 and tree1 have not got enough logs');
  });

  test.each([
    ['a goal', wanting('pile.chairs >= 3')],
    ['a task', { 'kinds.worker.brain': { task: 'fill' } }],
  ])(
    'spreads the grounding of %s over ticks, and can be saved at each',
    async (_, set) => {
      const cast = await start(WORKSHOP, [...trees(8), ...SHOP], { ...set, budget: 2000 });
      const loaded = createCast({ scenario: cast.scenario });
      let overdraft = 0;
      while (cast.intentions('worker').plan.length === 0 && cast.tick < 100) {
        loaded.load(JSON.parse(JSON.stringify(cast.save())));
        for (const one of [cast, loaded]) simulateTick(one);
        expect(loaded.hash()).toBe(cast.hash());
        overdraft = Math.max(overdraft, -cast.runtime.world.space.budget.left);
      }
      expect(cast.tick).toBeGreaterThan(3);
      expect(overdraft).toBeLessThan(4000);
      run(cast, 600, () => chairs(cast) === 3);
      expect(chairs(cast)).toBe(3);
    },
    60_000,
  );
});

describe('a plan stays true', () => {
  const underWay = async () => {
    const cast = await start(WORKSHOP, [['tree', 22, 7], ...SHOP], wanting('pile.chairs >= 2'));
    run(cast, 4);
    expect(cast.why('worker')).toContain('to saw mill, I must have 2 logs; so I chop tree');
    return cast;
  };

  test('one who is handed planks no longer goes to chop', async () => {
    const cast = await underWay();
    cast.observe('worker', { attributes: { planks: 8 } });
    expect(run(cast, 200)).toEqual(['build', 'build', 'store', 'store']);
  });

  test('one whose order is half filled by another makes only the rest', async () => {
    const cast = await underWay();
    cast.observe('pile', { attributes: { chairs: 1 } });
    expect(run(cast, 200)).toEqual(['chop', 'chop', 'saw', 'saw', 'build', 'store']);
  });

  test('stock that changes but is still enough does not disturb it, and stock that runs out does', async () => {
    const cast = await underWay();
    const searches = () => JSON.stringify(cast.save()).match(/"searches":(\d+)/)[1];
    cast.observe('tree', { attributes: { logs: 6 } });
    run(cast, 2);
    expect(searches()).toBe('1');
    cast.observe('tree', { attributes: { logs: 5 } });
    run(cast, 1);
    expect(cast.why('worker')).toContain('tree has not got enough logs');
  });

  const DINER = `
world: { open: { default: true }, wanted: { values: [tea, soup] } }
attributes: { lit: { default: false }, had: { values: [none, tea, soup] } }
actions:
  order: { target: inn, reach: touch, effects: { had: soup } }
  light: { target: stove, reach: touch, effects: { target.lit: true } }
  brew: { target: stove, reach: touch, duration: 1s, effects: { had: tea } }
  wash: { target: stove, reach: touch, duration: 2s }
tasks:
  dine: [{ when: world.open, do: [{ order: inn }] }, { when: not stove.lit, do: [{ light: stove }, { brew: stove }] }]
  evening: { do: [{ wash: stove }, out] }
  out: { when: world.open, do: [{ order: inn }] }
kinds: { inn: , stove: , me: { can: all, knows: [inn, stove], brain: { steps: [{ task: dine }, idle] } } }`;
  const HOME = [
    ['inn', 20],
    ['stove', 1],
    ['me', 2],
  ];

  test('a method is dropped when its condition fails, but not when its own step undoes it, and why leaves that out', async () => {
    const cast = await start(DINER, HOME);
    run(cast, 5);
    expect(cast.why('me')).toContain('to dine, as world.open; so I order inn');
    cast.setWorld({ open: false });
    run(cast, 1);
    expect(cast.why('me')).toContain('to dine, as not stove.lit; so I light stove');
    run(cast, 50, () => cast.entity('stove').attributes.lit);
    run(cast, 3);
    expect(cast.why('me')).toContain('to dine; so I brew stove');
    expect(run(cast, 50)).toEqual(['brew']);
  });

  test('so is one whose steps have yet to begin', async () => {
    const cast = await start(DINER, HOME, { 'kinds.me.brain': { task: 'evening' } });
    run(cast, 8);
    cast.setWorld({ open: false });
    expect(run(cast, 40)).toEqual([]);
    expect(cast.why('me')).toContain('no method of out applies');
  });

  test('the steps for a goal within a task are dropped once another has met it', async () => {
    const cast = await start(WORKSHOP, [['tree', 22, 7], ...SHOP], { 'kinds.worker.brain': { task: 'fill' } });
    run(cast, 6);
    expect(cast.why('worker')).toContain('so I chop tree');
    cast.observe('pile', { attributes: { chairs: 3 } });
    expect(run(cast, 100)).toEqual([]);
  });

  test('a plan is dropped when its goal comes to mean something else', async () => {
    const cast = await start(DINER, HOME, {
      'kinds.me.brain': { achieve: "world.wanted == 'tea' ? had == 'tea' : had == 'soup'" },
    });
    run(cast, 3);
    cast.setWorld({ wanted: 'soup' });
    expect(run(cast, 200)).toEqual(['order']);
  });
});

describe('check', () => {
  const review = async (set, spawn = { t: 'tree', m: 'mill', b: 'bench', p: 'pile', w: 'worker' }) => {
    const options = { level: textLevel([Object.keys(spawn).join('.')]), set: { 'kinds.worker.brain': 'idle', ...set } };
    const { problems, warnings } = await reviewScenario({ ...parse(WORKSHOP), level: { spawn } }, options);
    expect(problems).toEqual([]);
    return warnings.map(({ message }) => message);
  };

  test('passes a whole chain, and names the recipe that nothing supplies, and those after it', async () => {
    expect(await review({})).toEqual([]);
    expect(await review({ 'items.nails': null, 'actions.build.takes.nails': 1 })).toEqual([
      'nothing can supply the nails that "build" uses up: no worker starts with enough, and no action that can be done gives it any.',
      'nothing can supply the chairs that "store" uses up: "build" would give them, but can never be done.',
    ]);
  });

  test('minds plain attributes, stack limits, circles, and what the level lacks', async () => {
    const plain = { target: 'pile', requires: 'chairs >= 0 and glue >= 2', effects: { glue: 'glue - 2' } };
    expect((await review({ 'attributes.glue': {}, 'actions.mend': plain }))[0]).toContain('the glue that "mend"');
    expect(await review({ 'attributes.glue': { drift: 1 }, 'actions.mend': plain })).toEqual([]);
    expect((await review({ 'items.planks': { max: 3 } }))[0]).toContain('nothing can have more than 3');
    expect((await review({ 'actions.saw.takes.chairs': 1 }))[0]).toContain('the chairs that "saw"');
    expect((await review({}, { m: 'mill', w: 'worker' }))[0]).toContain('"chop" would give them');
  });

  test('warns of an order that the trees cannot fill', async () => {
    expect(
      await review({ 'kinds.worker.brain': { achieve: 'pile.chairs >= 900' }, 'kinds.tree.attributes.logs': 600 }),
    ).toEqual(['worker-1 can never achieve pile.chairs >= 900: tree-1 has not got enough logs.']);
  });
});
