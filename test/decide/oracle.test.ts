import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashWords } from '../../src/core/hash.ts';
import { act, branch, con, createBrain, machine, sel, seq, steps, timeout } from '../../src/decide/index.ts';

const { shape } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(['con'], ['act']),
    fc.tuple(fc.constantFrom('sel', 'seq', 'steps'), fc.array(tie('shape'), { maxLength: 4 })),
    fc.tuple(fc.constantFrom('branch', 'machine', 'timeout'), fc.tuple(tie('shape'), tie('shape'))),
  ),
}));

/** Leaves answer by a hash of their name and the tick, and log what they are asked. */
function build([type, shapes = []], name = 'n') {
  const children = shapes.map((child, index) => build(child, `${name}${index}`));
  const luck = (agent, label) => hashWords([label, agent.tick])[0];
  const test = (label) => con(label, (agent) => (agent.log.push(label), luck(agent, label) % 3 > 0));
  if (type === 'con') return test(name);
  if (type === 'branch') return branch(test(name), children[0], children[1]);
  if (type === 'timeout') return timeout(3, children[0]);
  if (type === 'machine') {
    const transitions = [
      { from: 'A', to: 'B', when: test(`${name}a`) },
      { from: 'B', to: 'A', when: test(`${name}b`) },
    ];
    return machine({ states: { A: children[0], B: children[1] }, transitions });
  }
  if (type !== 'act') return { sel, seq, steps }[type](...children);
  return act(name, {
    start: (agent) => agent.log.push(`start ${name}`),
    tick: (agent) => (agent.log.push(name), ['running', 'running', 'success', 'failure'][luck(agent, name) % 4]),
    halt: (agent) => agent.log.push(`halt ${name}`),
  });
}

/** The textbook way: one object to a node, each holding its own state. */
function interpret(node, agent, parent = null) {
  const self = { running: null, active: false, rival: null };
  const make = (child) => interpret(child, agent, self);
  const children = (node.children ?? [node.yes, node.no, node.child].filter(Boolean)).map(make);
  const states = Object.fromEntries(
    Object.entries(node.states ?? {}).map(([name, tree]) => [name, interpret(tree, agent)]),
  );
  self.halt = () => {
    if (self.active) node.action?.halt(agent);
    self.running?.halt();
    Object.assign(self, { running: null, active: false });
  };
  self.makeWay = () => {
    if (self.rival) self.halt();
    self.rival = null;
    parent?.makeWay();
  };
  const run = (child) => {
    self.rival = self.running !== child && ['sel', 'branch'].includes(node.type) ? self.running : null;
    const status = child.tick();
    self.rival = null;
    if (status === 'running' && self.running !== child) self.running?.halt();
    if (status === 'running' || self.running === child) self.running = status === 'running' ? child : null;
    return status;
  };
  const decide = () => {
    if (node.type === 'con') return node.test(agent) ? 'success' : 'failure';
    if (node.type === 'branch') return run(children[node.condition.test(agent) ? 0 : 1]);
    if (node.children) {
      const onward = node.type === 'sel' ? 'failure' : 'success';
      const first = node.type === 'steps' ? Math.max(0, children.indexOf(self.running)) : 0;
      for (const child of children.slice(first)) {
        const status = run(child);
        if (status !== onward) return status;
      }
      return onward;
    }
    if (!self.active) {
      parent?.makeWay();
      node.action?.start(agent);
      Object.assign(self, { active: true, left: node.seconds, state: 'A' });
    }
    if (node.type === 'act') return node.action.tick(agent);
    if (node.type === 'timeout') return self.left-- > 0 ? run(children[0]) : 'failure';
    const exit = node.transitions.find(({ from, when }) => from === self.state && when.test(agent));
    if (exit) states[self.state].halt();
    self.state = exit?.to ?? self.state;
    (self.running = states[self.state]).tick();
    return 'running';
  };
  self.tick = () => {
    const status = decide();
    if (status !== 'running') {
      self.active = false;
      self.halt();
    }
    return status;
  };
  return self;
}

/** Conditions that are tested on the way may come before or after a halt; all else must be in order. */
const split = (log) => [
  log.filter((line) => !line.startsWith('halt')),
  log.filter((line) => line.startsWith('halt')).sort(),
];

test('generated brains, saved and loaded at every tick, agree with a recursive interpreter', () => {
  fc.assert(
    fc.property(shape, (drawn) => {
      const tree = build(drawn);
      const [ours, theirs] = [{}, {}];
      const brain = createBrain(tree);
      const oracle = interpret(tree, theirs);
      let mind = brain.spawn(ours);
      for (let tick = 0; tick < 25; tick++) {
        for (const agent of [ours, theirs]) Object.assign(agent, { tick, log: [] });
        expect(mind.tick(1)).toBe(oracle.tick());
        expect(split(ours.log)).toEqual(split(theirs.log));
        mind = brain.spawn(ours, JSON.parse(JSON.stringify(mind.save())));
      }
    }),
    { seed: 2, numRuns: 600 },
  );
});
