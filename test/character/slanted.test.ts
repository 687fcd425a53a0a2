import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRandom, randomFloat } from '../../src/core/index.ts';
import { createCast, createSimulator, loadScenario } from '../../src/index.ts';
import { layoutOf, textLevel } from '../../src/level/index.ts';
import { drawPicture, playtest, simulateTick } from '../../src/sim/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { drawnCentre, drawnHolds, layoutLevel, LAYOUTS, redrawn } from '../support/tiled-layouts.ts';

const [ISOMETRIC, , FLAT] = LAYOUTS;
const POINTY = LAYOUTS[8];
const near = ({ x, y }) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });

const ROWS = Array.from({ length: 10 }, (_, y) => (y === 3 ? '.g..#..p.' : y < 7 ? '....#....' : '.........'));
const CHASE = {
  level: { spawn: { g: 'guard', p: 'player' } },
  kinds: { player: {}, guard: { speed: 4, solid: true, knows: ['player'], brain: { chase: 'player' } } },
};

describe.each(LAYOUTS)('$name', (tiled) => {
  const origin = [-3, -5];
  const centre = (x, y) => drawnCentre(tiled, ROWS.length, x + origin[0], y + origin[1]);
  const cellsAt = (pixel) =>
    ROWS.flatMap((row, y) =>
      [...row].filter((_, x) => drawnHolds(tiled, ROWS.length, x + origin[0], y + origin[1], pixel)),
    );
  const start = async (definition = CHASE) =>
    createCast({ scenario: await loadScenario(definition, { level: await layoutLevel(tiled, ROWS, { origin }) }) });

  test("a guard goes round a wall, in Tiled's pixels, and a save goes on alike", async () => {
    const cast = await start();
    expect(cast.entity('guard-1')).toMatchObject({ ...near(centre(1, 3)), w: 0.8 * tiled.w, h: 0.8 * tiled.h });
    const copy = await start();
    for (let tick = 0; tick < 200; tick++) {
      simulateTick(cast);
      if (tick === 20) copy.load(cast.save());
      else if (tick > 20) simulateTick(copy);
      const cells = cellsAt(cast.entity('guard-1'));
      expect(cells.length > 0 && !cells.includes('#')).toBe(true);
    }
    const [guard, player] = [cast.entity('guard-1'), centre(7, 3)];
    expect(Math.hypot((guard.x - player.x) / tiled.w, (guard.y - player.y) / tiled.h)).toBeLessThan(1);
    expect(copy.hash()).toBe(cast.hash());
  });

  test("a wall that the host raises, by Tiled's cells, shuts the way", async () => {
    const cast = await start();
    for (const y of [7, 8, 9]) cast.graph.setSolid(4, y, true);
    for (let tick = 0; tick < 150; tick++) simulateTick(cast);
    expect(cast.why('guard-1')).toMatch(/there is no way from \d,\d to 7,3/);
    expect(() => cast.graph.setSolid(9, 0, true)).toThrow('(8, 9)');
  });

  test("cells that a scenario names are Tiled's", async () => {
    const cast = await start({
      attributes: { post: { default: [2, 8] } },
      things: { ann: { kind: 'walker', at: [1, 5] }, bob: { kind: 'sentry', at: [6, 1] } },
      kinds: { walker: { brain: { goTo: 'post' } }, sentry: { brain: { goTo: 'cell(7, 4)' } } },
    });
    expect(cast.entity('ann')).toMatchObject(near(centre(1, 5)));
    for (let tick = 0; tick < 150; tick++) simulateTick(cast);
    const away = (id, { x, y }) => Math.hypot(cast.entity(id).x - x, cast.entity(id).y - y);
    expect(Math.max(away('ann', centre(2, 8)), away('bob', centre(7, 4)))).toBeLessThan(5);
  });

  test('the keys lead as on the screen', async () => {
    const cast = await start({ ...CHASE, player: 'player', kinds: { guard: {}, player: { controls: 'steer' } } });
    cast.press(['down']);
    for (let tick = 0; tick < 2; tick++) simulateTick(cast);
    expect(cast.entity('player').x).toBeCloseTo(centre(7, 3).x);
    expect(cast.entity('player').y).toBeGreaterThan(centre(7, 3).y);
  });
});

