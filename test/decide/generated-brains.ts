import { hashWords } from '../../src/core/hash.ts';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import * as decide from '../../src/decide/index.ts';

/** Leaves answer by a hash of their name, the tick and how much has been done in it. */
export const luck = (agent, name) => hashWords([name, agent.tick, agent.deeds])[0];

const STATUSES = ['running', 'running', 'success', 'failure'];

function hooks(name) {
  return {
    available: (agent) => luck(agent, `may ${name}`) % 8 > 0,
    start: (agent) => agent.log.push(`start ${name}`),
    tick: (agent) => (agent.log.push(name), agent.deeds++, STATUSES[luck(agent, name) % 4]),
    halt: (agent) => agent.log.push(`halt ${name}`),
  };
}

/** A brain of every kind of node, all of whose leaves go by name. */
export function generateBrain(seed) {
  const stream = createRandom(seed);
  const below = (count) => randomInt(stream, count);
  const options = { conditions: {}, actions: {}, trees: {}, inputs: {}, body: {}, targets: {} };
  let count = 0;
  const register = (kind, make) => {
    const name = `${kind[0]}${count++}`;
    options[kind][name] = make(name);
    return name;
  };
  for (const [index, priority] of [1, 1, 2].entries()) {
    options.body[`b${index}`] = { ...hooks(`b${index}`), priority, holds: index === 1 };
  }
  options.targets.some = (agent) => [1, 2, 3].filter((target) => hashWords([target, agent.tick >> 2])[0] % 3 > 0);

  const con = () => decide.con(register('conditions', (name) => (agent) => luck(agent, name) % 4 > 0));
  const outcome = () => randomItem(stream, ['success', 'failure']);
  const exit = () => decide.act(register('actions', (name) => (agent) => (agent.log.push(`exit ${name}`), 'success')));
  const leaves = [
    con,
    () => decide.act(register('actions', hooks)),
    () => decide.act(register('actions', hooks)),
    () => decide.act(register('actions', (name) => hooks(name).tick)),
    () => (below(2) ? decide.wait(below(3)) : decide.ask(`b${below(3)}`)),
  ];
  const transition = () => ({
    from: randomItem(stream, 'AB*'),
    ...randomItem(stream, [{ to: 'A' }, { to: 'B' }, { to: 'B', push: true }, { pop: true }, { to: 'END' }]),
    ...randomItem(stream, [
      { when: con() },
      { on: 'ping' },
      { after: 2 },
      { done: outcome() },
      { after: 1, when: con() },
    ]),
  });

  function node(depth) {
    if (depth === 0 || below(5) === 0) return randomItem(stream, leaves)();
    const child = () => node(depth - 1);
    const children = () => Array.from({ length: below(4) + Number(below(8) > 0) }, child);
    const state = () => ({ enter: leaves[3](), do: child(), exit: exit() });
    const option = (name) => ({
      name,
      do: child(),
      targets: below(2) ? 'some' : undefined,
      considerations: [{ name: register('inputs', (input) => (agent, target) => luck(agent, input + target) % 5) }],
    });
    const list = (type) => () => decide[type](...children());
    return randomItem(stream, [
      ...['sel', 'sel', 'sel', 'seq', 'seq', 'steps', 'steps', 'tries', 'parallel', 'race'].map(list),
      () => decide[randomItem(stream, ['invert', 'succeed', 'fail'])](child()),
      () => decide[randomItem(stream, ['repeat', 'retry'])](child(), randomItem(stream, [undefined, 0, 1, 3])),
      () => decide.branch(con(), child(), child()),
      () => decide.timeout(below(4), child(), outcome()),
      () => decide.cooldown(below(4), child()),
      () => decide[randomItem(stream, ['asLongAs', 'asLongAs', 'until'])](con(), child(), outcome()),
      () => decide.pick(...children().map((one) => [below(3), one])),
      () => decide.subtree(register('trees', child)),
      () => decide.utility({ options: ['x', 'y'].map(option), inertia: below(2) }),
      () =>
        decide.machine({
          history: below(2) === 0,
          states: { A: state(), B: state(), END: outcome() },
          transitions: Array.from({ length: below(5) }, transition),
        }),
    ])();
  }
  return { tree: node(4), options };
}
