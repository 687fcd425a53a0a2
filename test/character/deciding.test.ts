import { describe, expect, test } from 'vitest';
import { checkScenario, createCast, createSimulator } from '../../src/index.ts';
import { byId, filesOf, traceOf, written } from '../support/runs.ts';

const ROWS = ['S........t', 'S...t.....', 'S........t'];
const scenarioOf = (guard, rest = '', options = {}) =>
  written(
    `hz: 10
level: { spawn: { S: guard, t: treat } }
attributes: { worth: { default: 1 }, health: { default: 30 } }
${rest}
kinds:
  treat:
  guard: { attributes: { health: 30 }, ${guard} }`,
    ROWS,
    options,
  );
const run = async (ticks, ...given) => traceOf(await scenarioOf(...given), { ticks });
const actionsOf = (tick) => tick.entities.filter(({ kind }) => kind === 'guard').map(({ action }) => action);

const ALARM = [
  `brain: { machine: {
     states: { CALM: { priority: [{ when: 'y < 1 and not rung', do: { seq: [{ set: { rung: true } }, { broadcast: { message: alarm, delay: 1s } }] } }, idle] },
               ALERT: { onEnter: { set: { heard: heard + 1, post: sender(alarm) } }, do: { subtree: answer }, final: true } },
     transitions: [{ from: CALM, to: ALERT, on: alarm }] } }`,
  `blackboard: { rung: { default: false }, heard: { shared: true }, post: { type: place } }
trees: { answer: { when: heard == 2, do: { goTo: post } } }`,
];

describe('brains in a cast', () => {
  test('utility goes for the best known thing of a kind', async () => {
    const trace = await run(
      40,
      'brain: { utility: { options: { fetch: { targets: treat, score: it.x * it.y, do: { goTo: it } } } } }',
    );
    expect(byId(trace.at(-1), 'guard-1')).toMatchObject({ x: 9.5, y: 2.5 });
  });

  test('a delayed broadcast reaches the others of the group, who share a blackboard', async () => {
    const trace = await run(40, ...ALARM);
    const heard = trace.flatMap(({ tick, events }) => events.map(({ by }) => `${by} ${Math.round(tick / 10)} s`));
    expect(heard).toEqual(['guard-2 1 s', 'guard-3 1 s']);
    expect(byId(trace.at(-1), 'guard-3').y).toBeCloseTo(0.5);
  });

  test('mail, blackboards, turns and a replaced tree are all in a save', async () => {
    const scenario = await scenarioOf(`thinkEvery: 3, ${ALARM[0]}`, ALARM[1]);
    const play = (reloads) => {
      const { cast, step } = createSimulator({ scenario });
      for (let tick = 0; tick < 60; tick++) {
        if (tick === 16) cast.replaceTree('answer', { goTo: 'treat' });
        step();
        if (reloads) cast.load(JSON.parse(JSON.stringify(cast.save())));
      }
      return [cast.hash(), cast.entity('guard-2').x];
    };
    expect(play(true)).toEqual(play(false));
    expect(play(false)[1]).toBe(4.5);
  });

  test('a faulty replacement changes nothing', async () => {
    const cast = createCast({ scenario: await scenarioOf(...ALARM) });
    const before = cast.hash();
    expect(() => cast.replaceTree('answer', { gotTo: 'post' })).toThrow('"goTo"?');
    expect(() => cast.replaceTree('answer', { goTo: '$where' })).toThrow('needs "where"');
    expect(() => cast.replaceTree('anser', 'idle')).toThrow('"answer"?');
    expect(cast.hash()).toBe(before);
  });

  test('characters of a slow kind think in turn', async () => {
    const trace = await run(3, 'thinkEvery: 3, brain: idle');
    expect(trace.map((tick) => actionsOf(tick).filter(Boolean).length)).toEqual([0, 1, 2, 3]);
  });

  test("the body's action names what is done, and the host is told what to play", async () => {
    const scenario = await scenarioOf(
      'body: { rest: { do: idle, animation: sit, blend: 200ms, priority: 2 }, wander: {} }, brain: { priority: [{ when: time > 0.15, do: { ask: wander } }, { ask: rest }] }',
    );
    const cast = createCast({ scenario });
    expect(cast.step()[0]).toEqual({ type: 'pose', id: 'guard-1', name: 'rest', animation: 'sit', blend: 0.2 });
    cast.watch();
    expect([cast.step(), cast.entity('guard-1').action]).toEqual([[], 'rest']);
    expect(cast.whyNot('guard-1', 'wander').text).toContain('rest has a higher priority');
  });

  test("an error in the game's own action names the character and node, and the others go on", async () => {
    const cause = new Error('out of breath');
    const shout = ({ self }) => {
      if (self.id === 'guard-2') throw cause;
      return 'running';
    };
    const scenario = await scenarioOf('brain: { steps: [shout] }', '', { words: { actions: { shout } } });
    const errors = [];
    const [, tick] = traceOf(scenario, { ticks: 1, onError: (error) => errors.push(error) });
    expect(errors).toMatchObject([{ character: 'guard-2', node: 'steps/0/shout', cause }]);
    expect(actionsOf(tick)).toEqual(['shout', null, 'shout']);
    expect(tick.events).toMatchObject([{ type: 'error', by: 'guard-2' }]);
  });
});

describe('why', () => {
  const brain =
    'brain: { priority: [{ when: health < 10, do: { flee: treat } }, { label: greed, when: distance(treat) < 3, do: idle }, { goTo: treat }] }';

  test('a watched tick gives the values seen, what was interrupted, and what was never taken', async () => {
    const scenario = await scenarioOf(brain);
    const { cast, step } = createSimulator({ scenario });
    cast.watch('guard-2');
    step();
    expect(cast.whyNot('guard-2', 'greed').text).toMatch(
      /^not greed: not \(distance\(treat\) < 3\) \[.*distance\(treat\) is 4\]/,
    );
    while (cast.entity('guard-2').action !== 'idle') step();
    const { reasons, interrupted } = cast.explain('guard-2');
    expect(reasons[0]).toEqual({ type: 'condition', name: 'health < 10', held: false, values: { health: 30 } });
    expect(interrupted).toEqual([{ action: 'goTo treat', by: 'idle' }]);
    expect(cast.neverTaken().map(({ message }) => message)).toEqual(['"flee treat" never ran.']);
    const unwatched = createSimulator({ scenario });
    unwatched.run(cast.tick);
    expect(unwatched.cast.hash()).toBe(cast.hash());
  });

  test('a check finds dead branches, and states that cannot be reached or left', async () => {
    const yaml = `kinds:
  guard:
    brain:
      machine:
        states:
          A: { priority: [idle, wander] }
          B: idle
          C: { do: idle, final: true }
        transitions:
          - { from: A, to: B, when: chance(0.1) }
trees:
  spare: { gotoo: home }`;
    const check = async (text) =>
      (await checkScenario('a.yaml', { read: filesOf({ 'a.yaml': text }) })).map(
        ({ line, message }) => `${line} ${message}`,
      );
    expect(await check(yaml)).toEqual([expect.stringMatching(/^12 "gotoo"/)]);
    expect(await check(yaml.replace('gotoo', 'goTo'))).toEqual([
      expect.stringMatching(/^6 "wander" can never run/),
      expect.stringMatching(/^7 .*"B" can never be left/),
      expect.stringMatching(/^8 .*"C" can never be reached/),
    ]);
  });
});
