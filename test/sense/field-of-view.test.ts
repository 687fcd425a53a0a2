import { describe, expect, test } from 'vitest';
import { createRandom, randomFloat } from '../../src/core/random.ts';
import { fieldOfView, hasLineOfSight } from '../../src/sense/index.ts';

const SIDE = 13;
const key = ({ x, y }) => `${x},${y}`;
const cells = Array.from({ length: SIDE * SIDE }, (_, index) => ({ x: index % SIDE, y: Math.floor(index / SIDE) }));

function cave(shape, seed) {
  const random = createRandom(seed);
  const walls = cells.map(() => randomFloat(random) < 0.08 + (seed % 5) * 0.07);
  return { shape, isOpaque: (x, y) => x < 0 || y < 0 || x >= SIDE || y >= SIDE || walls[y * SIDE + x] };
}

const steps = (shape, x, y) => Math.max(Math.abs(x), Math.abs(y), shape === 'hex' ? Math.abs(x + y) : 0);

/** The textbook line: points at even steps, moved a hair to one side, each in the cell whose centre is nearest. */
function isLineClear({ shape, isOpaque }, from, to, side) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = steps(shape, dx, dy);
  const apart = (x, y) => x * x + y * y + (shape === 'hex' ? x * y : 0);
  for (let step = 1; step < length; step++) {
    const [x, y] = [from.x + (dx * step) / length - side * dy * 1e-6, from.y + (dy * step) / length + side * dx * 1e-6];
    const around = [0, 1, 2, 3].map((n) => ({ x: Math.floor(x) + (n & 1), y: Math.floor(y) + (n >> 1) }));
    const [nearest] = around.sort((a, b) => apart(a.x - x, a.y - y) - apart(b.x - x, b.y - y));
    if (isOpaque(nearest.x, nearest.y)) return false;
  }
  return true;
}

describe.each(['square', 'hex'])('on a %s grid', (shape) => {
  test('of two open cells, each sees the other or neither does, as a drawn line says', () => {
    const faults = [];
    for (let seed = 1; seed <= 10; seed++) {
      const grid = cave(shape, seed);
      const open = cells.filter(({ x, y }) => !grid.isOpaque(x, y));
      const views = open.map((from) => new Set(fieldOfView(grid, from, Infinity).map(key)));
      open.forEach((from, a) =>
        open.forEach((to, b) => {
          const drawn = isLineClear(grid, from, to, 1) || isLineClear(grid, from, to, -1);
          const answers = [views[a].has(key(to)), views[b].has(key(from)), hasLineOfSight(grid, from, to)];
          if (answers.some((answer) => answer !== drawn)) faults.push([seed, from, to]);
        }),
      );
    }
    expect(faults.slice(0, 3)).toEqual([]);
  });

  test('open ground is seen to the range, each cell once', () => {
    const seen = fieldOfView({ shape, isOpaque: () => false }, { x: -3, y: 7 }, 5);
    expect(new Set(seen.map(key)).size).toBe(seen.length);
    expect(seen.length).toBe(shape === 'hex' ? 91 : 121);
  });

  test('all the walls of a convex room are seen from anywhere in it, and nothing beyond', () => {
    const grid = { shape, isOpaque: (x, y) => steps(shape, x, y) >= 5 };
    for (const from of fieldOfView(grid, { x: 0, y: 0 }, 4))
      expect(fieldOfView(grid, from, 50).length).toBe(shape === 'hex' ? 91 : 121);
  });
});

test('a cell that is not whole, or a range that is no number, is refused', () => {
  expect(() => fieldOfView(cave('square', 1), { x: 1.5, y: 2 }, 3)).toThrow('whole coordinates');
  expect(() => fieldOfView(cave('square', 1), { x: 1, y: 2 })).toThrow('A range is a number');
});
