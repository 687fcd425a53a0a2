import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import * as decide from '../../src/decide/index.ts';
import { readBrain } from '../../src/index.ts';
import { luck } from './generated-brains.ts';

const { act, con, sel, seq, steps } = decide;

/** Each ends in a way that depends only on the agent's id and tick. */
const actions = Object.fromEntries(
  ['a', 'b', 'c'].map((name) => [
    name,
    {
      start: (agent) => agent.log.push(`start ${name}`),
      tick: (agent) => (agent.log.push(name), ['success', 'failure', 'running', 'running'][luck(agent, name) % 4]),
      halt: (agent) => agent.log.push(`halt ${name}`),
    },
  ]),
);
const conditions = { low: (agent) => agent.health < 3 };
const options = {
  actions,
  conditions,
  fields: { health: 'number' },
  random: (agent) => (luck(agent, 'draw') % 100) / 100,
};
const [a, b, c, low] = [act('a'), act('b'), act('c'), con('low')];

function play(brain) {
  const agent = { id: 'one', deeds: 0 };
  const mind = brain.spawn(agent);
  return Array.from({ length: 120 }, (_, now) => {
    Object.assign(agent, { tick: now, log: [] }).health = luck(agent, 'health') % 10;
    return [mind.tick(1), ...agent.log].join();
  });
}

test.each([
  ['{ priority: [{ when: health < 3, do: a }, { steps: [b, c] }] }', sel(seq(low, a), steps(b, c))],
  [
    '{ tries: [{ invert: a }, { fail: b }, { succeed: c }] }',
    decide.tries(decide.invert(a), decide.fail(b), decide.succeed(c)),
  ],
  ['{ parallel: [a, { race: [b, c] }] }', decide.parallel(a, decide.race(b, c))],
  ['{ random: [{ weight: 3, do: a }, b] }', decide.pick([3, a], [1, b])],
  ['{ if: low, then: a, else: { steps: [{ wait: 2s }, b] } }', decide.branch(low, a, steps(decide.wait(2), b))],
  ['{ repeat: 3, do: { retry: 2, do: a } }', decide.repeat(decide.retry(a, 2), 3)],
  ['{ cooldown: 3s, timeout: 2s, do: a }', decide.cooldown(3, decide.timeout(2, a))],
  ['{ while: not health >= 3, do: { steps: [a, b] } }', decide.asLongAs(low, steps(a, b))],
  ['{ subtree: careful, with: { limit: 1 + 0.5, job: b } }', seq(low, b)],
  [
    `{ machine: { states: { A: { onEnter: c, do: a }, B: { onExit: c, steps: [b] } },
       transitions: [{ from: any, to: B, when: low }, { from: B, to: A, after: 2s }] } }`,
    decide.machine({
      states: { A: { enter: c, do: a }, B: { exit: c, do: steps(b) } },
      transitions: [
        { from: '*', to: 'B', when: low },
        { from: 'B', to: 'A', after: 2 },
      ],
    }),
  ],
  [
    '{ utility: { inertia: 0.5, options: { a: { score: { of: health, range: [0, 10] } }, rest: { weight: 0.4, do: b } } } }',
    decide.utility({
      inertia: 0.5,
      options: [
        { name: 'a', considerations: [{ name: 'health', input: (agent) => agent.health / 10 }], do: a },
        { name: 'rest', weight: 0.4, do: b },
      ],
    }),
  ],
])('%s does what the same tree does when built in code', (yaml, tree) => {
  const brain = readBrain(`brain: ${yaml}\ntrees: { careful: { when: health < $limit * 2, do: $job } }`, options);

  expect(play(brain)).toEqual(play(decide.createBrain(tree, options)));
});

test('every fault is reported at once, with its line and the nearest name', () => {
  const yaml = `brain:
  priority:
    - { when: helth < 3, do: a }
    - { subtree: carefull }
    - { subtree: careful, with: { limmit: 2 } }
    - { ask: jump }
    - { utility: { options: { b: { score: { of: health, curve: sqare } } } } }
    - { wait: -1 }
trees:
  careful: { when: health < $limit, do: a }`;
  const problems = (() => {
    try {
      return readBrain(yaml, options);
    } catch (error) {
      return error.problems;
    }
  })();
  expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
    expect.stringMatching(/^3 .*"health"\?/),
    expect.stringMatching(/^4 .*"careful"\?/),
    expect.stringMatching(/^5 .*"limit"\?/),
    expect.stringMatching(/^6 "jump" is not one of the body's actions/),
    expect.stringMatching(/^7 .*square/),
    expect.stringMatching(/^8 .*from 0 up/),
  ]);
});

test('trees that double at every level are refused quickly', () => {
  const trees = Array.from({ length: 60 }, (_, n) => `  t${n}: { subtree: t${n + 1}, with: { x: $x + $x } }`);
  const yaml = `brain: { subtree: t0, with: { x: health } }\ntrees:\n${trees.join('\n')}\n  t60: { con: $x > 1 }`;
  expect(() => readBrain(yaml, options)).toThrow('longer than');
});

test('a drawing shows each leaf and transition, and names stay text', () => {
  const name = '</text>"]; click <script>';
  const states = { [name]: seq(low, a), B: b };
  const brain = decide.createBrain(
    decide.machine({ states, transitions: [{ from: name, to: 'B', on: 'ping' }] }),
    options,
  );
  const texts = [];
  const parser = new SaxesParser();
  parser.on('text', (text) => texts.push(text));
  parser.write(decide.drawBrain(brain)).close();
  expect(texts).toEqual(expect.arrayContaining([name, 'low', 'a', 'b', 'on ping']));
  const mermaid = decide.drawMermaid(brain);
  expect(mermaid).toContain('==>|"on ping"|');
  for (const line of mermaid.trim().split('\n').slice(1)) expect(line).toMatch(/^[^"]*("[^"<>\]]*")?[^"]*$/);
});
