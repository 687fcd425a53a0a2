import { describe, expect, test } from 'vitest';
import { act, branch, con, createBrain, machine, sel, seq, steps, timeout } from '../../src/decide/index.ts';
import { flag, lasting, spawn, ticks } from './support.ts';

describe('trees', () => {
  test('steps starts each child once, and goes on in the same tick', () => {
    const { agent, mind } = spawn(steps(lasting('A', 2), lasting('B', 3)));
    expect(ticks(mind, 4)).toEqual(['running', 'running', 'running', 'success']);
    expect(agent.log).toEqual(['start A', 'start B']);
  });

  test('an interrupted action is halted before its successor starts, and starts afresh later', () => {
    const { agent, mind } = spawn(sel(seq(flag('sees'), lasting('fight')), lasting('walk')));
    for (agent.sees of [false, false, true, true, false]) mind.tick();
    expect(agent.log).toEqual(['start walk', 'halt walk', 'start fight', 'halt fight', 'start walk']);
  });

  test('a guarded plain function also comes after the halt', () => {
    const chase = (agent) => (agent.log.push('chase'), 'success');
    const options = { conditions: { sees: (agent) => agent.sees }, actions: { chase } };
    const { agent, mind } = spawn(sel(seq(con('sees'), act('chase')), lasting('walk')), {}, options);
    for (agent.sees of [false, true]) mind.tick();
    expect(agent.log).toEqual(['start walk', 'halt walk', 'chase']);
  });

  test('an action whose guard turns false is halted exactly once', () => {
    const { agent, mind } = spawn(seq(flag('c'), lasting('go')));
    for (agent.c of [true, false, false]) mind.tick();
    expect(agent.log).toEqual(['start go', 'halt go']);
  });

  test.each([
    ['an instant action', seq(act('now', { tick: () => 'success' }), lasting('long'))],
    [
      'a function that fails',
      sel(
        act('try', () => 'failure'),
        lasting('long'),
      ),
    ],
    ['an unavailable action', sel(act('try', { available: () => false, tick: () => 'running' }), lasting('long'))],
  ])('%s before a long action does not restart it', (_, tree) => {
    const { agent, mind } = spawn(tree);
    ticks(mind, 3);
    expect(agent.log).toEqual(['start long']);
  });

  test('a guard that turns false between two steps of one tick stops the second', () => {
    const disarm = act('disarm', (agent) => ((agent.armed = false), 'success'));
    const { agent, mind } = spawn(steps(seq(flag('armed'), disarm), seq(flag('armed'), lasting('fire'))), {
      armed: true,
    });
    expect(mind.tick()).toBe('failure');
    expect(agent.log).toEqual([]);
  });

  test('a decision tree never falls through to its other side', () => {
    const { agent, mind } = spawn(
      branch(
        flag('c'),
        act('fail', () => 'failure'),
        lasting('no'),
      ),
    );
    expect([false, true].map((c) => ((agent.c = c), mind.tick()))).toEqual(['running', 'failure']);
    expect(agent.log).toEqual(['start no', 'halt no']);
  });

  test('a timeout halts once and fails, and gets its full time again', () => {
    const { agent, mind } = spawn(timeout(2, lasting('endless')));
    expect(ticks(mind, 6, 1)).toEqual(['running', 'running', 'failure', 'running', 'running', 'failure']);
    expect(agent.log).toEqual(['start endless', 'halt endless', 'start endless', 'halt endless']);
  });

  test('every misspelt name is reported at once, also in a branch that never runs', () => {
    const tree = sel(act('walk'), seq(con('sess'), act('chse')), act('constructor'));
    const options = { conditions: { sees: () => true }, actions: { walk: () => 'running', chase: () => 'running' } };
    expect(() => createBrain(tree, options)).toThrow(
      /"sess" at sel\/1\/seq\/0\/sess is not a condition. Did you mean "sees"\?\n.*Did you mean "chase"\?\n.*"constructor"/,
    );
  });

  test('an action that returns no status is named', () => {
    expect(() => spawn(sel(act('walk', () => undefined))).mind.tick()).toThrow('sel/0/walk returned undefined');
  });
});

describe('machines', () => {
  const guard = machine({
    states: { CALM: steps(lasting('walk', 2), lasting('pause', 2)), ALERT: lasting('chase'), DONE: 'success' },
    transitions: [
      { from: 'CALM', to: 'ALERT', when: flag('sees') },
      { from: 'CALM', to: 'DONE', when: flag('sees') },
      { from: 'ALERT', to: 'DONE', when: flag('caught') },
    ],
  });

  test('the first transition that holds is taken, one to a tick, after a halt', () => {
    const onTransition = (agent, from, to) => agent.log.push(`${from} to ${to}`);
    const { agent, mind } = spawn(guard, {}, { onTransition });
    expect(mind.state).toBe('CALM');
    mind.tick();
    Object.assign(agent, { sees: true, caught: true });
    expect(ticks(mind, 2)).toEqual(['running', 'success']);
    expect(agent.log).toEqual([
      'start walk',
      'halt walk',
      'CALM to ALERT',
      'start chase',
      'halt chase',
      'ALERT to DONE',
    ]);
  });

  test('a tree that leaves a machine halts its action, and comes back to its initial state', () => {
    const { agent, mind } = spawn(sel(seq(flag('hurt'), lasting('flee')), guard), { sees: true });
    mind.tick();
    Object.assign(agent, { sees: false, hurt: true });
    mind.tick();
    expect(mind.state).toBe(null);
    agent.hurt = false;
    mind.tick();
    expect(mind.state).toBe('CALM');
    expect(agent.log).toEqual(['start chase', 'halt chase', 'start flee', 'halt flee', 'start walk']);
  });

  test('a mind says why it does what it does', () => {
    const { mind } = spawn(sel(seq(flag('hurt'), lasting('flee')), seq(flag('awake'), guard)), {
      awake: true,
      sees: true,
    });
    mind.tick();
    expect(mind.why()).toMatchObject({
      action: 'chase',
      reasons: [
        { type: 'passedOver', name: 'hurt' },
        { type: 'condition', name: 'awake', held: true },
        { type: 'state', state: 'ALERT', entered: { from: 'CALM', when: 'sees' } },
      ],
    });
  });

  test('a save goes on in an edited brain: a state that is gone restarts the machine', () => {
    const { agent, mind } = spawn(guard, { sees: true });
    mind.tick();
    const edited = createBrain(machine({ states: { CALM: lasting('walk') }, transitions: [] })).spawn(
      agent,
      mind.save(),
    );
    expect([edited.tick(), edited.state]).toEqual(['running', 'CALM']);
  });
});
