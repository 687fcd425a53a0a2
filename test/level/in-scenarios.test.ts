import { describe, expect, test } from 'vitest';
import { createCast, createSimulator, loadScenario } from '../../src/index.ts';
import { textLevel } from '../../src/level/index.ts';
import { reviewScenario } from '../../src/sim/load/load-scenario.ts';
import { csvLayer, tmx } from './support.ts';

const reading = (text) => ({ read: () => Buffer.from(text) });
const point = (type, x, y) => `<object type="${type}" x="${x * 16}" y="${y * 16}"><point/></object>`;

describe('a finer grid', () => {
  // Two fences leave a gap of three quarters of a tile, which no whole tile lies in.
  const fences = '<object x="80" y="0" width="2" height="42"/><object x="80" y="54" width="2" height="42"/>';
  const yard = (things, walls = fences) =>
    tmx(
      `<objectgroup name="Walls">${walls}</objectgroup><objectgroup name="Things">${things}</objectgroup>`,
      'width="12" height="6"',
    );
  const start = async (map, subdivide, guard = {}, more = {}) => {
    const kinds = {
      goal: { size: 0.4 },
      door: { size: 1, blocks: 'not open', attributes: { open: false } },
      guard: { size: 0.5, speed: 2, knows: ['goal'], brain: { goTo: 'goal' }, ...guard },
    };
    const level = { file: 'a.tmx', subdivide, spawn: { Guard: 'guard', Goal: 'goal', Gate: 'door' } };
    const definition = { hz: 30, attributes: { open: { default: false } }, level, kinds, ...more };
    return createSimulator({ scenario: await loadScenario(definition, reading(map)), seed: 1 });
  };
  const run = (simulator, ticks, onTick = () => {}) => {
    for (let tick = 0; tick < ticks; tick++) {
      simulator.step();
      onTick();
    }
    return simulator.cast.evaluate('touches(guard, goal)');
  };
  const ends = point('Guard', 1.5, 0.5) + point('Goal', 9.5, 0.5);

  test('leaves sizes and speeds in tiles', async () => {
    const places = [];
    for (const by of [1, 3, 8]) {
      const simulator = await start(yard(ends, '<object x="0" y="80" width="16" height="16"/>'), by);
      run(simulator, 60);
      const { x, y, w } = simulator.cast.entity('guard-1');
      places.push([x, y, w]);
    }
    expect(places[0]).toEqual([expect.closeTo(24 + 64, -0.5), 8, 8]);
    expect(places.slice(1)).toEqual([places[0], places[0]]);
  });

  test('lets through a gap those that fit, and never into a fence', async () => {
    expect(run(await start(yard(ends), 1), 300)).toBe(false);
    expect(run(await start(yard(ends), 8, { size: 0.9 }), 300)).toBe(false);
    const crowd = [1.5, 2.5, 3.5, 4.5, 5.5].map((y) => point('Guard', 1.5, y)).join('');
    const simulator = await start(yard(ends + crowd), 8, { solid: true });
    const guards = () => simulator.cast.entities().filter(({ kind }) => kind === 'guard');
    const isInFence = ({ x, y }) => Math.abs(x - 81) < 4.99 && Math.abs(y - 48) > 2.01;
    run(simulator, 600, () => expect(guards().filter(isInFence)).toEqual([]));
    expect(guards().filter(({ x }) => x > 96)).toHaveLength(6);
  });

  test('stops sight at a fence, and not in the rest of its tile', async () => {
    const sees = async (x) =>
      (await start(yard(point('Guard', 9.5, 0.5) + point('Goal', x, 0.5)), 8)).cast.evaluate('clearLine(guard, goal)');
    expect([await sees(5.5), await sees(4.7)]).toEqual([true, false]);
  });

  test('follows doors and edits, through a save and a rollback', async () => {
    const map = yard(ends + point('Gate', 5, 3));
    const simulator = await start(map, 8);
    const { cast } = simulator;
    expect(run(simulator, 200)).toBe(false);
    const snapshot = cast.snapshot();
    cast.observe('door-1', { attributes: { open: true } });
    expect(run(simulator, 400)).toBe(true);
    cast.restore(snapshot);
    expect(run(simulator, 200)).toBe(false);
    cast.graph.setTerrain(5, 0, 'solid', false);
    run(simulator, 30);
    const again = await start(map, 8);
    again.cast.load(cast.save());
    expect([run(simulator, 400), run(again, 400)]).toEqual([true, true]);
    expect(again.cast.save().hash).toBe(cast.save().hash);
  });

  test('takes drawn links, and lets others roam and flee', async () => {
    const wall = '<object x="80" y="0" width="2" height="96"/>';
    const link = '<object type="jump" x="56" y="40"><polyline points="0,0 48,0"/></object>';
    expect(run(await start(yard(ends + link, wall), 4, { abilities: ['jump'] }), 400)).toBe(true);
    for (const brain of ['roam', { flee: 'goal' }]) {
      const simulator = await start(yard(point('Guard', 3, 2) + point('Goal', 3.5, 1), wall), 4, { brain });
      let furthest = 0;
      run(simulator, 300, () => {
        const { x, y } = simulator.cast.entity('guard-1');
        expect(x).toBeLessThan(76.01);
        furthest = Math.max(furthest, Math.hypot(x - 48, y - 32));
      });
      expect(furthest).toBeGreaterThan(24);
    }
  });
});

