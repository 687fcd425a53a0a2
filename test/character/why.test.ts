import { expect, test } from 'vitest';
import { sayPlainly } from '../../src/character/cast/inspect/plain-words.ts';
import { act, createBrain, sel } from '../../src/decide/index.ts';
import { createSimulator, loadScenario } from '../../src/index.ts';
import { castOf, play, yard } from '../support/own-words.ts';
import { bundled } from '../support/runs.ts';

async function start(archer, { watch = true, words = undefined } = {}) {
  const files = {
    'field.txt': 'a.......t',
    'field.yaml': `level: { file: field.txt, spawn: { a: archer, t: thief } }
attributes: { arrows: { min: 0 } }
actions:
  stab: { target: thief, reach: 1.5 }
  shoot: { target: thief, reach: 9, requires: ['arrows >= 2'] }
kinds:
  ghost: {}
  thief: {}
  archer: { speed: 0.001, sight: { range: 12 }, can: [stab, shoot], attributes: { arrows: 1 }, ${archer} }`,
  };
  const scenario = await loadScenario('field.yaml', { read: (path) => Buffer.from(files[path]), words });
  const simulator = createSimulator({ scenario });
  if (watch) simulator.cast.watch();
  simulator.run(6);
  return simulator.cast;
}

const HUNT =
  'brain: { priority: [{ goTo: ghost }, { stab: thief }, { shoot: thief }, { when: sees(thief), do: idle }] }';

test('why leads with the reason, and names each check that failed with its values', async () => {
  const cast = await start(HUNT);
  expect(cast.why('archer-1').split('; ')).toEqual([
    'idle: it sees thief-1 [sees(thief)]',
    'passed over goTo ghost, as it knows of no ghost',
    'passed over stab thief, as thief-1 is 8 away, and the reach of stab is 1.5',
    'passed over shoot thief, as arrows (1) is below 2',
  ]);
  expect(cast.whyNot('archer-1', 'stab').text).toBe('not stab: thief-1 is 8 away, and the reach of stab is 1.5');
  expect(cast.explain('archer-1').reasons[2]).toEqual({
    ...{ type: 'passedOver', name: 'shoot thief', because: 'it is not available' },
    check: { name: 'arrows >= 2', values: { arrows: 1 } },
  });
});

test('a tick with no thought of its own is explained by the thought before it', async () => {
  const cast = await start(`thinkEvery: 4, ${HUNT}`);
  while (cast.explain('archer-1').thought) cast.step();
  expect(cast.why('archer-1')).toMatch(/^idle: it sees thief-1.*reach of stab is 1.5.*it decided this \d ticks? ago$/);
  expect(cast.whyNot('archer-1', 'shoot').inWords).toContain('arrows (1) is below 2');
});

test('finding the cause draws no luck, so watching changes nothing', async () => {
  const brain = `brain: { priority: [{ stab: 'chance(0.5) ? thief : null' }, { shoot: thief }, { wait: 'random(0, 0.1)' }] }`;
  expect((await start(brain)).hash()).toBe((await start(brain, { watch: false })).hash());
});

test('one who has been given an order says so', async () => {
  const cast = await start(HUNT);
  cast.order('archer-1', { action: 'stab', target: 'thief-1' });
  cast.step();
  expect(cast.why('archer-1')).toContain(': it was told to stab thief-1');
});

test('one who is steered says so, though its controls end on a key that is not down', async () => {
  const { cast, step } = createSimulator({ scenario: await bundled('dungeon/machine') });
  cast.watch();
  cast.press(['down']);
  step();
  expect(cast.why('hero')).toMatch(
    /^steer: the player steers it, pressing down; passed over strike ogre, as the strike key/,
  );
});

test("a game's word says its piece beside its condition, in why and why not, and `as` names the action", async () => {
  const words = { conditions: { isNight: { test: () => false, why: () => "it is 12 o'clock" } } };
  const brain = {
    priority: [
      { when: 'isNight', do: { wait: '9s', as: 'sleep' } },
      { wait: '9s', as: 'watch' },
    ],
  };
  const cast = castOf(await yard(brain, {}, { words }));
  cast.watch();
  expect(play(cast, 2).why('guard-1')).toBe("watch: isNight is false (it is 12 o'clock); passed over sleep");
  expect(cast.whyNot('guard-1', 'sleep').inWords).toBe("not sleep: isNight is false (it is 12 o'clock)");
});

test('why not tells of the state that it is in, or else of the state that has the action', async () => {
  const { cast, run } = createSimulator({ scenario: await bundled('dungeon/machine') });
  cast.watch();
  run(225);
  expect(cast.whyNot('ogre-1', 'shoot').inWords).toMatch(
    /^not shoot: hero is [\d.]+ away, and the reach of shoot is 10$/,
  );
  expect(cast.whyNot('ogre-1', 'settle').inWords).toBe(
    'not settle: that is done in RETREAT; it is in ATTACK, and goes to RETREAT when energy is below 50; energy (100) is at least 50',
  );
});

test('an action in code can say why it is not available, or else shows what it read', () => {
  const tick = () => 'running';
  const brain = sel(
    act('fly', { available: (_, mind) => (mind.blame('it has no wings'), false), tick }),
    act('swim', { available: (_, mind) => mind.saw('depth', 0.2) > 1, tick }),
    act('walk', tick),
  );
  const mind = createBrain(brain).spawn({});
  mind.watch();
  mind.tick();
  expect(mind.why().passedOver).toEqual([
    'passed over fly, as it has no wings',
    'passed over swim, as not (swim.available) [depth is 0.2]',
  ]);
});

test.for([
  ['a < 5 and b > 2', false, { a: 3, b: 1 }, 'b (1) is at most 2'],
  ['a < 5 and b > 2', false, { a: 7 }, 'a (7) is at least 5'],
  ['a < 5 or b > 2', true, { a: 7, b: 3 }, 'b (3) is above 2'],
  ['a < 5 or b > 2', false, { a: 7, b: 1 }, 'a (7) is at least 5 and b (1) is at most 2'],
  ['not a < 5', true, { a: 7 }, 'a (7) is at least 5'],
  ['a + 1 < 5 or b', true, { a: 1 }, 'either a (1) + 1 is below 5 or b is true'],
  ['distance(hero) < 3', false, { hero: null, 'distance(hero)': NaN }, 'it knows of no hero'],
  ['not sees(hero)', true, { hero: null }, 'it does not see hero'],
  ['sees(hero) and hero.health > 0', true, {}, 'it sees hero and hero.health is above 0'],
  ['some(guard, sees(it) and not it.beaten)', true, {}, 'some(guard, sees(it) and not it.beaten) is true'],
  ['hours 22-5', false, {}, 'it is outside hours 22-5'],
  ['a != b', false, { a: true, b: true }, 'a is true and b is true'],
  ['my own check', false, {}, 'my own check does not hold'],
  ["state == 'open'", false, { state: 'shut' }, 'state is shut (not open)'],
])('"%s" that is %s, given %j, is said as "%s"', ([name, held, values, words]) => {
  expect(sayPlainly({ name, held, values })).toBe(words);
});
