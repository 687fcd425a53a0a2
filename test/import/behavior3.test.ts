import b3 from 'behavior3js';
import { afterEach, expect, test, vi } from 'vitest';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import { readTrees } from '../../src/decide/import/index.ts';
import { ACTIONS, CONDITIONS, history, importedHistory, LEAVES, scriptedAgent } from './support.ts';

const STATES = { success: b3.SUCCESS, failure: b3.FAILURE, running: b3.RUNNING };
// Its Repeater looks for the package in a global.
vi.stubGlobal('b3', b3);
afterEach(() => vi.useRealTimers());

function generate(seed) {
  const random = createRandom(seed, 'b3');
  const pick = (items) => randomItem(random, items);
  const nodes = {};
  const add = (name, rest = {}) => {
    const id = `n${Object.keys(nodes).length}`;
    nodes[id] = { id, name, properties: {}, ...rest };
    return id;
  };
  const node = (depth) => {
    const sort = randomInt(random, depth === 0 ? 4 : 10);
    if (sort < 3) return add(pick([...ACTIONS, ...CONDITIONS]));
    if (sort === 3) return add(pick(['Succeeder', 'Failer', 'Wait']), { properties: { milliseconds: 500 } });
    if (sort < 6) {
      const name = pick(['Inverter', 'MaxTime', 'Repeater', 'RepeatUntilFailure', 'RepeatUntilSuccess']);
      return add(name, { child: node(depth - 1), properties: { maxLoop: 2 + randomInt(random, 2), maxTime: 500 } });
    }
    const children = Array.from({ length: 1 + randomInt(random, 3) }, () => node(depth - 1));
    return add(pick(['Sequence', 'Priority', 'MemSequence', 'MemPriority']), { children });
  };
  return { id: 'tree', title: 'Generated', root: node(3), nodes };
}

function peerHistory(data, seed) {
  vi.useFakeTimers();
  const agent = scriptedAgent(seed);
  const leaves = Object.fromEntries([
    ...CONDITIONS.map((name) => [name, b3.Class(b3.Condition, { tick: () => (agent.holds(name) ? 1 : 2) })]),
    ...ACTIONS.map((name) => [name, b3.Class(b3.Action, { tick: () => STATES[agent.run(name)] })]),
  ]);
  const tree = new b3.BehaviorTree();
  tree.load(data, leaves);
  const board = new b3.Blackboard();
  let sound = 0;
  const told = history(agent, () => {
    // behavior3js can leave open a node that was interrupted. From then on it is no guide.
    const running = board.get('openNodes', tree.id).map(({ id }) => id);
    const isSound = Object.keys(data.nodes).every((id) => !board.get('isOpen', tree.id, id) === !running.includes(id));
    if (isSound && sound === agent.tick - 1) sound++;
    vi.advanceTimersByTime(250);
    const state = tree.tick(agent, board);
    return Object.keys(STATES).find((status) => STATES[status] === state);
  });
  return told.slice(0, sound);
}

test('generated trees do what they do in behavior3js', () => {
  let compared = 0;
  for (let seed = 0; seed < 400; seed++) {
    const data = generate(seed);
    const brain = readTrees(JSON.stringify(data)).createBrain(LEAVES);
    const expected = peerHistory(data, seed);
    expect(importedHistory(brain, seed, 0.25).slice(0, expected.length), JSON.stringify(data)).toEqual(expected);
    compared += expected.length;
  }
  expect(compared).toBeGreaterThan(7000);
});

test('a Limiter lets its child end so many times, and then fails', () => {
  const nodes = { r: { name: 'Limiter', properties: { maxLoop: 2 }, child: 's' }, s: { name: 'Succeeder' } };
  const mind = readTrees(JSON.stringify({ root: 'r', nodes }))
    .createBrain()
    .spawn({});
  expect([mind.tick(), mind.tick(), mind.tick()]).toEqual(['success', 'success', 'failure']);
});

test('a project, bare or wrapped, runs its subtrees by id and lists its custom nodes', () => {
  const tree = (id, nodes) => ({ id, title: `Tree ${id}`, root: 'r', nodes });
  const project = {
    trees: [
      tree('t1', { r: { name: 'Twice', child: 's' }, s: { name: 't2' } }),
      tree('t2', { r: { name: 'Sequence', children: ['c', 'a'] }, c: { name: 'c0' }, a: { name: 'a0' } }),
    ],
    custom_nodes: [{ name: 'c0', category: 'condition' }],
  };
  for (const file of [project, { name: 'Game', data: project }]) {
    const imported = readTrees(JSON.stringify(file));
    expect(imported).toMatchObject({ main: 'Tree t1', conditions: ['c0'], actions: ['a0'], controls: ['Twice'] });
    expect(() => imported.createBrain(LEAVES)).toThrow('"Twice" is not a control');
    const Twice = ({ children: [child] }) => ({ tick: (_, dt, mind) => (child.tick(mind, dt), child.tick(mind, dt)) });
    let calls = 0;
    const leaves = { conditions: { c0: () => true }, actions: { a0: () => (calls++, 'success') } };
    imported
      .createBrain({ ...leaves, controls: { Twice } })
      .spawn({})
      .tick();
    expect(calls).toBe(2);
  }
});

test("a number that is the host's own expression is listed, and the game supplies it", () => {
  const nodes = {
    all: { name: 'MemSequence', children: ['loop', 'rest'] },
    loop: { name: 'Repeater', properties: { maxLoop: '$:attacks()' }, child: 'hit' },
    hit: { name: 'Hit' },
    rest: { name: 'Wait', properties: { milliseconds: '{pause}' } },
  };
  const imported = readTrees(JSON.stringify({ root: 'all', nodes }));
  expect(imported.values).toEqual(['$:attacks()', '{pause}']);
  expect(() => imported.createBrain()).toThrow(/Hit[^]*"\$:attacks\(\)"\. Give its number in "values"[^]*\{pause\}/);

  const actions = { Hit: (orc) => (orc.hits++, 'success') };
  const brain = imported.createBrain({ actions, values: { '$:attacks()': (orc) => orc.attacks, '{pause}': 250 } });
  const orc = { attacks: 3, hits: 0 };
  const mind = brain.spawn(orc);
  expect([0, 1, 2, 3].map(() => mind.tick(0.1))).toEqual(['running', 'running', 'running', 'success']);
  orc.attacks = 2;
  mind.tick(0.1);
  expect(orc.hits).toBe(5);
  expect(() => brain.spawn({}).tick()).toThrow('"$:attacks()" must be a number, not undefined');
});
