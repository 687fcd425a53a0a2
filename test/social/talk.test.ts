import { Compiler } from 'inkjs/full';
import { expect, test } from 'vitest';
import { createInkScene } from '../../src/adapters/ink.ts';
import { createRandom, randomInt } from '../../src/core/random.ts';
import { createSimulator } from '../../src/sim/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { bundled, written } from '../support/runs.ts';
import { favour, playing, walkMenus } from './support.ts';

const intrigue = await bundled('village/intrigue');
const common = (name) => JSON.stringify(`${projectRoot}/scenarios/common/${name}.yaml`);

const hamlet = (more = '', options = {}, rows = ['@.a.b.k..#..x', '.w......L#...']) =>
  written(
    `include: [${['keys.rules', 'english.lines', 'spanish.lines'].map(common)}]
player: me
attributes: { shiny: { type: boolean } }
actions:
  polish: { target: key, reach: touch, requires: [not target.shiny], effects: { target.shiny: true } }
kinds:
  key: { attributes: { shiny: false } }
  well: { size: 1 }
  person: { can: [take, unlock, open, polish], familiar: 8.5, sight: { range: 8, forget: never } }
  me: { is: person }
  local: { is: person, familiar: 30, brain: { priority: [obey, { wait: 1s }] } }
things:
  me: { kind: me, at: '@' }
  ann: { kind: local, at: a, name: Ann, gender: f }
  bob: { kind: local, at: b, name: Bob, gender: m }
  oldKey: { kind: key, at: k }
  hiddenKey: { kind: key, at: x }
  pump: { kind: well, at: w }
society:
  landmarks: [well]
${more}`,
    rows,
    options,
  );

const sorted = (meanings) =>
  meanings.map((one) => JSON.stringify(one, Object.keys({ ...one, ...one.claim, ...one.favour }).sort())).sort();

/** Every combination of act and things, kept if it makes sense in the hamlet by the speaker's beliefs. */
function byBruteForce(cast) {
  const known = [cast.entity('me'), ...cast.beliefs('me')];
  const is = (kind) => (one) => one.kind === kind;
  const isPerson = ({ kind }) => kind === 'me' || kind === 'local';
  const others = known.filter(({ id }) => id !== 'me' && id !== 'ann');
  const all = ['greet', 'thank', 'insult', 'leave', 'whyDoing'].map((act) => ({ act }));
  const favours = [];
  const tell = (claim) => all.push({ act: 'tell', claim });
  for (const one of known) {
    const [about, isOther, own] = [one.id, others.includes(one), one.attributes];
    const ask = (act, makesSense, more = {}) => makesSense && all.push({ act, about, ...more });
    ask('where', isOther);
    ask('whoIs', isPerson(one) && about !== 'me');
    ask('thinkOf', isPerson(one) && about !== 'ann');
    ask('whoHas', is('key')(one));
    ask('whatOpens', is('door')(one));
    for (const [action, kind] of Object.entries({ take: 'key', polish: 'key', open: 'door', unlock: 'door' }))
      ask('howTo', is(kind)(one), { action });
    const states =
      { key: { shiny: [true, false] }, door: { locked: [true, false], state: ['open', 'closed'] } }[one.kind] ?? {};
    for (const [attribute, values] of Object.entries(states))
      for (const value of values)
        for (const act of ['whether', 'tell']) all.push({ act, claim: { type: 'is', about, attribute, value } });
    if (is('key')(one) && !own.holder) favours.push(favour('take', about));
    if (is('key')(one) && !own.shiny) favours.push(favour('polish', about));
    if (own.state === 'closed') favours.push(favour('open', about));
    for (const two of known.filter((other) => other !== one)) {
      if (isOther && (isPerson(one) || is('key')(one)) && is('well')(two))
        tell({ type: 'near', about, landmark: two.id });
      if (is('key')(one) && isPerson(two)) tell({ type: 'has', about, holder: two.id });
      if (is('door')(one) && is('key')(two)) tell({ type: 'opens', about, tool: two.id });
      if (own.locked && two.attributes.holder === 'ann') favours.push(favour('unlock', about, two.id));
      if (isPerson(one) && isPerson(two))
        for (const what of ['insult', 'threaten']) tell({ type: 'did', about, what, to: two.id, time: null });
    }
  }
  for (const one of favours) {
    all.push(...['request', 'order', 'threaten'].map((act) => ({ act, favour: one })));
    for (const { id } of known.filter(({ attributes }) => attributes.holder === 'me'))
      all.push({ act: 'trade', offer: id, favour: one });
  }
  return all;
}

