// Taking a character to another level.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hash } from '../../src/core/hash.ts';
import { createRandom, randomItem } from '../../src/core/index.ts';
import { createCast, InputError, record } from '../../src/index.ts';
import { openRecording, simulateTick } from '../../src/sim/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { throughJson } from '../support/json.ts';
import { apart, bundled, overlapsWall, solidIn, written } from '../support/runs.ts';

const HALL = [
  '####################',
  '#@.................#',
  '#..............S..S#',
  '#..................#',
  '####################',
];
const CELLAR = ['########', '#S.....#', '#......#', '#.....@#', '########'];
const RULES = `
player: hero
level: { spawn: { '@': hero, S: guard } }
attributes: { health: { default: 10, max: 10 }, post: { type: place }, friend: { type: thing }, secret: { hidden: true } }
blackboard: { nerve: { default: 3 }, lair: { type: place }, foe: { type: thing }, rally: { default: false, shared: true } }
actions: { shout: { cooldown: 4s } }
society: { factions: { watch: { ranks: [captain, private] } } }
kinds:
  hero: { can: shout }
  bag: {}
  coin: { attributes: { health: 1 } }
  guard:
    can: shout
    attributes: { health: 10 }
    sight: { range: 30, forget: never }
    brain:
      machine:
        initial: CALM
        states: { CALM: idle, WARY: { steps: [{ wait: 2s }, { idle: , as: listen }] }, HUNT: { chase: hero }, DRILL: roam }
        transitions:
          - { from: CALM, to: WARY, on: noise }
          - { from: WARY, to: HUNT, after: 3s }
          - { from: CALM, to: DRILL, on: drill }
`;
const castOf = async (rows, { yaml = RULES, head = 'tile: 1', seed = 1, ...options } = {}) =>
  createCast({ scenario: await written(head + yaml, rows, options), seed });
const run = (cast, ticks) => Array.from({ length: ticks }, () => simulateTick(cast));
const resealed = (data) => ({ ...data, hash: hash({ ...data, hash: undefined }) });
const AT = { x: 3.5, y: 2.5 };

function take(from, id, to, options = AT) {
  const reports = [];
  const newId = to.adopt(throughJson(from.export(id)), { ...options, onReport: (sentence) => reports.push(sentence) });
  return [newId, reports.join('\n')];
}

/** A second after the guard heard something, with a coin in a bag. */
async function busyHall(options?) {
  const hall = await castOf(HALL, options);
  const bag = hall.add('bag', { x: 1, y: 1, attributes: { holder: 'guard-1' } });
  hall.add('coin', { x: 1, y: 1, attributes: { holder: bag, health: 7 } });
  hall.observe('guard-1', {
    attributes: { health: 4, post: { x: 17, y: 2 }, friend: 'guard-2', route: [{ x: 16, y: 1 }] },
  });
  hall.setBlackboard('guard-1', { nerve: 1, lair: { x: 17, y: 3 }, foe: 'hero', rally: true });
  hall.tell('guard-1', 'hero', { attributes: { secret: 42 } });
  hall.society.setBaseline('guard-1', 'guard-2', { liking: 60 });
  hall.society.learn('guard-1', { by: 'hero', what: 'insult', to: 'guard-1' }, { liking: -30 });
  hall.society.family.marry('guard-1', 'guard-2');
  hall.society.factions.join('guard-1', 'watch', 'captain');
  hall.society.rumours.add('guard-1', {
    ...{ claim: { type: 'did', about: 'hero', what: 'insult', to: 'guard-2', time: 0 } },
    ...{ origin: 'guard-2', from: 'guard-2', sureness: 0.8, time: 0 },
  });
  run(hall, 100);
  hall.perform({ type: 'use', id: 'guard-1', action: 'shout' });
  hall.send('guard-1', 'noise');
  run(hall, 30);
  return hall;
}

test('a guard comes with its attributes and all that it holds, and is told what stayed', async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR, { head: 'tile: 16' })];
  const [before, local] = [hall.hash(), cellar.entity('guard-1')];
  const [id, report] = take(hall, 'guard-1', cellar, { x: 56, y: 40 });
  expect([id, hall.hash(), cellar.entity('guard-1')]).toEqual(['guard-2', before, local]);
  expect(cellar.entity(id)).toMatchObject({ x: 56, y: 40, w: 12.8, state: 'WARY', attributes: { health: 4 } });
  expect(cellar.entity('bag-1')).toMatchObject({ x: 56, attributes: { holder: id } });
  expect(cellar.entity('coin-1').attributes).toEqual({ holder: 'bag-1', health: 7 });
  expect(cellar.blackboard(id)).toEqual({ nerve: 1, lair: null, foe: 'hero', rally: false });
  expect([cellar.evaluate('exists(post)', id), cellar.evaluate('exists(friend)', id)]).toEqual([false, false]);
  for (const name of ['"post"', '"route"', '"lair"', '"rally"', '"friend"', 'guard-1 is called guard-2'])
    expect(report).toContain(name);
  expect(cellar.add('bag', { x: 40, y: 40 })).toBe('bag-2');
});