describe('the seed', () => {
  const room = (floor, door = '1') => [
    '1111100000',
    `1${floor.repeat(3)}100000`,
    `1${floor.repeat(3)}${door}00000`,
    `1${floor.repeat(3)}100000`,
    `1${floor.repeat(3)}100000`,
    '1111100000',
    '0000000000',
  ];
  const mapOf = (rows) => tmx(csvLayer('Map', [...rows.join('')].join()), 'width="10" height="7"');
  const definition = { place: { guard: { count: 3, route: { points: 3 } } }, kinds: { guard: { brain: 'patrol' } } };

  test.each([
    ['floors are drawn', room('2')],
    ['a door opens on the void', room('2', '2')],
    ['only walls are drawn', room('0')],
  ])('keeps people and their routes in the rooms when %s', async (_, rows) => {
    const scenario = await loadScenario(
      { ...definition, level: { file: 'a.tmx', terrain: { solid: 'tiles:1' } } },
      reading(mapOf(rows)),
    );
    for (let seed = 1; seed <= 10; seed++) {
      const places = createCast({ scenario, seed })
        .entities()
        .flatMap((guard) => [guard, ...guard.attributes.route]);
      expect(places.filter(({ x, y }) => x > 80 || y > 96)).toEqual([]);
    }
  });

  test('keeps out of the spaces round a text level', async () => {
    const level = textLevel(['####', '#..#', '#..#           ##', '####           ##']);
    const scenario = await loadScenario(definition, { level });
    for (let seed = 1; seed <= 5; seed++)
      expect(
        createCast({ scenario, seed })
          .entities()
          .every(({ x }) => x < 4),
      ).toBe(true);
  });
});

test('check warns of a spawn that is in a wall or cut off, and not of one behind a door', async () => {
  const rows = ['0001010', '0000010', '1001010'];
  const things = [
    ['Hero', 0.5, 0.5],
    ['Guard', 0.5, 2.5],
    ['Guard', 4.5, 0.5],
    ['Guard', 6.5, 0.5],
    ['Gate', 3.5, 1.5],
  ];
  const map = tmx(
    `${csvLayer('Walls', [...rows.join('')].join())}<objectgroup>\n${things.map((one) => point(...one)).join('\n')}</objectgroup>`,
    'width="7" height="3"',
  );
  const definition = {
    player: 'hero',
    level: { file: 'a.tmx', spawn: { Hero: 'hero', Guard: 'guard', Gate: 'door' } },
    kinds: { hero: { brain: 'roam' }, guard: { brain: 'roam' }, door: { size: 1, blocks: true } },
  };
  const { problems, warnings } = await reviewScenario(definition, reading(map));
  expect(problems).toEqual([]);
  expect(warnings.map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual([
    'a.tmx:5 guard-1, at 0,2, is in a wall.',
    'a.tmx:7 guard-3, at 6,0, is cut off from hero, at 0,0.',
  ]);
});
