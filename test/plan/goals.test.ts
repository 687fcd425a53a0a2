import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import { createTask, explainPlan, plan } from '../../src/plan/index.ts';
import { attempt, createRules, createThing } from '../../src/rules/index.ts';

const thing = (id, x = 0, attributes = {}) =>
  createThing(id, id.replace(/\d/, ''), { x, y: 0, w: 0.1, h: 0.1 }, attributes);

function solve(yaml, goal, things = [], options = {}) {
  const definition = parse(yaml);
  const rules = createRules({ ...definition, kinds: { me: { can: 'all' }, ...definition.kinds } });
  const task = createTask({ rules, self: thing('me'), things, goal, ...options });
  const result = plan(task, options);
  return { ...result, task, why: explainPlan(task, result) };
}

describe.each(['cheapest', 'quick'])('%s', (mode) => {
  test('of twin actions costing 999 and 15, in either order, it takes the 15', () => {
    const twins = ['dear: { cost: 999, effects: { done: true } }', 'cheap: { cost: 15, effects: { done: true } }'];
    for (const order of [twins, [...twins].reverse()])
      expect(
        solve(`{ attributes: { done: { default: false } }, actions: { ${order} } }`, 'done', [], { mode }).cost,
      ).toBe(15);
  });

  test('it fetches the axe and chops, for 5, rather than gather for 8', () => {
    const rules = `
attributes: { armed: { default: false }, warm: { default: false } }
actions:
  gather: { cost: 8, effects: { warm: true } }
  fetch: { effects: { armed: true } }
  chop: { cost: 4, requires: armed, effects: { warm: true } }`;
    expect(solve(rules, 'warm', [], { mode })).toMatchObject({ cost: 5, steps: ['(fetch)', '(chop)'] });
  });

  test('wanting food and money, it earns, buys and earns', () => {
    const rules = `
attributes: { money: { default: false }, food: { default: false } }
actions:
  earn: { effects: { money: true } }
  buy: { requires: money, effects: { money: false, food: true } }`;
    expect(solve(rules, 'food and money', [], { mode }).steps).toEqual(['(earn)', '(buy)', '(earn)']);
  });

  test('it counts: five gathers for 5 wood, and 11 steps of 10 for more than 100', () => {
    const adding = (amount) =>
      `{ attributes: { wood: {} }, actions: { gather: { effects: { wood: wood + ${amount} } } } }`;
    expect(solve(adding(1), 'wood >= 5', [], { mode })).toMatchObject({ cost: 5, proven: mode === 'cheapest' });
    expect(solve(adding(10), 'wood > 100', [], { mode }).cost).toBe(11);
    expect(solve(adding(1), 'wood < 0', [], { mode }).status).toBe('budget');
    expect(solve(adding(1).replace('wood: {}', 'wood: { max: 9 }'), 'wood > 9', [], { mode }).status).toBe(
      'impossible',
    );
  });
});

const DOORS = `
attributes: { open: { default: false }, locked: { default: true }, code: { type: text, hidden: true } }
actions:
  take: { reach: touch, requires: target.holder == null, effects: { target.holder: self } }
  unlock:
    target: door
    reach: touch
    requires: { that: holds(tool), need: I need a key }
    verify: [{ that: tool.code == target.code, else: No., need: it must fit }]
    effects: { target.locked: false }
  open: { target: door, reach: touch, verify: [{ that: not target.locked, else: Locked., need: it must be unlocked }], effects: { target.open: true } }
kinds: { door: , key: { offers: take, enables: unlock }, pebble: { offers: take } }`;

test('a plan is explained backwards from its goal', () => {
  expect(solve(DOORS, 'door.open', [thing('door', 3), thing('key', -1)])).toMatchObject({
    steps: ['(walk key)', '(take key)', '(walk door)', '(unlock door key)', '(open door)'],
    cost: 8,
    why: 'the goal is door.open; to open door, it must be unlocked; to unlock door with key, I need a key',
  });
});

test('with a locked door and no key, the failure names the missing key', () => {
  expect(solve(DOORS, 'door.open', [thing('door', 3)])).toMatchObject({
    status: 'impossible',
    why: 'to open door, it must be unlocked; to unlock door, I need some key, and know of none',
  });
  const wrong = [thing('door', 3, { code: 'a' }), thing('key', 1, { code: 'b' })];
  expect(solve(DOORS, 'door.open', wrong).why).toContain('to unlock door with key, it must fit');
});

test('what cannot matter is not grounded', () => {
  const many = (kind) =>
    Array.from({ length: 500 }, (_, index) => ({ ...thing(kind, 10 + index), id: `${kind}-${index}` }));
  const [few, crowded] = [[], [...many('pebble'), ...many('door')]].map((more) =>
    solve(DOORS, 'door.open', [thing('door', 3), thing('key', -1), ...more]),
  );
  expect([crowded.cost, crowded.task.variables.length]).toEqual([few.cost, few.task.variables.length]);
});