test('the sentences on offer are those that brute force finds, whatever the speaker believes', async () => {
  const scenario = await hamlet();
  for (let seed = 1; seed <= 12; seed++) {
    const { cast } = createSimulator({ scenario, seed });
    const random = createRandom(seed, 'test');
    for (let n = 0; n < 15; n++) {
      const pick = (list) => list[randomInt(random, list.length)];
      const kind = pick(['key', 'key', 'door', 'well', 'local']);
      const id = cast.add(kind, { x: 0.5 + randomInt(random, 8), y: 0.5 });
      const attributes = {
        key: { shiny: pick([true, false]), holder: pick([null, 'me', 'ann']) },
        door: { locked: pick([true, false]), state: pick(['open', 'closed']) },
      }[kind];
      if (pick([true, true, false])) cast.tell('me', id, { attributes });
    }
    const { menus, sentences } = walkMenus(cast, 'me', 'ann');
    expect(sorted(sentences.map(({ meaning }) => meaning))).toEqual(sorted(byBruteForce(cast)));
    expect(menus.filter(({ choices }) => choices.length === 0 || choices.length > 12)).toEqual([]);
  }
});

test('the intrigue opens with over 200 sentences, in short menus that give nothing away', () => {
  const { cast } = createSimulator({ scenario: intrigue });
  const before = cast.hash();
  const { menus, sentences } = walkMenus(cast, 'visitor', 'mara');
  expect(new Set(sentences.map(({ sentence }) => sentence)).size).toBeGreaterThan(200);
  expect(menus.filter(({ choices }) => choices.length === 0 || choices.length > 12)).toEqual([]);
  expect(Math.max(...sentences.map(({ chosen }) => chosen.length))).toBeLessThanOrEqual(12);
  const known = ['visitor', ...cast.beliefs('visitor').map(({ id }) => id)];
  const unknown = cast.entities().filter(({ id }) => !known.includes(id));
  expect(unknown.map(({ id }) => id)).toContain('silverRing');
  const everything = JSON.stringify([menus, sentences]);
  expect(unknown.filter(({ id }) => everything.includes(`"${id}"`) || everything.includes(cast.nameOf(id)))).toEqual(
    [],
  );
  expect(cast.hash()).toBe(before);
});

test('a thousand known things still fit menus of twelve, in twelve choices', async () => {
  const { cast } = createSimulator({ scenario: await hamlet() });
  for (let n = 0; n < 1000; n++) cast.tell('me', cast.add('well', { x: 0.5 + (n % 8), y: 0.5 }));
  const asked = [];
  const visit = (chosen) => {
    const { choices, complete } = cast.draft('me', 'ann', chosen);
    expect(choices.length).toBeLessThanOrEqual(12);
    if (complete) asked.push(chosen.length);
    else visit([...chosen, choices.at(-1).id]);
  };
  visit(['ask', 'where']);
  expect(asked[0]).toBeLessThanOrEqual(12);
});

test('a new action can be asked for with no wording of its own, and is carried out', async () => {
  const { cast, say, wait } = playing(await hamlet());
  expect(say('ann', { act: 'request', favour: favour('polish', 'oldKey') })).toMatchObject({
    sentence: 'Would you polish the old key, please?',
    outcome: 'accepted',
  });
  wait(0.5);
  expect(cast.why('ann')).toMatch(/promised me to polish oldKey/);
  wait(5);
  expect(cast.entity('oldKey').attributes.shiny).toBe(true);
});

test.each([
  [0, 'answered', 'No. The old key is not shiny.'],
  [-30, 'refused', /rather not say/],
  [-90, 'lied', 'Yes. The old key is shiny.'],
])('with a liking of %i, a question is %s', async (liking, outcome, reply) => {
  const { say } = playing(await hamlet(`  feelings: { ann: { me: { liking: ${liking} } } }`));
  const exchange = say('ann', {
    act: 'whether',
    claim: { type: 'is', about: 'oldKey', attribute: 'shiny', value: true },
  });
  expect(exchange.outcome).toBe(outcome);
  expect(exchange.reply).toMatch(reply);
});

