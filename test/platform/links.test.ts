import { describe, expect, test } from 'vitest';
import { createRandom, randomFloat } from '../../src/core/random.ts';
import { textLevel } from '../../src/level/index.ts';
import { bakePlatforms, createStep, Key, loadPlatforms, physicsFor, savePlatforms } from '../../src/nav/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { comparePairs } from './oracle.ts';
import { arrives, corpusLevels, generatedRows, HERO, liftsOf, reachablePairs, standing, travel } from './support.ts';

const sky = (width, rows = 8) => Array(rows).fill('.'.repeat(width));
const gap = (cells) => [...sky(cells + 8), `####${'^'.repeat(cells)}####`];
const ledge = (cells) => [...sky(8, 12 - cells), ...Array(cells).fill('....####'), '########'];

/** Whether the graph finds a way from the left end's floor to the right end's, and the body then gets there. */
function crosses(rows, options) {
  const level = textLevel(rows.join('\n'));
  const floorAt = (x) =>
    standing(
      x + 0.5,
      rows.findIndex((row) => row[x] === '#'),
      options.size,
    );
  const [start, { x, y }] = [floorAt(0), floorAt(level.width - 1)];
  const platforms = bakePlatforms(level, options);
  const found = platforms.find(start, { x, y }).status === 'found';
  expect(arrives(platforms, { start, goal: { x, y } })).toBe(found);
  return found;
}

