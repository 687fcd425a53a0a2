import { BehaviourTree, convertMDSLToJSON, State } from 'mistreevous';
import { afterEach, expect, test, vi } from 'vitest';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import { readTrees } from '../../src/decide/import/index.ts';
import { ACTIONS, CONDITIONS, history, importedHistory, LEAVES, scriptedAgent } from './support.ts';

const STATES = { success: State.SUCCEEDED, failure: State.FAILED, running: State.RUNNING };
const DT = 0.25;
afterEach(() => vi.useRealTimers());

function generate(seed) {
  const random = createRandom(seed, 'mdsl');
  const pick = (items) => randomItem(random, items);
  const extras = () =>
    (randomInt(random, 7) === 0 ? ` ${pick(['while', 'until'])}(${pick(CONDITIONS)})` : '') +
    (randomInt(random, 9) === 0 ? ` entry(${pick(ACTIONS)})` : '');
  const node = (depth, mayBranch) => {
    const sort = randomInt(random, depth === 0 ? 4 : 10);
    if (sort < 2) return `action [${pick(ACTIONS)}]${extras()}`;
    if (sort === 2) return `condition [${pick(CONDITIONS)}]`;
    if (sort === 3) return mayBranch && randomInt(random, 2) ? 'branch [Part]' : `wait [${pick([250, 500, 750])}]`;
    const decorator = sort < 6 && pick(['flip', 'succeed', 'fail', 'repeat [2]', 'retry [3]', 'repeat', 'retry']);
    const children = Array.from({ length: decorator ? 1 : 1 + randomInt(random, 3) }, () => node(depth - 1, mayBranch));
    const word = decorator || pick(['sequence', 'sequence', 'selector', 'selector', 'parallel', 'race', 'all']);
    return `${word}${extras()} {\n${children.join('\n')}\n}`;
  };
  return `root {\n${node(4, true)}\n}\nroot [Part] {\n${node(2, false)}\n}`;
}

function peerHistory(definition, seed) {
  const agent = scriptedAgent(seed);
  const leaves = Object.fromEntries([
    ...CONDITIONS.map((name) => [name, () => agent.holds(name)]),
    ...ACTIONS.map((name) => [name, () => STATES[agent.run(name)]]),
  ]);
  vi.useFakeTimers();
  const tree = new BehaviourTree(definition, leaves);
  return history(agent, () => {
    vi.advanceTimersByTime(DT * 1000);
    tree.step();
    return Object.keys(STATES).find((status) => STATES[status] === tree.getState());
  });
}

test('generated trees do what they do in mistreevous, from MDSL and from JSON', () => {
  for (let seed = 0; seed < 400; seed++) {
    const mdsl = generate(seed);
    const expected = peerHistory(mdsl, seed);
    for (const text of [mdsl, JSON.stringify(convertMDSLToJSON(mdsl))])
      expect(importedHistory(readTrees(text).createBrain(LEAVES), seed, DT), mdsl).toEqual(expected);
  }
});

test('arguments reach the leaf, with a $property read from the agent', () => {
  const seen = [];
  const actions = { say: (_agent, _dt, _mind, { values }) => (seen.push(values), 'success') };
  const trees = readTrees('root { action [say, "hi there", 2.5, true, null, $mood] }');
  trees.createBrain({ actions }).spawn({ mood: 'glad' }).tick();
  expect(seen).toEqual([['hi there', 2.5, true, null, 'glad']]);
});

test('a lotto draws by its weights', () => {
  const counts = { a: 0, b: 0 };
  const actions = { a: () => (counts.a++, 'success'), b: () => (counts.b++, 'success') };
  const mind = readTrees('root { lotto [3, 1] { action [a] action [b] } }').createBrain({ actions }).spawn({});
  for (let tick = 0; tick < 4000; tick++) mind.tick();
  expect(counts.a / 4000).toBeCloseTo(0.75, 1);
});

test.each([
  ['root {\n  sequnce { action [a] }\n}', 'a.mdsl:2:3  "sequnce" is not a node. Did you mean "sequence"?'],
  ['root {\n  sequence {\n action [a]\n}', 'a.mdsl:1:1  this "root" has no closing "}".'],
  ['root { branch [A] }\nroot [A] { branch [A] }', 'the tree "A" is used inside itself'],
  ['{ "some": "thing" }', 'this is not a behaviour tree'],
])('%j is refused with its cause', (text, message) => {
  expect(() => readTrees(text, 'a.mdsl')).toThrow(message);
});
