import { describe, expect, test } from 'vitest';
import * as decide from '../../src/decide/index.ts';
import { flag, instant, lasting, lastingHooks, spawn, ticks } from './support.ts';

const { act, ask, boardKey, con, createBrain, createGroup, machine, sel, seq, subtree, utility } = decide;
const hooked = (name) => ({ enter: instant(`enter ${name}`), exit: instant(`exit ${name}`) });

describe('machines', () => {
  test('a state that leaves while it is entered is exited properly', () => {
    const { agent, mind } = spawn(
      machine({
        states: { A: hooked('A'), B: hooked('B'), C: hooked('C') },
        transitions: [
          { from: 'A', to: 'B', on: 'go' },
          { from: 'B', to: 'C' },
        ],
      }),
    );
    mind.tick();
    mind.send('go');
    mind.tick();
    expect(agent.log).toEqual(['enter A', 'exit A', 'enter B', 'exit B', 'enter C']);
  });

  test('a cycle of such states is an error that names them', () => {
    const transitions = [
      { from: 'PING', to: 'PONG' },
      { from: 'PONG', to: 'PING' },
    ];
    const { mind } = spawn(machine({ states: { PING: {}, PONG: {} }, transitions }));
    expect(() => mind.tick()).toThrow(/without end: (PING, PONG, PING|PONG, PING, PONG)/);
  });

  test('a pushed state is come back to, and an inner machine with history is where it was', () => {
    const work = machine({
      history: true,
      states: { fetch: {}, carry: {} },
      transitions: [{ from: 'fetch', to: 'carry', on: 'got' }],
    });
    const { mind } = spawn(
      machine({
        states: { WORK: work, FLEE: {} },
        transitions: [
          { from: '*', to: 'FLEE', push: true, on: 'wolf' },
          { from: 'FLEE', pop: true, after: 2 },
        ],
      }),
    );
    const after = (message) => (mind.send(message), mind.tick(1), mind.states.join('.'));
    expect(['', 'got', 'wolf', '', ''].map(after)).toEqual(['WORK.fetch', 'WORK.carry', 'FLEE', 'FLEE', 'WORK.carry']);
  });
});

describe('utility', () => {
  const hunt = (inertia) =>
    utility({
      inertia,
      options: [
        {
          name: 'hunt',
          targets: (agent) => agent.prey,
          considerations: [{ name: 'worth', input: (_, target) => target.worth }],
          do: act('bite', (agent, _, mind) => (agent.log.push(mind.target.id), 'running')),
        },
      ],
    });
  const prey = (...worths) => worths.map((worth, id) => ({ id, worth }));

  test('of targets scored 3, 9 and 9 the first 9 wins, and with it gone the other', () => {
    const { agent, mind } = spawn(hunt(0), { prey: prey(3, 9, 9) });
    mind.tick();
    agent.prey.splice(1, 1);
    mind.tick();
    expect(agent.log).toEqual([1, 2]);
  });

  test('inertia keeps a choice until a rival is clearly better', () => {
    const { agent, mind } = spawn(hunt(0.2));
    for (const rival of [9, 11, 13]) {
      agent.prey = prey(10, rival);
      mind.tick();
    }
    expect(agent.log).toEqual([0, 0, 1]);
  });
});

describe('actions that compete', () => {
  const tree = sel(
    seq(
      con('wish', (agent) => agent.wish === 'b'),
      ask('b'),
    ),
    seq(flag('wantsA'), ask('a')),
    instant('next branch'),
  );
  const contest = (a, b) => {
    const body = { a: { ...lastingHooks('a'), ...a }, b: { ...lastingHooks('b'), ...b } };
    const { agent, mind } = spawn(tree, { wantsA: true }, { body });
    ticks(mind, 2, 1);
    Object.assign(agent, { wish: 'b', wantsA: false });
    mind.tick(1);
    return agent.log.join(', ');
  };

  test.each([
    [
      'a higher priority replaces, after a halt',
      { priority: 1, holds: true },
      { priority: 2 },
      'start a, halt a, start b',
    ],
    ['so does an equal one', {}, {}, 'start a, halt a, start b'],
    ['unless the running action holds its place', { holds: true }, {}, 'start a, next branch'],
    ['a lower one is dropped', { priority: 2 }, { priority: 1 }, 'start a, next branch'],
    ['an unavailable one fails', {}, { priority: 9, available: () => false }, 'start a, next branch'],
    ['nothing is asked before the reaction time is up', { reaction: 3 }, { priority: 9 }, 'start a'],
    ['and then it is', { reaction: 2 }, { priority: 9 }, 'start a, halt a, start b'],
  ])('%s', (_, a, b, log) => expect(contest(a, b)).toBe(log));

  test('an action that ends at once leaves none running, so the mind thinks on the next tick', () => {
    const body = { a: { ...lastingHooks('a', 1), reaction: 'never' }, b: lastingHooks('b') };
    const { agent, mind } = spawn(tree, { wantsA: true }, { body });
    ticks(mind, 2, 1);
    expect([agent.log, mind.pose]).toEqual([['start a', 'start a'], null]);
  });
});

describe('groups', () => {
  test("one character's error keeps its cause, names it and the node, and stops no other", () => {
    const cause = new Error('no such door');
    const open = (agent) => {
      if (agent.id === 'ann') throw cause;
      return ((agent.done = true), 'success');
    };
    const brain = createBrain(sel(seq(act('open', open))));
    const group = createGroup();
    const [, bob] = ['ann', 'bob'].map((id) => group.add(brain.spawn({ id })).agent);
    expect(group.tick()).toMatchObject([{ character: 'ann', node: 'sel/0/seq/0/open', cause }]);
    expect(bob.done).toBe(true);
  });

  test("a group's entries are shared, a character's are its own, and each keeps its type", () => {
    const [alarm, ammo] = [boardKey('alarm', false, 'group'), boardKey('ammo', 6)];
    const group = createGroup();
    const [ann, bob] = [0, 1].map(() => group.add(createBrain(seq()).spawn({})));
    ann.set(alarm, true);
    ann.set(ammo, 1);
    expect([bob.get(alarm), bob.get(ammo), ann.get(ammo)]).toEqual([true, 6, 1]);
    expect(() => ann.set(ammo, 'none')).toThrow('takes number');
  });

  test('replacing a stored tree halts what runs in it', () => {
    const { agent, mind } = spawn(subtree('job'), {}, { trees: { job: lasting('sweep') } });
    const group = createGroup();
    group.add(mind);
    group.tick();
    group.replace('job', lasting('cook'));
    group.tick();
    expect(agent.log).toEqual(['start sweep', 'halt sweep', 'start cook']);
  });
});
