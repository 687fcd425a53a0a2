import { expect, test } from 'vitest';
import { latestChoice } from '../../src/character/cast/inspect/why.ts';
import { bundledScenarios } from '../../src/cli/bundled.ts';
import { createSimulator } from '../../src/index.ts';
import { castOf, play, yard } from '../support/own-words.ts';
import { bundled } from '../support/runs.ts';

const EMPTY = /it failed|not available|\.available|gave no reason|undefined|\[object|NaN/;

/** What is wrong with an explanation. */
function faultsOf({ action, because, passedOver, text }) {
  const clauses = text.replace(/^.*?: /, '').split('; ');
  return [
    EMPTY.test(text) && 'says nothing',
    new Set(clauses).size < clauses.length && 'repeats itself',
    because.length === 0 && (action !== null || passedOver.length > 0) && 'gives no reason',
    /^(passed over|did not go)/.test(because[0] ?? '') && 'leads with what it did not do',
  ].flatMap((fault) => (fault ? `${fault}: ${text}` : []));
}

test.for([...bundledScenarios().keys()])(
  'every why of a long run of %s has a reason, and says it once',
  async (name) => {
    const scenario = await bundled(name);
    const { cast, run } = createSimulator({ scenario, seed: 3 });
    const characters = cast.entities().filter(({ kind }) => scenario.isCharacter(kind));
    const watched = new Map(characters.map(({ kind, id }) => [kind, id]));
    for (const id of watched.values()) cast.watch(id);
    const faults = new Set();
    run(characters.length > 6 ? 900 : 2400, () => {
      for (const id of watched.values()) {
        const explanation = cast.kindOf(id) && cast.tick % 3 === 0 && cast.explain(id);
        if (explanation?.because) for (const fault of faultsOf(explanation)) faults.add(fault);
      }
    });
    expect([...faults].slice(0, 5)).toEqual([]);
  },
);

test.for(['arena/brawl', 'dungeon/tree', 'keep/heist'])(
  'in %s, the choice that the movement judge reads is the one that is explained',
  async (name) => {
    const { cast, run } = createSimulator({ scenario: await bundled(name), seed: 3 });
    cast.watch();
    let interruptions = 0;
    run(600, () => {
      for (const character of cast.runtime.characters.values()) {
        const { action, path, interrupted } = cast.explain(character.self.id);
        interruptions += interrupted.length;
        expect(latestChoice(character)).toEqual({ action, path, interrupted: interrupted.length > 0 });
      }
    });
    expect(interruptions).toBeGreaterThan(0);
  },
);

const NEED_A_SUBJECT = [
  ...['face', 'goTo', 'seek', 'chase', 'flee', 'leave', 'settle', 'search', 'arrive', 'pursue', 'evade', 'orbit'],
  ...['keepRange', 'charge', 'follow', 'takeCover', 'flank', 'searchArea', 'formation', 'takeTurn', 'poke'],
].map((word) => ({ [word]: 'player' }));
const OTHERS = [
  ...['patrol', 'explore', 'drive', 'turn', 'sidestep', 'leash', 'chooseTarget', 'dodge', 'satisfy'],
  { choose: 'player' },
  { press: 'left' },
  { send: { message: 'hi', to: 'player' } },
  { sneak: { to: 'player', from: 'player' } },
  { fallBack: { from: 'player' } },
  { leapfrog: { to: 'player', from: 'player' } },
  { lob: { missile: 'player', at: 'player' } },
  { achieve: { goal: 'touches(player)', explore: false } },
  { use: { action: 'poke', target: 'player' } },
  { claim: 'player', do: 'idle' },
  { goTo: 'cell(0, 0)' },
];

test('each word says what stopped it, when its subject goes in the middle or it never could start', async () => {
  const faults = [];
  for (const word of [...NEED_A_SUBJECT, ...OTHERS]) {
    const scenario = await yard(
      { priority: [word, { idle: null, as: 'rest' }] },
      { guard: { knows: 'player', can: 'poke' }, actions: { poke: { target: 'player', reach: 20, duration: '9s' } } },
    );
    const cast = castOf(scenario);
    cast.watch();
    for (let tick = 1; tick <= 12; tick++) {
      if (tick === 6) cast.remove(scenario.player);
      faults.push(...faultsOf(play(cast, 1).explain('guard-1')));
    }
    const { action, reasons } = cast.explain('guard-1');
    if (action === 'idle' && !reasons.some(({ cause, check }) => cause ?? check)) faults.push(word);
  }
  expect(faults).toEqual([]);
});

test("a game's action that fails without a word is named, with what it was given", async () => {
  const scenario = await yard(
    { priority: [{ dash: { far: 3 } }, 'idle'] },
    {},
    { words: { actions: { dash: { params: { far: { default: 1 } }, tick: () => 'failure' } } } },
  );
  const cast = castOf(scenario);
  cast.watch();
  expect(play(cast, 1).why('guard-1')).toContain("the game's code for dash returned 'failure' (far is 3)");
});

test('watching and asking why change no hash', async () => {
  const scenario = await bundled('arena/brawl');
  const [plain, asked] = [createSimulator({ scenario }), createSimulator({ scenario })];
  asked.cast.watch();
  plain.run(400);
  asked.run(400, () => asked.cast.why('hero'));
  expect(asked.cast.hash()).toBe(plain.cast.hash());
});