describe.each([FLAT, POINTY])('on $name', (tiled) => {
  const maze = (seed, walls) => {
    const random = createRandom(seed);
    const row = () => Array.from({ length: 20 }, () => (randomFloat(random) < walls ? '#' : '.')).join('');
    return Array.from({ length: 20 }, row);
  };

  test('sight is stopped by the hexagons that Tiled draws, and nothing slides into one', async () => {
    const [rows, random] = [maze(1, 0.15), createRandom(2)];
    const level = await layoutLevel(tiled, rows);
    const { space } = createCast({ scenario: await loadScenario({}, { level }) }).runtime.world;
    const layout = layoutOf(level);
    const isWall = (at) => {
      const { x, y } = layout.cellAt(at);
      return (rows[y]?.[x] ?? '#') === '#' && drawnHolds(tiled, 20, x, y, layout.toPixels(at));
    };
    const between = (low, high) => low + (high - low) * randomFloat(random);
    let clear = 0;
    for (let round = 0; round < 200; round++) {
      const from = { x: between(1, 16), y: between(1, 16) };
      const move = { x: between(-4, 4), y: between(-4, 4) };
      const along = (share) => ({ x: from.x + move.x * share, y: from.y + move.y * share });
      const isSeen = Array.from({ length: 1001 }, (_, step) => along(step / 1000)).every((at) => !isWall(at));
      expect(space.lineOfSight(from, along(1))).toBe(isSeen);
      clear += Number(isSeen);
      const size = between(0.3, 2);
      const body = { ...space.nearestStandable({ ...from, w: size, h: size }, 1), w: size, h: size };
      const end = { ...body, ...space.sweep(body, move, 1) };
      expect([space.isClear(body, body, 1), space.isClear(end, end, 1), isWall(end)]).toEqual([true, true, false]);
    }
    expect(clear > 40 && clear < 160).toBe(true);
  });

  test.each([
    [0.8, 10, 0.25],
    [1.6, 3, 0.07],
    [2.5, 3, 0.03],
  ])('solid bodies of size %d roam a maze, and none is stuck', async (size, count, walls) => {
    const kinds = { walker: { size, speed: 4, solid: true, brain: { roam: { steps: 20 } } } };
    const level = redrawn(textLevel(maze(4, walls)), tiled);
    const scenario = await loadScenario({ place: { walker: { count } }, kinds }, { level });
    const { troubles, warnings, heat } = playtest(scenario, { seed: 4, ticks: 600 });
    expect([...troubles, ...warnings]).toEqual([]);
    expect(heat.walker.length).toBeGreaterThan(25);
  });

  test('a crowd settles round a place, and comes to rest', async () => {
    const rows = Array.from({ length: 15 }, (_, y) => (y % 2 && y > 2 && y < 13 ? '.a.a' : '....').padEnd(16, '.'));
    const kinds = { walker: { speed: 4, solid: true, brain: { settle: 'cell(11, 7)' } } };
    const level = redrawn(textLevel(rows), tiled);
    const scenario = await loadScenario({ level: { spawn: { a: 'walker' } }, kinds }, { level });
    const { cast, run } = createSimulator({ scenario });
    const placesAfter = (ticks) => (run(ticks), cast.entities().map(({ x, y }) => [x, y]));
    expect(placesAfter(400)).toEqual(placesAfter(430));
  });
});

test.each([
  ['dungeon/tree', FLAT],
  ['assault/leapfrog', POINTY],
  ['manor/keys', FLAT],
  ['forager/explore', POINTY],
  ['crossing/abilities', POINTY],
  ['assault/grenade', ISOMETRIC],
])('%s is won on its level redrawn, and pictured in polygons', async (name, tiled) => {
  const load = (level?) => loadScenario(join(projectRoot, `scenarios/${name}.yaml`), { read: readFileSync, level });
  const scenario = await load(redrawn((await load()).level, tiled));
  const { cast, run } = createSimulator({ scenario, seed: 1 });
  run(2500);
  expect(cast.outcome).toBe('won');
  const [, map] = drawPicture(scenario.level, { shapes: cast.shapes() }).split('<g ');
  expect([map.includes('<polygon'), map.includes('<rect')]).toEqual([true, false]);
});