test.each([
  [30, 0],
  [60, 777],
  [10, 3],
])('its timers and cooldowns go on at %i Hz from tick %i', async (hz, start) => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR, { head: `tile: 1\nhz: ${hz}` })];
  run(cellar, start);
  const [id] = take(hall, 'guard-1', cellar);
  const firsts = {};
  for (let tick = 1; tick <= 4 * hz; tick++) {
    simulateTick(cellar);
    firsts[cellar.entity(id).action] ??= tick / hz;
    if (cellar.perform({ type: 'use', id, action: 'shout' }).ok) firsts.shout ??= tick / hz;
  }
  for (const [what, seconds] of Object.entries({ listen: 1, chase: 2, shout: 3 }))
    expect(Math.abs(firsts[what] - seconds), what).toBeLessThan(0.11);
});

test('it remembers what the hero is like, and not where', async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
  const [id] = take(hall, 'guard-1', cellar);
  expect(cellar.beliefs(id).find((one) => one.id === 'hero')).toMatchObject({ ...AT, attributes: { secret: 42 } });
  expect([cellar.inSight(id), cellar.beliefs(id).some((one) => one.id === 'guard-1')]).toEqual([[], false]);
  run(cellar, 150);
  expect(apart(cellar.entity(id), cellar.entity('hero'))).toBeLessThan(1.3);
});

test('on the level that it left, its places hold', async () => {
  const [hall, again] = [await busyHall(), await castOf(HALL, { seed: 2 })];
  const [id] = take(hall, 'guard-1', again);
  expect(again.entity(id).attributes).toMatchObject({ post: { x: 17, y: 2 }, route: [{ x: 16, y: 1 }] });
  expect(again.beliefs(id).find((one) => one.id === 'hero')).toMatchObject({ x: 1.5, y: 1.5 });
});

test('a couple who cross one after the other are still a couple, and a stranger of the same id is nothing to them', async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
  cellar.add('guard', { x: 5.5, y: 1.5 });
  const [wife] = take(hall, 'guard-1', cellar);
  const liking = (cast, of, towards) => cast.society.opinion(of, towards, 'liking').value;
  expect(liking(cellar, wife, 'hero')).toBeCloseTo(liking(hall, 'guard-1', 'hero'));
  const stranger = cellar.add('guard', { x: 5.5, y: 2.5 });
  run(cellar, 20);
  cellar.load(throughJson(cellar.save()));
  const [husband] = take(hall, 'guard-2', cellar, { x: 1.5, y: 3.5 });
  expect([cellar.society.kinship(wife, husband).by, cellar.entity(wife).attributes.friend]).toEqual([
    'marriage',
    husband,
  ]);
  expect([husband, 'guard-2', stranger].map((id) => liking(cellar, wife, id))).toEqual([
    liking(hall, 'guard-1', 'guard-2'),
    0,
    0,
  ]);
  expect(cellar.society.factions.byRank('watch')).toEqual([wife]);
  expect(cellar.society.rumours.of(wife)).toMatchObject([{ claim: { about: 'hero', to: husband }, sureness: 0.8 }]);
});

test('one who comes back is itself again, to those who stayed', async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
  const [away] = take(hall, 'guard-1', cellar);
  for (const id of ['coin-1', 'bag-1', 'guard-1']) hall.remove(id);
  run(cellar, 20);
  expect(take(cellar, away, hall)[0]).toBe('guard-1');
  expect(hall.entity('guard-1').attributes.friend).toBe('guard-2');
  expect(hall.society.opinion('guard-1', 'guard-2', 'liking').value).toBeGreaterThanOrEqual(60);
});

test('it does not take the id, and with it the ties, of one who has died here', async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
  cellar.society.family.marry('guard-1', 'hero');
  cellar.remove('guard-1');
  expect(cellar.society.kinship(take(hall, 'guard-1', cellar)[0], 'hero')).toBeUndefined();
});