test('with trees at 1 and 3, and the bank 5 from the first and 1 from the second, it takes the second', () => {
  const rules = `
attributes: { wood: { default: false }, paid: { default: false } }
actions:
  chop: { target: tree, reach: touch, cost: 0, effects: { wood: true } }
  sell: { target: bank, reach: touch, cost: 0, requires: wood, effects: { paid: true } }
kinds: { tree: , bank: }`;
  const costs = { 'null tree1': 1, 'null tree2': 3, 'tree1 bank': 5, 'tree2 bank': 1 };
  const walkCost = (from, to) => costs[`${from.thing} ${to.thing}`] ?? Infinity;
  const { cost, steps } = solve(rules, 'paid', [thing('tree1', 1), thing('tree2', 3), thing('bank', 9)], { walkCost });
  expect([cost, steps[1]]).toEqual([4, '(chop tree2)']);
});

test('two boxes are delivered to one drop point, one at a time', () => {
  const rules = `
actions:
  lift: { target: box, reach: touch, requires: [target.holder == null, 'count(box, holds(it)) == 0'], effects: { target.holder: self } }
  deliver: { target: bay, tool: box, reach: touch, requires: holds(tool), effects: { tool.holder: target } }
kinds: { box: , bay: }`;
  const { steps, cost } = solve(rules, 'every(box, it.holder == bay)', [
    thing('box1', 1),
    thing('box2', 2),
    thing('bay', 5),
  ]);
  expect([steps.filter((step) => step.startsWith('(deliver')), cost]).toEqual([
    ['(deliver bay box1)', '(deliver bay box2)'],
    15,
  ]);
});

test('things are made, used up and thrown', () => {
  const rules = `
attributes: { rung: { default: false } }
actions:
  bake: { target: clay, reach: touch, removes: target, makes: { kind: ball, held: true } }
  hurl: { target: bell, tool: ball, reach: 6, requires: holds(tool), throws: true, effects: { target.rung: true } }
kinds: { clay: , ball: , bell: }`;
  expect(solve(rules, 'bell.rung', [thing('clay', 5), thing('bell', 10)]).steps).toEqual([
    '(walk clay)',
    '(bake clay)',
    '(hurl bell new ball)',
  ]);
  expect(solve(rules, 'bell.rung', [thing('bell', 10)]).why).toContain('I need some clay');
});

test('on generated rules with numbers, the cost is the least that attempting everything finds', () => {
  let solved = 0;
  for (let seed = 0; seed < 150; seed++) {
    const random = createRandom(seed, 'rules');
    const pick = (items) => randomItem(random, items);
    const number = () => pick(['a', 'b', 'target.a']);
    const test = () =>
      pick([
        `${number()} ${pick(['<', '>=', '!='])} ${pick([1, 2, number()])}`,
        `f or ${number()} == 0`,
        'not target.f',
        'some(box, it.f)',
      ]);
    const effect = () =>
      pick([
        [number(), `${number()} ${pick(['+ 1', '+ 2', '- 1', '* 2'])}`],
        [pick(['f', 'target.f']), test()],
      ]);
    const actions = Object.fromEntries(
      [0, 1, 2, 3].map((index) => [
        `do${index}`,
        {
          target: 'box',
          cost: randomInt(random, 5),
          requires: test(),
          effects: Object.fromEntries([effect(), effect()]),
        },
      ]),
    );
    const attributes = { a: { min: 0, max: 3 }, b: { min: 0, max: 3 }, f: { default: false } };
    const rules = createRules({ attributes, actions, kinds: { me: { can: 'all' }, box: null } });
    const start = () => ['me', 'box1', 'box2'].map((id) => thing(id, 0, { a: 0, b: 1, f: false }));

    const [done, open] = [new Set(), [{ things: start(), cost: 0 }]];
    let least = null;
    while (open.length > 0 && least === null) {
      const { things, cost } = open.sort((x, y) => y.cost - x.cost).pop();
      const key = JSON.stringify(things.map((one) => one.attributes));
      if (things[0].attributes.b >= 2 && things.slice(1).some((one) => one.attributes.a === 2)) least = cost;
      if (done.has(key)) continue;
      done.add(key);
      for (const [name, action] of rules.actions) {
        for (const target of [1, 2]) {
          const next = things.map((one) => ({ ...one, attributes: { ...one.attributes } }));
          const view = { tick: 0, hz: 1, ofKind: () => next.slice(1) };
          if (attempt(rules, action, { view, self: next[0], target: next[target], tool: null }).ok)
            open.push({ things: next, cost: cost + actions[name].cost });
        }
      }
    }
    const [self, ...things] = start();
    expect(
      plan(createTask({ rules, self, things, goal: 'b >= 2 and some(box, it.a == 2)' })).cost,
      JSON.stringify(actions),
    ).toBe(least);
    solved += Number(least !== null);
  }
  expect(solved).toBeGreaterThan(15);
});