test('a planner asks where a thing is that it has only heard of', async () => {
  const scenario = await written(
    `include: [${['keys.rules', 'english.lines'].map(common)}]
won: oldKey.holder == seeker
kinds:
  well: { size: 1 }
  finder: { can: [take], sight: { range: 4, forget: never }, brain: { achieve: { goal: holds(oldKey), explore: false } } }
  local: { familiar: 30, sight: { forget: never }, brain: { wait: 9s } }
things:
  seeker: { kind: finder, at: s }
  ann: { kind: local, at: a, name: Ann }
  oldKey: { kind: key, at: k }
  pump: { kind: well, at: w }
society: { landmarks: [well], heardOf: { seeker: [oldKey] } }`,
    ['s..a..............w.k'],
  );
  const { cast, run } = createSimulator({ scenario });
  const said = [];
  run(900, () => said.push(...cast.events.flatMap(({ text }) => text ?? [])));
  expect(said).toEqual(['Where is the old key?', 'The old key is near the pump.']);
  expect(cast.outcome).toBe('won');
});

test('the most specific line wins, and is not said twice running', async () => {
  const { say } = playing(
    await hamlet(`lines:
  en:
    thanked: [Plain., { when: self == ann, say: Hers. }, { when: [self == ann, target == me], say: Ours. }]`),
  );
  expect(['ann', 'ann', 'ann', 'bob'].map((to) => say(to, { act: 'thank' }).reply)).toEqual([
    'Ours.',
    'Hers.',
    'Ours.',
    'Plain.',
  ]);
});

test('Spanish has its own articles, contractions and pronouns', async () => {
  const { say } = playing(await hamlet('nouns: { es: { pump: pozo, oldKey: llave vieja } }', { language: 'es' }));
  expect(say('ann', { act: 'tell', claim: { type: 'near', about: 'oldKey', landmark: 'pump' } }).sentence).toBe(
    'La llave vieja está cerca del pozo.',
  );
  expect(say('ann', { act: 'thinkOf', about: 'me' }).sentence).toBe('¿Qué piensas de mí?');
});

test('an impossible family is refused at its line', async () => {
  await expect(hamlet('  parents: { ann: [bob], bob: [ann] }')).rejects.toThrow(
    /test\.yaml:21:\d+ +bob would be their own ancestor/,
  );
});

test('an ink scene reads and changes the world, and rolls the same dice for a seed', async () => {
  const scenario = await hamlet();
  const play = () => {
    const { cast } = createSimulator({ scenario, seed: 4 });
    const story = new Compiler(`EXTERNAL value(expression, self)
EXTERNAL set(thing, attribute, to)
EXTERNAL feel(who, towards, feeling, amount)
{value("oldKey.shiny", ""): It shines.|It is dull.} {RANDOM(1, 1000000)}
* [Rub it]
  ~ set("oldKey", "shiny", true)
  ~ feel("ann", "me", "liking", 25)
  Ann likes you {value("liking(me)", "ann")}.
  -> END`).Compile();
    const scene = createInkScene(cast, story);
    const first = scene.read();
    expect(cast.entity('oldKey').attributes.shiny).toBe(false);
    expect(scene.choose(0).lines).toEqual(['Ann likes you 25.']);
    expect(cast.entity('oldKey').attributes.shiny).toBe(true);
    return first;
  };
  expect(play()).toEqual({ lines: [expect.stringMatching(/^It is dull\. \d+$/)], choices: ['Rub it'] });
  expect(play()).toEqual(play());
});

test('a sentence that is written in code works however long its menus grow, and a faulty one says why', async () => {
  const inn = async (row) => {
    const yaml = `include: ${common('english.lines')}
level: { spawn: { k: cup, l: lamp } }
things: { me: { kind: person, at: '@' }, ann: { kind: person, at: a } }
kinds: { cup: {}, lamp: {}, person: { sight: { range: 30 }, brain: idle } }`;
    const { cast, step } = createSimulator({ scenario: await written(yaml, [row]) });
    step();
    return cast;
  };
  const [full, bare] = [await inn(`@a${'kl'.repeat(10)}`), await inn('@a#kl')];
  expect(full.draft('me', 'ann', ['ask', 'where']).choices.map(({ id }) => id)).not.toContain('cup-9');
  expect(full.draft('me', 'ann', ['ask', 'where', 'cup-9']).meaning).toEqual({ act: 'where', about: 'cup-9' });
  expect(() => bare.say('me', 'ann', ['ask', 'where', 'cup-1'])).toThrow('the speaker knows of nothing');
  expect(() => bare.say('me', 'ann', ['greet', 'thank'])).toThrow('complete before "thank"');
  expect(() => bare.say('me', 'ann', 'greet')).toThrow('a list of choices');
});