test('two from one export are two, each with its own things', async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
  const data = hall.export('guard-1');
  const text = JSON.stringify(data);
  const ids = [
    cellar.adopt(data, AT),
    cellar.adopt(data, AT),
    cellar.adopt(data, { ...AT, id: 12 }),
    hall.adopt(data, AT),
  ];
  expect(ids).toEqual([expect.any(String), expect.any(String), 12, 'guard-3']);
  const holders = cellar.entities().flatMap(({ kind, attributes }) => (kind === 'bag' ? attributes.holder : []));
  expect([holders, new Set(holders).size]).toEqual([ids.slice(0, 3).map(String), 3]);
  expect(JSON.stringify(data)).toBe(text);
});

test("the hero takes the place of the level's own, and is still the host's to move", async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
  hall.observe('hero', { attributes: { health: 2 } });
  expect(take(hall, 'hero', cellar)[0]).toBe('hero-2');
  for (const id of ['hero', 'hero-2']) cellar.remove(id);
  expect(take(hall, 'hero', cellar)[0]).toBe('hero');
  cellar.press(['right']);
  run(cellar, 10);
  expect(cellar.entity('hero')).toMatchObject({ x: expect.closeTo(4.5, 0), attributes: { health: 2 } });
});

test('another scenario takes what it can, and says what it cannot', async () => {
  const yaml = `
level: { spawn: {} }
attributes: { health: { max: 3 } }
kinds: { coin: {}, guard: { brain: roam } }`;
  const [hall, other] = [await busyHall(), await castOf(CELLAR, { yaml })];
  const [id, report] = take(hall, 'guard-1', other);
  expect(other.entities().map(({ attributes }) => attributes)).toEqual([{ health: 3 }, { holder: id, health: 3 }]);
  for (const part of ['no kind "bag"', 'out of bounds', '"nerve"', 'decides afresh', '"society"', '"hero"'])
    expect(report).toContain(part);
  run(other, 60);
  expect(apart(other.entity(id), AT)).toBeGreaterThan(0);
});

describe("the game's own code", () => {
  const yaml = '\nlevel: { spawn: { S: guard } }\nkinds: { guard: { brain: count } }';
  const wordsFor = (draws) => ({
    actions: {
      count(actor) {
        actor.notes['times to wait'] = (actor.notes['times to wait'] ?? 0) + 1;
        if (actor.self.attributes.route) draws.push([actor.notes['times to wait'], actor.random()]);
        return 'running';
      },
    },
  });

  test('its notes and its random stream go on', async () => {
    const [there, here] = [[], []];
    const hall = await castOf(HALL, { yaml, words: wordsFor(there) });
    const cellar = await castOf(CELLAR, { yaml, words: wordsFor(here), seed: 9 });
    hall.observe('guard-1', { attributes: { route: [] } });
    run(hall, 5);
    take(hall, 'guard-1', cellar);
    for (const cast of [hall, cellar]) run(cast, 5);
    expect(here).toEqual(there.slice(5));
  });

  test('what a plugin keeps that JSON cannot hold is refused by name', async () => {
    const kept = () => ({ trails: new Map() });
    const scent = { name: 'scent', compile: () => () => ({ save: kept, exportOf: kept, load() {} }) };
    const hall = await castOf(HALL, { plugins: [scent] });
    expect(() => hall.save()).toThrow('The plugin "scent" cannot be saved: its save().trails is a Map');
    expect(() => hall.export('guard-1')).toThrow('scent.trails is a Map');
  });

  test('a plugin takes its part along, and one that throws changes nothing', async () => {
    const arrivals = [];
    const scent = {
      name: 'scent',
      compile: () => () => ({
        save: () => null,
        load() {},
        exportOf: ({ self }) => ({ of: self.id, since: 0 }),
        adopt(_, { of, since }, { idOf, tickHere, report }) {
          if (arrivals.push([idOf(of), tickHere(since)]) > 1) throw new Error('no room for scents');
          report('The trail is lost.');
        },
      }),
    };
    const [hall, cellar] = [await busyHall({ plugins: [scent] }), await castOf(CELLAR, { plugins: [scent] })];
    const [id, report] = take(hall, 'guard-1', cellar);
    expect([arrivals, report]).toEqual([[[id, -130]], expect.stringContaining('The trail is lost.')]);
    const before = cellar.hash();
    expect(() => take(hall, 'guard-1', cellar)).toThrow('no room for scents');
    expect(cellar.hash()).toBe(before);
  });
});