describe.each([30, 60, 120])('at %i ticks a second', (hz) => {
  test('gravity 20, jump speed 10 and run speed 5 clear a gap of 4 and a ledge of 2, but not 6 or 3', () => {
    const options = { size: [0.5, 1], physics: { gravity: 20, jumpSpeed: 10, runSpeed: 5 }, hz };
    expect([gap(4), ledge(2), gap(6), ledge(3)].map((rows) => crosses(rows, options))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test('a body that jumps 3 high and 4 wide does just that', () => {
    const options = { size: [0.6, 0.8], physics: physicsFor({ high: 3, wide: 4 }), hz };
    expect([gap(4), ledge(3), gap(5), ledge(4)].map((rows) => crosses(rows, options))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  corpusTest("the body arrives for seeded reachable pairs on the corpus's levels", async () => {
    for (const [name, levels] of Object.entries(await corpusLevels(corpusPath))) {
      for (const level of levels.slice(0, hz === 30 ? 3 : 1)) {
        const platforms = bakePlatforms(level, { ...HERO, hz, lifts: liftsOf(level) });
        const pairs = reachablePairs(platforms, 15, hz);
        expect(pairs.length, name).toBe(15);
        expect(
          pairs.filter((pair) => !arrives(platforms, pair)),
          name,
        ).toEqual([]);
      }
    }
  });
});

test('a tall body climbs until its feet reach the top of the ladder, and then walks', () => {
  const level = textLevel([...sky(6, 3), '..H###', ...Array(6).fill('..H###'), '######'].join('\n'));
  const platforms = bakePlatforms(level, { ...HERO, size: [0.8, 1.8], physics: { ...HERO.physics, jumpSpeed: 0 } });
  const pastLadder = [];
  const onTick = ({ x, y, h }) => x > 2.61 && pastLadder.push(y + h / 2);
  expect(travel(platforms, standing(0.5, 10, [0.8, 1.8]), { x: 5.5, y: 2.1 }, { onTick }).ending).toBe('arrived');
  expect(Math.max(...pastLadder)).toBeCloseTo(3);
});

test('bodies of different size and strength get their own links', () => {
  const crawl = ['..#..', '..#..', '..#..', '.....', '#####'].map((row) => row.replace(/^\.(.*)\.$/, '.$1.'));
  expect([0.8, 1.6].map((h) => crosses(crawl, { ...HERO, size: [0.6, h] }))).toEqual([true, false]);
  const withJump = (jumpSpeed) => ({ ...HERO, physics: { ...HERO.physics, jumpSpeed } });
  expect([17, 12].map((speed) => crosses(ledge(3), withJump(speed)))).toEqual([true, false]);
});

test('a run-up is found where only it clears the gap', () => {
  const physics = { ...HERO.physics, acceleration: 10 };
  const rows = [...sky(21), `########${'^'.repeat(5)}########`];
  expect(crosses(rows, { ...HERO, physics })).toBe(true);
  const { links } = bakePlatforms(textLevel(rows.join('\n')), { ...HERO, physics }).find(
    standing(0.5, 8),
    standing(20, 8),
  );
  expect(links.map(({ type }) => type)).toEqual(['runningJump']);
});

test('a lift is waited for and ridden', () => {
  const lifts = [{ x: 6, y: 8.25, w: 2, h: 0.5, to: { x: 22, y: 8.25 }, seconds: 4, pause: 0.5 }];
  expect([[], lifts].map((some) => crosses(gap(20), { ...HERO, lifts: some }))).toEqual([false, true]);
});

test('links keep a margin: they hold when the jump is 5% weaker than it was baked', () => {
  const platforms = bakePlatforms(textLevel(gap(4).join('\n')), HERO);
  const physics = { ...HERO.physics, jumpSpeed: 0.95 * HERO.physics.jumpSpeed };
  expect(arrives(platforms, { start: standing(0.5, 8), goal: { x: 11.5, y: 7.6 } }, { physics })).toBe(true);
});

test('a body that is knocked off course recovers, and one with no way goes to the nearest point', () => {
  const rows = [...sky(24), '....##......###.....####', '....##..#...###.....####', '#'.repeat(24)];
  const platforms = bakePlatforms(textLevel(rows.join('\n')), HERO);
  for (let seed = 0; seed < 30; seed++) {
    const random = createRandom(seed);
    const onTick = (body, tick) => {
      if (tick < 120 && randomFloat(random) < 0.05)
        Object.assign(body, { vy: -15 * randomFloat(random), onSurface: false });
    };
    expect(arrives(platforms, { start: standing(0.5, 10), goal: { x: 22.5, y: 7.6 } }, { onTick })).toBe(true);
  }
  const walled = bakePlatforms(textLevel(ledge(6).join('\n')), HERO);
  expect(travel(walled, standing(0.5, 12), { x: 7.5, y: 5.6 })).toMatchObject({ ending: 'nearest', body: { y: 11.6 } });
});

test("a game's own step function is baked by running it", () => {
  const ours = createStep(HERO.physics);
  // Holding jump slows the fall.
  const glide = (body, keys, dt, scene) => {
    if (keys & Key.jump && body.vy > 2) body.vy = 2;
    ours(body, keys, dt, scene);
  };
  const heavy = (body, keys, dt, scene) => ours(body, keys & ~Key.jump, dt, scene);
  expect([glide, heavy].map((physics) => crosses(gap(5), { ...HERO, physics }))).toEqual([true, false]);
});

test('a bake loads, and says when the physics or the tick rate no longer matches it', () => {
  const level = textLevel(gap(4).join('\n'));
  const bytes = savePlatforms(bakePlatforms(level, HERO));
  const trip = { start: standing(0.5, 8), goal: { x: 11.5, y: 7.6 } };
  expect(arrives(loadPlatforms(bytes, level, HERO), trip)).toBe(true);
  expect(() => loadPlatforms(bytes, level, { ...HERO, hz: 60 })).toThrow('the tick rate was 30 and is now 60');
  const weaker = { ...HERO.physics, jumpSpeed: 16 };
  expect(() => loadPlatforms(bytes, level, { ...HERO, physics: weaker })).toThrow('jumpSpeed was 17 and is now 16');
  expect(() => loadPlatforms(bytes, level, { ...HERO, physics: createStep(weaker) })).toThrow(
    'no longer moves the body',
  );
});

test('on small levels, trying every key on every tick finds at most 2% more pairs than the graph', () => {
  const sum = { brute: 0, graph: 0, graphAlone: 0 };
  for (let seed = 0; seed < 2; seed++) {
    const counts = comparePairs(bakePlatforms(textLevel(generatedRows(seed, 14, 10).join('\n')), HERO));
    for (const key in sum) sum[key] += counts[key];
  }
  expect(sum.graphAlone).toBe(0);
  expect(sum.graph).toBeGreaterThan(500);
  expect(sum.brute / sum.graph).toBeLessThanOrEqual(1.02);
});
