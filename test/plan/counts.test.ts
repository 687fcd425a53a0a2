import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import { continuePlanning, createTask, explainPlan, plan, startPlanning } from '../../src/plan/index.ts';
import { attempt, createRules, createThing } from '../../src/rules/index.ts';

const thing = (id, x = 0, attributes = {}) =>
  createThing(id, id.replace(/\d+/, ''), { x, y: 0, w: 0.1, h: 0.1 }, attributes);

function setUp(definition, goal, things = []) {
  const rules = createRules({ ...definition, kinds: { me: { can: 'all' }, ...definition.kinds } });
  const self = thing('me');
  const start = [self, ...things].map((one) => ({
    ...one,
    attributes: { ...rules.kinds.get(one.kind).attributes, ...one.attributes },
  }));
  return { rules, start, task: createTask({ rules, self, things, goal }) };
}

/** The things after an action or, with none, a walk; by the rules alone. Null when it fails. */
function after(rules, things, action, target) {
  const next = things.map((one) => ({ ...one, attributes: { ...one.attributes } }));
  const [self, subject] = [next[0], next.find(({ id }) => id === target) ?? null];
  if (action === null) return ((self.x = subject.x), next);
  const view = { tick: 0, hz: 1, thing: () => null };
  const outcome = attempt(rules, rules.actions.get(action), { view, self, target: subject, tool: null });
  return outcome.ok ? next.filter((one) => !outcome.removed.includes(one)) : null;
}

function replay({ rules, start, task }, found) {
  return found.operators.reduce((things, index) => {
    const { action, target } = task.operators[index].step;
    const next = after(rules, things, action, target);
    if (!next) throw new Error(`${task.operators[index].name} fails in ${found.steps.join(' ')}`);
    return next;
  }, start);
}

/** Dijkstra over every state. */
function leastCost({ rules, start }, isGoal) {
  const [done, buckets] = [new Set(), [[start]]];
  for (let cost = 0; cost < buckets.length; cost++) {
    for (const things of buckets[cost] ?? []) {
      const key = JSON.stringify(things.map(({ id, x, attributes }) => [id, x, attributes]));
      if (done.has(key)) continue;
      done.add(key);
      if (isGoal(things)) return cost;
      const offer = (more, next) => next && (buckets[cost + more] ??= []).push(next);
      for (const { id, x } of things.slice(1)) {
        offer(Math.abs(x - things[0].x), after(rules, things, null, id));
        for (const [name, action] of rules.actions) offer(action.cost(), after(rules, things, name, id));
      }
    }
  }
  return null;
}

