import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createRandom, randomFloat, randomInt } from '../../src/core/random.ts';
import { createSimulator, loadScenario } from '../../src/index.ts';
import { drawnShapes, loadLevel, Terrain, textLevel } from '../../src/level/index.ts';
import {
  bakePlatforms,
  createStep,
  Key,
  loadPlatforms,
  physicsFor,
  pointsReached,
  rebakePlatforms,
  savePlatforms,
} from '../../src/nav/index.ts';
import { csvLayer, load, tmx } from '../level/support.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { arrives, generatedRows, HERO, reachablePairs, standing, travel } from './support.ts';

const WALKER = { size: [0.6, 0.8], physics: { gravity: 40, jumpSpeed: 0, runSpeed: 5 }, hz: 60 } as const;
const line = (cells, more = '', shape = 'polyline') =>
  `<object x="0" y="0" ${more}><${shape} points="${cells.map(([x, y]) => `${x * 16},${y * 16}`).join(' ')}"/></object>`;
const drawn = (objects, options = {}) =>
  load({ 'a.tmx': tmx(`<objectgroup name="Collision">${objects}</objectgroup>`, 'width="16" height="10"') }, options);
const HILL = [
  [0, 8],
  [3, 8],
  [6, 5],
  [8, 5],
  [14, 8],
  [16, 8],
];

function hold(level, body, keys, seconds, { physics, hz } = WALKER, onTick = undefined) {
  const step = createStep(physics);
  for (let tick = 0; tick < seconds * hz; tick++) {
    step(body, keys, 1 / hz, { level, lifts: [], time: 0 });
    onTick?.(body);
  }
  return body;
}

/** The highest ground under a body, from the corners alone. */
function groundOf(corners, { x, w }) {
  const at = (x) => {
    const index = Math.max(
      1,
      corners.findIndex(([right]) => right >= x),
    );
    const [[x0, y0], [x1, y1]] = [corners[index - 1], corners[index]];
    return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
  };
  const under = corners.filter(([corner]) => Math.abs(corner - x) < w / 2).map(([, y]) => y);
  return Math.min(at(x - w / 2 + 1e-9), at(x + w / 2 - 1e-9), ...under);
}

describe('physics', () => {
  test.each([10, 60, 240])('at %i Hz a runner keeps its feet on a hill, up and down', async (hz) => {
    for (const shape of [line(HILL), line([...HILL, [16, 10], [0, 10]], '', 'polygon'), line(HILL, 'type="oneway"')]) {
      const level = await drawn(shape);
      const body = standing(1, 8);
      for (const [keys, end] of [
        [Key.right, 15.7],
        [Key.left, 0.3],
      ]) {
        hold(level, body, keys, 4, { ...WALKER, hz }, ({ y, h, onSurface }) => {
          expect(onSurface).toBe(true);
          expect(y + h / 2).toBeCloseTo(groundOf(HILL, body), 4);
        });
        expect(body.x).toBeCloseTo(end);
      }
    }
  });

  test('a body rests on a gentle slope, and slides down and cannot climb a steep one', async () => {
    const level = await drawn(
      line([
        [0, 8],
        [4, 8],
        [6, 3],
        [10, 3],
        [16, 8],
      ]),
    );
    expect(hold(level, { ...standing(12, 1), onSurface: false }, 0, 3)).toMatchObject({ x: 12, onSurface: true });
    const slid = hold(level, { ...standing(5, 1), onSurface: false }, 0, 3);
    expect([slid.x, slid.y + 0.4]).toEqual([expect.closeTo(3.7, 1), expect.closeTo(8)]);
    expect(hold(level, standing(1, 8), Key.right, 3).x).toBeLessThan(3.8);
    const goat = { ...WALKER, physics: { ...WALKER.physics, maxSlope: 70 } };
    expect(hold(level, standing(1, 8), Key.right, 4, goat).x).toBeGreaterThan(15);
  });

  test('a one-way slope is jumped through from below, and dropped through', async () => {
    const level = await drawn(
      line([
        [0, 8],
        [16, 8],
      ]) +
        line(
          [
            [4, 7],
            [10, 4],
          ],
          'type="oneWay"',
        ),
    );
    const body = hold(level, hold(level, standing(8, 8), Key.jump, 0.4, HERO), 0, 2, HERO);
    expect(body.y + 0.4).toBeCloseTo(4.85, 4);
    expect(hold(level, body, Key.down, 1, HERO).y + 0.4).toBeCloseTo(8);
  });

  test('random keys never take a body into or through any outline', async () => {
    for (let seed = 1; seed <= 25; seed++) {
      const random = createRandom(seed, 'ground');
      const corners = Array.from({ length: 17 }, (_, x) => [
        x + (x % 16 && randomFloat(random) * 0.9),
        6 + 3 * randomFloat(random),
      ]);
      const roof = corners.map(([x]) => [x, 1 + 3.5 * randomFloat(random)]);
      const level = await drawn(line(corners) + line(roof));
      const body = { ...standing(8, 5.5), onSurface: false };
      const upsideDown = roof.map(([x, y]) => [x, -y]);
      let deepest = 0;
      for (let turn = 0; turn < 60; turn++) {
        hold(level, body, randomInt(random, 32), randomFloat(random) / 2, { ...HERO, hz: seed % 2 ? 15 : 60 }, () => {
          deepest = Math.max(
            deepest,
            body.y + 0.4 - groundOf(corners, body),
            -groundOf(upsideDown, body) - body.y + 0.4,
          );
        });
      }
      // Corners within a sixty-fourth of a cell's border are put on it.
      expect(deepest, `seed ${seed}`).toBeLessThan(0.1);
    }
  });
});