describe('what is refused changes nothing', () => {
  test.each([
    ['nothing', () => null, 'not a Gumption character'],
    ['a save', (_, hall) => hall.save(), 'not a Gumption character'],
    ['a newer format', (data) => ({ ...data, gumptionCharacter: 2 }), 'Upgrade Gumption'],
    ['an edit', (data) => JSON.parse(JSON.stringify(data).replace('"health":4', '"health":9')), 'damaged'],
    [
      'an unknown kind',
      (data) => resealed(JSON.parse(JSON.stringify(data).replaceAll('"guard"', '"gard"'))),
      'Did you mean "guard"?',
    ],
  ])('%s', async (_, damage, message) => {
    const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
    const before = cellar.hash();
    expect(() => cellar.adopt(damage(hall.export('guard-1'), hall), AT)).toThrow(message);
    expect(cellar.hash()).toBe(before);
  });

  test.each([[undefined], [{ x: NaN, y: 1 }], [{ ...AT, id: 'hero' }], [{ ...AT, attributes: { helth: 1 } }]])(
    'the options %j',
    async (options) => {
      const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
      const before = cellar.hash();
      expect(() => cellar.adopt(hall.export('guard-1'), options)).toThrow(RangeError);
      expect(cellar.hash()).toBe(before);
    },
  );

  test('any damage is refused, and with a matching hash it is refused or plays on', async () => {
    const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
    const [sample, start, before, random] = [hall.export('guard-1'), cellar.snapshot(), cellar.hash(), createRandom(1)];
    const slotsOf = (data) =>
      Object.entries(data).flatMap(([key, part]) => [
        [data, key],
        ...(part && typeof part === 'object' ? slotsOf(part) : []),
      ]);
    const junk = [
      undefined,
      null,
      -1,
      0.5,
      1e15,
      '',
      'hero',
      'guard-1',
      'constructor',
      '__proto__',
      true,
      [],
      {},
      [[]],
      [{}],
    ];
    const outcomes = new Set();
    for (let round = 0; round < Number(process.env.GUMPTION_FUZZ_RUNS ?? 400); round++) {
      let data = throughJson(sample);
      const [holder, key] = randomItem(random, slotsOf(data.state));
      holder[key] = randomItem(random, junk);
      data = throughJson(data);
      if (hash(data) === hash(sample)) continue;
      expect(() => cellar.adopt(data, AT)).toThrow(InputError);
      try {
        cellar.adopt(resealed(data), AT);
      } catch (error) {
        expect([error instanceof InputError, cellar.hash()], String(error)).toEqual([true, before]);
        outcomes.add('refused');
        continue;
      }
      run(cellar, 3);
      expect(cellar.save().hash).toBe(cellar.hash());
      outcomes.add('played');
      cellar.restore(start);
    }
    expect(outcomes.size).toBe(2);
  });
});

test('a recording holds an adoption', async () => {
  const [hall, cellar] = [await busyHall(), await castOf(CELLAR)];
  const soFar = record(cellar);
  run(cellar, 5);
  take(hall, 'guard-1', cellar);
  run(cellar, 90);
  const playback = await openRecording(throughJson(soFar()));
  while (playback.step());
  expect([playback.partedAt, playback.cast.hash()]).toEqual([null, cellar.hash()]);
});

const scenarios = readdirSync(join(projectRoot, 'scenarios'), { recursive: true })
  .filter((path) => /^(?!common)\w+\/[\w-]+\.yaml$/.test(path))
  .map((path) => path.replace('.yaml', ''));
const ROOM = [
  '##############',
  '#............#',
  '#............#',
  '#....##......#',
  ...Array(6).fill('#............#'),
  '##############',
];

test.each(scenarios)('the characters of %s play on in a small room, and stay out of its walls', async (name) => {
  const from = createCast({ scenario: await bundled(name), standIn: true });
  const to = createCast({ scenario: await bundled(name, ROOM), standIn: true, onError: expect.unreachable });
  run(from, 150);
  for (const { id } of to.entities()) to.remove(id);
  const { frame } = to.scenario;
  const characters = from.entities().filter(({ kind }) => from.scenario.isCharacter(kind));
  const ids = characters
    .slice(0, 4)
    .map(({ id }, index) => take(from, id, to, frame.toGame({ x: 2 + 2.5 * index, y: 2 }))[0]);
  const copy = createCast({ scenario: to.scenario });
  copy.load(throughJson(to.save()));
  for (let tick = 0; tick < 150; tick++) {
    for (const cast of [to, copy]) simulateTick(cast);
    const bodies = ids.flatMap((id) => to.entity(id) ?? []);
    expect(bodies.filter((body) => overlapsWall(solidIn(ROOM), body, frame.cellWidth))).toEqual([]);
  }
  expect(copy.hash()).toBe(to.hash());
});