test('on generated recipes, plans are valid, cheapest ones cost what brute force finds, and none is missed', () => {
  const tally = { solved: 0, impossible: 0, least: 0, quick: 0 };
  for (let seed = 0; seed < 60; seed++) {
    const random = createRandom(seed, 'recipes');
    const pick = (items) => randomItem(random, items);
    const few = () => 1 + randomInt(random, 2);
    const makers = [
      (to) => ({ gives: { [to]: few() } }),
      (to) => ({ takes: { 'target.a': 1 }, gives: { [to]: few() } }),
      (to) => ({ gives: { [to]: 1 + few() }, removes: 'target' }),
      (to) => ({ requires: `${to} < ${few()}`, effects: { [to]: `${to} + ${few()}` } }),
      (to) => ({ takes: { 'target.a': 'min(target.a, 2)' }, gives: { [to]: 'min(target.a, 2)' } }),
    ];
    const recipes = [
      (from, to) => ({ takes: { [from]: few() }, gives: { [to]: few() } }),
      (from, to) => ({ requires: `${from} >= ${few()}`, effects: { [from]: `${from} - 2`, [to]: `${to} + ${few()}` } }),
      (from, to) => ({ effects: { [to]: `${to} + ${from}`, [from]: 0 } }),
      (from, to) => ({ requires: `${from} > ${to}`, effects: { [to]: `min(${to} + 2, 3)` } }),
      (from, to) => ({ requires: 'lit', takes: { [from]: 1 }, gives: { [to]: 2 }, effects: { lit: false } }),
      (from, to) => ({ requires: `${from} == 2 or lit`, effects: { [to]: `${from} * ${pick([2, to])}` } }),
    ];
    const actions = Object.fromEntries(
      [
        pick(makers)('a'),
        pick(recipes)('a', 'b'),
        pick(recipes)('b', 'target.c'),
        pick([pick(recipes)('b', 'a'), pick(makers)('b'), pick(recipes)('a', 'target.c')]),
        { takes: { a: few() }, effects: { lit: true } },
      ].map((one, index) => [`do${index}`, { target: pick(['mill', 'pile']), reach: 'touch', cost: few(), ...one }]),
    );
    const wanted = 1 + randomInt(random, 4);
    const [goal, isGoal] = pick([
      [`pile.c >= ${wanted}`, (me, pile) => pile?.c >= wanted],
      [`pile.c == ${wanted} and a < 2`, (me, pile) => pile?.c === wanted && me.a < 2],
      [`b > ${wanted - 1} and lit`, (me) => me.b >= wanted && me.lit],
      [`a + b >= ${wanted + 2} or pile.c > 3`, (me, pile) => me.a + me.b >= wanted + 2 || pile?.c > 3],
    ]);
    const holds = (things) => isGoal(things[0].attributes, things.find(({ id }) => id === 'pile')?.attributes);
    const definition = {
      items: { a: { max: 4 }, b: { max: 4 }, c: { max: 4 } },
      attributes: { lit: { default: false } },
      actions,
      kinds: {
        me: { can: 'all', attributes: { a: 0, b: 0, lit: false, ...pick([{}, { storage: 4 }]) } },
        mill: { attributes: { a: 3, c: 0 } },
        pile: { attributes: { a: 2, c: 0 } },
      },
    };
    const world = setUp(definition, goal, [thing('mill1', 2), thing('mill2', -3), thing('pile', 5)]);
    const least = leastCost(world, holds);
    const label = `${seed}: ${goal} by ${JSON.stringify(actions)}`;
    const [cheapest, quick] = [plan(world.task), plan(world.task, { mode: 'quick' })];
    expect([cheapest.cost, cheapest.proven], label).toEqual([least, least !== null]);
    expect(quick.status, label).toBe(least === null ? 'impossible' : 'found');
    if (least === null) tally.impossible++;
    else {
      for (const found of [cheapest, quick]) expect(holds(replay(world, found)), label).toBe(true);
      Object.assign(tally, { solved: tally.solved + 1, least: tally.least + least, quick: tally.quick + quick.cost });
    }
  }
  expect(Math.min(tally.solved, tally.impossible)).toBeGreaterThan(10);
  expect(tally.quick / tally.least).toBeLessThan(1.4);
}, 120_000);

const WORKSHOP = (limit = 'true') =>
  parse(`
attributes: { logs: { min: 0 }, planks: { min: 0 }, chairs: { min: 0 } }
actions:
  chop: { target: tree, reach: touch, cost: 3, requires: '${limit}', effects: { logs: logs + 2 } }
  saw: { target: mill, reach: touch, cost: 4, requires: logs >= 2, effects: { logs: logs - 2, planks: planks + 3 } }
  build: { target: bench, reach: touch, cost: 5, requires: planks >= 4, effects: { planks: planks - 4, chairs: chairs + 1 } }
  store: { target: pile, reach: touch, requires: chairs >= 1, effects: { chairs: chairs - 1, target.chairs: target.chairs + 1 } }
kinds: { tree: , mill: , bench: , pile: }`);
const SITES = ['tree', 'mill', 'bench', 'pile'].map((kind, index) => thing(kind, 1 + 5 * index));

function search(task, mode) {
  const planning = startPlanning(task, { mode });
  return { ...continuePlanning(planning, Infinity), states: planning.work };
}