describe('links', () => {
  test('a slope tile is walked whichever way it is flipped, and drawn as it is', async () => {
    const tiles = `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
      <tile id="1"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile></tileset>`;
    const rows = `0,0,0,0,0,0,0,0,0,0,0,2,1,${2 ** 31 + 2},0,1,1,1,1,1`;
    const files = { 'a.tmx': tmx(tiles + csvLayer('Map', rows), 'width="5" height="4"') };
    const level = await load(files);
    expect(arrives(bakePlatforms(level, WALKER), { start: standing(0.5, 3), goal: { x: 4.5, y: 2.6 } })).toBe(true);
    expect(drawnShapes(level).filter(({ type }) => type === 'polygon')).toHaveLength(2);
    const blocks = bakePlatforms(await load(files, { slopes: false }), WALKER);
    expect(blocks.find(standing(0.5, 3), { x: 4.5, y: 2.6 }).status).toBe('none');
  });

  test('a tunnel that slopes is walked with little room overhead', async () => {
    const platforms = bakePlatforms(await drawn(line(HILL) + line(HILL.map(([x, y]) => [x, y - 1.5]))), WALKER);
    expect(arrives(platforms, { start: standing(1, 8), goal: { x: 15, y: 7.6 } })).toBe(true);
    expect(arrives(platforms, { start: standing(15, 8), goal: { x: 1, y: 7.6 } })).toBe(true);
  });

  test('the floor under a one-way ramp and the ramp itself are both reached', async () => {
    const level = await drawn(
      line([
        [0, 8],
        [16, 8],
      ]) +
        line(
          [
            [4, 8],
            [10, 4],
            [13, 4],
          ],
          'type="oneWay"',
        ),
    );
    const platforms = bakePlatforms(level, WALKER);
    const places = [standing(1, 8), standing(12, 4), standing(12, 8)];
    for (const start of places)
      for (const { x, y } of places) expect(arrives(platforms, { start, goal: { x, y } })).toBe(true);
  });

  const oneWay = (pixels) => `<object type="oneWay"><polyline points="${pixels}"/></object>`;

  test.each([0.6, 1.5])(
    'a winding one-way line is one floor, which a body %d wide walks from end to end',
    async (w) => {
      const level = await drawn(oneWay('0,96 48,96 68,96.95 82,101.7 123,124.5 138,116.9 182,130.2 217,128 256,128'));
      const platforms = bakePlatforms(level, { ...WALKER, size: [w, 0.8] });
      // The other floor is the level's edge.
      expect(platforms.rig.footing.ledges).toHaveLength(2);
      const ends = [standing(1.5, 6, [w, 0.8]), standing(14.5, 8, [w, 0.8])];
      for (const [start, { x, y }] of [ends, [...ends].reverse()])
        expect(arrives(platforms, { start, goal: { x, y } })).toBe(true);
    },
  );

  test('a body is not stuck at the foot of a one-way ramp, wherever in a cell that is', async () => {
    for (let foot = 76; foot < 84; foot++) {
      const level = await drawn(oneWay(`20,160 ${foot},160 ${foot + 46},106 160,96`));
      const platforms = bakePlatforms(level, { ...HERO, physics: { gravity: 40, jumpSpeed: 15, runSpeed: 7 } });
      expect(arrives(platforms, { start: standing(1.5, 10), goal: { x: 14.5, y: 9.6 } }), `at ${foot}`).toBe(true);
    }
  });

  test('a wide body goes on past a one-way line that crosses a solid slope', async () => {
    const objects = `<object><polyline points="22,192 46,173.95 86,173.95 127,176.8 208,176.8 247,130.8 274,117.5 294,107.05"/></object>
      ${oneWay('99,182 131,153.5 143,154.45 188,112.65 213,130.7 247,116.45 294,116.45')}`;
    const level = await load({
      'a.tmx': tmx(`<objectgroup name="Collision">${objects}</objectgroup>`, 'width="20" height="12"'),
    });
    const size = [1.5, 1];
    const platforms = bakePlatforms(level, { size, physics: { gravity: 40, jumpSpeed: 15, runSpeed: 7 }, hz: 60 });
    expect(arrives(platforms, { start: standing(17.5, 6.7, size), goal: { x: 10.5, y: 10.55 } })).toBe(true);
  });

  test("a game's step that knows only whole cells gets links on those", async () => {
    const level = await drawn(line([...HILL, [16, 10], [0, 10]], '', 'polygon'));
    const own = createStep(HERO.physics);
    const physics = (body, keys, dt, scene) =>
      own(body, keys, dt, { ...scene, level: { ...level, shaped: undefined } });
    const platforms = bakePlatforms(level, { ...HERO, physics });
    expect(platforms.find(standing(1, 8), { x: 7, y: 4.6 }).links.length).toBeGreaterThan(0);
    expect(arrives(platforms, { start: standing(1, 8), goal: { x: 7, y: 4.6 } })).toBe(true);
    expect(bakePlatforms(level, { ...HERO, physics: own }).find(standing(1, 8), { x: 7, y: 4.6 }).links).toEqual([]);
  });

  test('a bake holds slopes, and is refused once they have changed', async () => {
    const level = await drawn(line(HILL));
    const bytes = savePlatforms(bakePlatforms(level, WALKER));
    expect(travel(loadPlatforms(bytes, level, WALKER), standing(1, 8), { x: 15, y: 7.6 }).ending).toBe('arrived');
    const moved = structuredClone(level);
    moved.shaped.outlines[0].points[2].y += 0.1;
    expect(() => loadPlatforms(bytes, moved, WALKER)).toThrow(/slopes and shapes have changed/);
  });

  corpusTest('on real maps with slopes, every trip that has a route arrives', async () => {
    for (const file of ['bevy_ecs_tiled/demo.tmx', 'quilly/map2.tmx']) {
      const level = await loadLevel(corpusPath('spaces/slopes', file), { read: readFileSync });
      const platforms = bakePlatforms(level, { ...HERO, physics: physicsFor({ high: 4, wide: 5 }) });
      const pairs = reachablePairs(platforms, 30, 1);
      expect(pairs).toHaveLength(30);
      expect(
        pairs.filter((pair) => !arrives(platforms, pair, { seconds: 90 })),
        file,
      ).toEqual([]);
    }
  });
});

