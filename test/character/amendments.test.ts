// Rooms, links and changes that a scenario draws on its level.
import { describe, expect, test } from 'vitest';
import { threeD } from '../../src/3d/index.ts';
import { checkScenario, createCast, loadScenario, record } from '../../src/index.ts';
import { layoutOf, textLevel } from '../../src/level/index.ts';
import { openRecording, simulateTick } from '../../src/sim/index.ts';

const SPLIT = ['#########', '#g..#...#', '#...#..t#', '#...#...#', '#########'];
const HEXES = [
  '# # # # # # # # #',
  ' # g . . # . . . #',
  '# . . . # . . t #',
  ' # . . . # . . . #',
  '# # # # # # # # #',
];
const kinds = { treat: {}, guard: { abilities: 'teleport', knows: 'treat', brain: { goTo: 'treat' } } };
const spawn = { g: 'guard', t: 'treat' };
const hatch = { type: 'teleport', from: [2, 2], to: [6, 2] };

const load = (level, amendments, more = {}) =>
  loadScenario({ level: { spawn, ...amendments }, kinds, won: 'touches(guard, treat)', ...more }, { level });

function play(cast, ticks = 300) {
  while (cast.tick < ticks && !cast.evaluate('touches(guard, treat)')) simulateTick(cast);
  return cast.evaluate('touches(guard, treat)');
}

describe.each([
  ['squares', textLevel(SPLIT)],
  ['hexes', textLevel(HEXES, { hex: true })],
])('on %s', (_, level) => {
  const centre = (x, y) => layoutOf(level).centreOf({ x, y });

  test('a link leads through a wall, and one that is one-way does not lead back', async () => {
    const wins = async (links) => play(createCast({ scenario: await load(level, { links }) }));
    expect(await wins({})).toBe(false);
    expect(await wins({ hatch })).toBe(true);
    expect(await wins({ hatch: { ...hatch, from: hatch.to, to: hatch.from, oneWay: true } })).toBe(false);
  });

  test('an area holds just the cells between its corners', async () => {
    const rooms = (await load(level, { areas: { nook: { from: [2, 2], to: [1, 1] } } })).rooms();
    const inside = [1, 2, 3].flatMap((y) =>
      [1, 2, 3].filter((x) => rooms.at(centre(x, y))?.name === 'nook').map((x) => [x, y]),
    );
    expect(inside).toEqual([
      [1, 1],
      [2, 1],
      [1, 2],
      [2, 2],
    ]);
  });

  test("a change moves the level's own thing and gives it a route, or leaves it out", async () => {
    const [guard, treat] = level.objects.map(({ id }) => id);
    const changes = {
      [guard]: {
        at: [3, 3],
        route: [
          [1, 1],
          [2, 3],
        ],
      },
      [treat]: null,
    };
    const { spawns } = await load(level, { changes });
    expect(spawns.map(({ kind }) => kind)).toEqual(['guard']);
    expect([spawns[0].x, spawns[0].y]).toEqual([expect.closeTo(centre(3, 3).x), expect.closeTo(centre(3, 3).y)]);
    expect(spawns[0].attributes.route).toEqual([centre(1, 1), centre(2, 3)]);
  });

  test('a recording plays the same', async () => {
    const cast = createCast({
      scenario: await load(level, { links: { hatch }, areas: { a: { from: [1, 1], to: [2, 2] } } }),
    });
    const recorder = record(cast);
    play(cast);
    const playback = await openRecording(JSON.parse(JSON.stringify(recorder())));
    while (playback.step());
    expect([playback.partedAt, playback.cast.hash()]).toEqual([null, cast.hash()]);
    expect(playback.cast.scenario.level.regions).toHaveLength(1);
  });
});

test('a link joins two floors of a 3D level', async () => {
  const floor = (x, y) =>
    [
      [x, 0],
      [x, 6],
      [x + 6, 6],
      [x + 6, 0],
    ]
      .map(([a, b]) => `v ${a} ${y} ${b}\n`)
      .join('');
  const read = () => new TextEncoder().encode(`${floor(0, 0)}${floor(12, 5)}f 1 2 3 4\nf 5 6 7 8\n`);
  const things = { walker: { kind: 'guard', at: [2, 0, 2] }, bone: { kind: 'treat', at: [16, 5, 3] } };
  const wins = async (links) =>
    play(
      createCast({
        scenario: await loadScenario({ level: { file: 'two.obj', links }, kinds, things }, { read, plugins: [threeD] }),
      }),
    );
  expect(await wins({})).toBe(false);
  expect(await wins({ hatch: { type: 'teleport', from: [4, 0, 3], to: [14, 5, 3] } })).toBe(true);
});

test('a link is no thing, whatever the spawn rules say', async () => {
  const { spawns } = await load(textLevel(SPLIT), { spawn: { ...spawn, teleport: 'treat' }, links: { hatch } });
  expect(spawns).toHaveLength(2);
});

test('a slip is named, and a change to what the editor has deleted is noted', async () => {
  const level = textLevel(SPLIT);
  const wrong = {
    level: { spawn, links: { hatch: { ...hatch, type: 'lader' } }, changes: { 'g-1': { rout: [] } } },
    kinds,
  };
  const messages = (await checkScenario(wrong, { level })).map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining('"ladder"'), expect.stringContaining('"route"')]);
  expect((await load(level, { changes: { 99: null } })).level.notes.join()).toContain('no object with the id "99"');
});

test('another file of level gets none of them', async () => {
  const read = () => new TextEncoder().encode(SPLIT.join('\n'));
  const scenario = await loadScenario({ level: { spawn, links: { hatch } }, kinds }, { read, level: 'other.txt' });
  expect(play(createCast({ scenario }))).toBe(false);
});
