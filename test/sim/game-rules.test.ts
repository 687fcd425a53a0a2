import { expect, test } from 'vitest';
import { createSimulator, loadScenario, playtest, record, textLevel } from '../../src/index.ts';
import { openRecording } from '../../src/sim/index.ts';

const scenario = await loadScenario(
  {
    level: { spawn: { o: 'ogre', s: 'sheep' } },
    attributes: { health: { min: 0, max: 100 } },
    actions: { hit: { target: 'sheep', reach: 1.5, cooldown: '0.5s', effects: { 'target.health': 99 } } },
    kinds: {
      sheep: { attributes: { health: 100 }, gone: 'health <= 0', brain: 'idle' },
      ogre: { can: ['hit'], brain: { priority: [{ hit: 'sheep' }, { chase: 'sheep' }] } },
    },
    won: 'count(sheep) == 0',
  },
  { level: textLevel(['......', '.s..o.', '......']) },
);

const damage = {
  onIntent(intent, { cast, notes, random }) {
    if (intent.type !== 'use') return false;
    const health = Math.max(0, cast.entity(intent.target).attributes.health - 10 - 60 * random());
    cast.observe(intent.target, { attributes: { health } });
    cast.finish(intent);
    notes.hits = (notes.hits ?? 0) + 1;
    return true;
  },
};

test('the game’s damage takes the place of the scenario’s, by the luck of the seed', () => {
  expect(playtest(scenario, { ticks: 300 }).outcome).toBe('running');
  const reports = [1, 2, 3, 4, 5, 6, 1].map((seed) => playtest(scenario, { seed, ticks: 300, rules: damage }));
  expect(reports.map(({ outcome }) => outcome)).toEqual(Array(7).fill('won'));
  expect(new Set(reports.map(({ ticks }) => ticks)).size).toBeGreaterThan(1);
  expect(reports[6]).toEqual(reports[0]);
});

test('rules that only watch, and draw luck, change no bit of a run', () => {
  const rules = { onIntent: (_, { random }) => void random(), onEvent() {}, onTick() {} };
  expect(playtest(scenario, { ticks: 90, rules }).hash).toBe(playtest(scenario, { ticks: 90 }).hash);
});

test('what onTick kills is removed on that tick, and onEvent hears of it once', () => {
  const heard = [];
  const rules = {
    onTick: ({ cast }) => cast.tick === 3 && cast.observe('sheep-1', { attributes: { health: 0 } }),
    onEvent: ({ type, id }, { cast }) => heard.push([type, id, cast.tick]),
  };
  const { step } = createSimulator({ scenario, rules });
  for (let tick = 0; tick < 6; tick++) step();
  expect(heard).toEqual([['removed', 'sheep-1', 3]]);
});

test('rules may remove a character whose own intents are still to be carried out', () => {
  const rules = { onIntent: (intent, { cast }) => void (intent.type === 'use' && cast.remove(intent.id)) };
  const { cast, run } = createSimulator({ scenario, rules });
  run(90);
  expect(cast.entities().map(({ id, attributes }) => [id, attributes.health])).toEqual([['sheep-1', 100]]);
});

test('notes and luck come back with a snapshot or a save, and a recording needs no rules', async () => {
  const { cast, run } = createSimulator({ scenario, rules: damage });
  const recording = record(cast);
  run(35);
  const [snapshot, save] = [cast.snapshot(), JSON.stringify(cast.save())];
  expect(save).toContain('"hits":');
  run();
  const [hash, entities] = [cast.hash(), cast.entities()];
  const playback = await openRecording(recording());
  while (playback.step());
  expect([playback.partedAt, playback.cast.entities()]).toEqual([null, entities]);
  for (const goBack of [() => cast.restore(snapshot), () => cast.load(JSON.parse(save))]) {
    goBack();
    run();
    expect(cast.hash()).toBe(hash);
  }
});

test.each([
  [{ tick() {} }, /Did you mean "onTick"/],
  [{ async onTick() {} }, /is async/],
  [{ onStart: ({ notes }) => (notes.seen = new Set()) }, /notes.seen is a Set/],
  [{ onEvent: (_, { cast }) => cast.remove(cast.add('sheep', { x: 0.5, y: 0.5 })) }, /keeps causing events/],
])('faulty rules are refused: %#', (rules, message) => {
  expect(() => playtest(scenario, { ticks: 90, rules })).toThrow(message);
});