describe('edits and doors', () => {
  test('links that are mended after an edit reach what a fresh bake does', () => {
    for (let seed = 1; seed <= 4; seed++) {
      const level = textLevel(generatedRows(seed, 48, 10));
      const random = createRandom(seed, 'edits');
      const edited = { ...level, terrain: level.terrain.slice() };
      const column = randomInt(random, 48);
      for (let row = 2 + randomInt(random, 4); row < 9; row++) edited.terrain[row * 48 + column] ^= Terrain.solid;
      const [mended, fresh] = [rebakePlatforms(bakePlatforms(level, HERO), edited), bakePlatforms(edited, HERO)];
      for (const { spots } of fresh.rig.footing.ledges) {
        const from = fresh.rig.footing.spots[spots[0]];
        expect(pointsReached(mended, from), `seed ${seed}`).toEqual(pointsReached(fresh, from));
      }
    }
  });

  const start = async (rows, more = {}) => {
    const frog = { size: [0.6, 0.8], physics: { high: 2, wide: 3 }, knows: ['goal'], brain: { goTo: 'goal' } };
    const kinds = { frog, goal: { size: 0.5 }, door: { size: 1, blocks: 'not open', attributes: { open: false } } };
    const definition = {
      hz: 30,
      attributes: { open: { default: false } },
      level: { spawn: { E: 'frog', G: 'goal', L: 'door' } },
      kinds,
      ...more,
    };
    return createSimulator({ scenario: await loadScenario(definition, { level: textLevel(rows) }), seed: 1 });
  };
  const run = (simulator, ticks) => {
    for (let tick = 0; tick < ticks; tick++) simulator.step();
    return simulator.cast.evaluate('touches(frog, goal)');
  };

  test('a wall that is felled is walked through, and a floor that is built is crossed', async () => {
    const simulator = await start(['...#...........', 'E..#..........G', '#####^^^^^^^^##']);
    const { graph } = simulator.cast;
    expect(run(simulator, 30)).toBe(false);
    graph.setTerrain(3, 1, 'solid', false);
    expect(run(simulator, 30)).toBe(false);
    for (let x = 5; x < 13; x++) graph.setTerrain(x, 2, 'solid', true);
    run(simulator, 20);
    const saved = simulator.cast.save();
    expect(run(simulator, 100)).toBe(true);
    const again = await start(['...#...........', 'E..#..........G', '#####^^^^^^^^##']);
    again.cast.load(saved);
    run(again, 100);
    expect(again.cast.save().hash).toBe(simulator.cast.save().hash);
  });

  test('a door that it cannot open is named, and passed once it is open', async () => {
    const simulator = await start(['#########', 'E...L...G', '#########']);
    expect(run(simulator, 60)).toBe(false);
    expect(simulator.cast.why('frog-1')).toContain('door-1 blocks the way');
    simulator.cast.observe('door-1', { attributes: { open: true } });
    expect(run(simulator, 90)).toBe(true);
  });

  test('shut doors are a floor to cross a pit on', async () => {
    expect(run(await start(['E..........G', '##LLLLLLLL##', '##^^^^^^^^##']), 90)).toBe(true);
  });
});