describe('a chain of four recipes', () => {
  test('takes as many states for 1, 100 and 600 chairs, and each recipe is done in one batch', () => {
    const states = [1, 100, 600].map((chairs) => {
      const world = setUp(WORKSHOP(), `pile.chairs >= ${chairs}`, SITES);
      const found = search(world.task, 'quick');
      expect(found.cost).toBe(16 + 7 * Math.ceil((4 * chairs) / 3) + 6 * chairs);
      expect(replay(world, found)[4].attributes.chairs).toBe(chairs);
      expect(world.task.facts).toBeLessThan(20);
      return found.states;
    });
    expect(states).toEqual([states[0], states[0], states[0]]);
    expect(states[0]).toBeLessThan(20);
  });

  test('is planned by trips when only a few logs can be carried', () => {
    const world = setUp(WORKSHOP('logs < 4'), 'pile.chairs >= 100', SITES);
    const found = search(world.task, 'cheapest');
    expect(replay(world, found)[4].attributes.chairs).toBe(100);
    expect(found.cost).toBe(16 + 66 * 10 + 7 * 134 + 600);
    expect(found.states).toBeLessThan(found.steps.length);
  });

  test('is taken when the nearer alternative of a goal can never be met', () => {
    const { task } = setUp(WORKSHOP('logs < 4'), 'pile.chairs >= 100 or logs > 50', SITES);
    expect(plan(task, { mode: 'quick', budget: 1000 }).status).toBe('found');
  });

  test('is explained from its goal, and a missing link is named', () => {
    const { task } = setUp(WORKSHOP('logs < 4'), 'pile.chairs >= 3', SITES);
    expect(explainPlan(task, plan(task))).toBe(
      'the goal is pile.chairs >= 3; to store pile, chairs >= 1 must hold; to build bench, planks >= 4 must hold; to saw mill, logs >= 2 must hold',
    );
    const bare = setUp(WORKSHOP(), 'pile.chairs >= 3', SITES.slice(1)).task;
    expect(explainPlan(bare, plan(bare))).toMatch(/logs >= 2 must hold; to chop, I need some tree, and know of none$/);
  });
});

const HOUSE = parse(`
items: { logs: , gold: }
attributes: { built: { default: false }, axe: { default: false } }
actions:
  beg: { gives: { gold: 3 } }
  buy: { target: shop, reach: touch, takes: { gold: 500 }, effects: { axe: true } }
  chop: { target: tree, reach: touch, requires: axe, takes: { target.logs: 2 }, gives: { logs: 2 } }
  haul: { target: site, reach: touch, takes: { logs: logs }, gives: { target.logs: logs } }
  build: { target: site, reach: touch, takes: { target.logs: 300 }, effects: { target.built: true } }
kinds: { shop: , site: , tree: { attributes: { logs: 125 } } }`);

test('amounts far down a chain are added up, through a purchase, several trees and a container', () => {
  const trees = [3, 4, 5].map((x) => thing(`tree${x}`, x));
  const world = setUp(HOUSE, 'site.built', [thing('shop', -4), thing('site', 9), ...trees]);
  const found = search(world.task, 'cheapest');
  expect(replay(world, found)[2].attributes).toMatchObject({ built: true });
  expect(found.cost).toBeLessThan(1.1 * (167 + 1 + 150 + 2 + 17));
  expect(found.states).toBeLessThan(200);
});

test('a shortage is found without a search, and named', () => {
  const { task } = setUp(HOUSE, 'site.built', [thing('shop'), thing('site', 9), thing('tree1', 1), thing('tree2', 2)]);
  const found = search(task, 'cheapest');
  expect([found.cost, found.states]).toEqual([null, 1]);
  expect(explainPlan(task, found)).toBe('tree1 and tree2 have not got enough logs');
});

test('any number of things can be made and counted, or made and used up', () => {
  const bakery = parse(`
items: { flour: , sold: }
actions:
  grind: { gives: { flour: 1 } }
  bake: { takes: { flour: 2 }, makes: { kind: loaf, count: 3 } }
  carve: { takes: { flour: 2 }, makes: { kind: doll, held: true } }
  sell: { target: shop, tool: doll, reach: touch, requires: holds(tool), removes: tool, gives: { sold: 1 } }
kinds: { loaf: , doll: , shop: }`);
  expect(plan(setUp(bakery, 'count(loaf) >= 100', [thing('loaf')]).task)).toMatchObject({ cost: 99, proven: true });
  expect(plan(setUp(bakery, 'sold >= 30', [thing('shop', 2)]).task).cost).toBe(2 + 30 * 4);
});

test('a number that is used in a way that is not linear has its values listed', () => {
  const doubling = { attributes: { n: { default: 2 } }, actions: { square: { effects: { n: 'n * n' } } } };
  expect(plan(setUp(doubling, 'n % 100 == 36').task).steps).toHaveLength(4);
});
