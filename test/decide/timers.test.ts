import { expect, test } from 'vitest';
import { act, cooldown, createBrain, createGroup, machine, sel, seq, tries } from '../../src/decide/index.ts';
import { throughJson } from '../support/json.ts';
import { flag, instant, lasting, spawn, ticks } from './support.ts';

test('two characters on one tree each fire a 5 s cooldown at 0, 5 and 10', () => {
  const brain = createBrain(
    cooldown(
      5,
      act('fire', (agent) => (agent.fired.push(agent.now), 'success')),
    ),
  );
  const minds = [0, 1].map(() => brain.spawn({ fired: [], now: 0 }));
  for (let now = 0; now <= 11; now++)
    for (const mind of minds) {
      mind.agent.now = now;
      mind.tick(1);
    }
  expect(minds.map(({ agent }) => agent.fired)).toEqual([
    [0, 5, 10],
    [0, 5, 10],
  ]);
});

test('after a cooldown, a resuming selector tries its first child first', () => {
  const { agent, mind } = spawn(cooldown(2, tries(seq(flag('ready'), instant('first')), lasting('second', 2))));
  ticks(mind, 2, 1);
  agent.ready = true;
  ticks(mind, 2, 1);
  expect(agent.log).toEqual(['start second', 'first']);
});

test('a 1 s delay saved at 0.4 s fires 0.6 s after loading, and loading runs no entry hook', () => {
  const tree = machine({
    states: { A: { enter: instant('enter A') }, B: { enter: instant('enter B') } },
    transitions: [{ from: 'A', to: 'B', after: 1 }],
  });
  const { brain, mind } = spawn(tree);
  mind.tick(0);
  ticks(mind, 4, 0.1);
  const loaded = brain.spawn({ log: [] }, throughJson(mind.save()));
  ticks(loaded, 5, 0.1);
  expect([loaded.state, loaded.agent.log]).toEqual(['A', []]);
  loaded.tick(0.1);
  expect([loaded.state, loaded.agent.log]).toEqual(['B', ['enter B']]);
});

test('characters that think every third tick are spread evenly, and their actions go on between thoughts', () => {
  const count = (what) => (agent) => (agent[what]++, what === 'thoughts' ? 'failure' : 'running');
  const brain = createBrain(sel(act('think', count('thoughts')), act('walk', count('steps'))));
  const group = createGroup();
  const agents = Array.from({ length: 9 }, () => group.add(brain.spawn({ thoughts: 0, steps: 0 }), { every: 3 }).agent);
  const totals = Array.from({ length: 6 }, () => (group.tick(), agents.reduce((sum, one) => sum + one.thoughts, 0)));
  expect(totals).toEqual([3, 6, 9, 12, 15, 18]);
  expect(agents.map(({ steps }) => steps)).toEqual([6, 5, 4, 6, 5, 4, 6, 5, 4]);
});
