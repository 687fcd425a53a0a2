// Words that a scenario declares, played with no code.
import { expect, test } from 'vitest';
import { record } from '../../src/index.ts';
import { openRecording } from '../../src/sim/index.ts';
import { castOf, play, problemsOf, yard } from '../support/own-words.ts';

const GUARD = 'guard-1';
const words = {
  conditions: { isNight: { standIn: true }, isRaining: null },
  values: {
    aggro: { type: 'number', standIn: 4 },
    post: { type: 'place', standIn: 'cell(9, 4)' },
    gap: { type: 'number', params: { to: 'place' }, standIn: 'distance(to)' },
  },
  actions: {
    dash: { params: { to: 'place', speed: { default: 3 } }, standIn: { goTo: { to: 'to', speed: 'speed' } } },
    bark: null,
  },
};
const brain = { when: 'isNight and not isRaining and aggro > 3', do: { steps: ['bark', { dash: 'post' }, 'idle'] } };

test('a scenario plays by its stand-ins, and why says so', async () => {
  const cast = play(castOf(await yard(brain, { words, won: 'aggro == 4 and guard.x > 9' })), 1);
  for (const line of ['answered true for isNight', 'answered 4 for aggro', 'did bark', 'did dash'])
    expect(cast.why(GUARD)).toContain(`a stand-in ${line}`);
  expect(play(cast, 20).entity(GUARD).action).toBe('dash');
  expect(cast.why(GUARD)).not.toContain('bark');
  expect(play(cast, 100).evaluate('gap(post)', GUARD)).toBeCloseTo(0);
  expect(cast.outcome).toBe('won');
});

test("code takes a stand-in's place, word by word, and gets the declared parameters", async () => {
  const given = [];
  const code = {
    conditions: { isNight: () => true },
    actions: { dash: (_, values) => (given.push(values), 'running') },
  };
  const cast = play(castOf(await yard(brain, { words }, { words: code })), 1);
  expect(given).toEqual([{ to: { x: 9.5, y: 4.5 }, speed: 3 }]);
  expect(cast.why(GUARD)).toContain('for aggro');
  expect(cast.why(GUARD)).not.toMatch(/for isNight|did dash/);
});

test('a recording keeps which words had code', async () => {
  const cast = castOf(await yard(brain, { words }, { words: { values: { aggro: { type: 'number', get: () => 9 } } } }));
  const recorded = record(cast);
  const playback = (play(cast, 40), await openRecording(recorded()));
  while (playback.step());
  expect([playback.partedAt, playback.cast.why(GUARD)]).toEqual([null, cast.why(GUARD)]);
});

test('the scenario lists them for editors', async () => {
  const scenario = await yard(brain, { words });
  expect(scenario.words.find(({ name }) => name === 'dash').parameters).toMatchObject([
    { name: 'to', required: true, type: 'place' },
    { name: 'speed', required: false, type: 'number' },
  ]);
  expect(scenario.functions).toEqual(expect.arrayContaining(['isNight', 'gap']));
  expect(scenario.ownWords.values.gap).toEqual(words.values.gap);
});

test.each([
  [{ values: { a: { type: 'number', standIn: true } } }, {}, 'must be a number, not true or false'],
  [{ values: { a: { type: 'number', standIn: 'a + 1' } } }, {}, 'no other stand-in can use it'],
  [{ actions: { a: { standIn: 'a' } } }, {}, 'is used inside itself'],
  [{ actions: { a: { standIn: 'sucess' } } }, {}, 'Did you mean "success"?'],
  [{ actions: { a: { params: { to: 'plaec' } } } }, {}, '"to" must be one of "number"'],
  [{ actions: { repeat: null } }, {}, 'has a meaning in brains already'],
  [{ conditions: { a: null } }, { values: { a: { type: 'boolean', get: () => true } } }, 'is both a'],
  [{ values: { a: { type: 'text' } } }, { values: { a: { type: 'number', get: () => 1 } } }, 'is declared as text'],
  [
    { actions: { a: { params: { to: 'place' } } } },
    { actions: { a: { params: { at: 'place' }, tick: () => 'success' } } },
    'is declared to take (to: place), but its code takes (at: place)',
  ],
])('a faulty declaration is refused, used or not: %j', async (declared, code, message) => {
  expect(await problemsOf(yard('idle', { words: declared }, { words: code }))).toEqual([
    expect.stringContaining(message),
  ]);
});

test('a stand-in that only a brain could answer is refused in a rule', async () => {
  const declared = { conditions: { alert: { standIn: 'sees(player)' } } };
  expect(await problemsOf(yard({ con: 'alert' }, { words: declared }))).toEqual([]);
  expect(await problemsOf(yard('idle', { words: declared, won: 'alert' }))).toEqual([
    expect.stringContaining('"sees"'),
  ]);
});
