import { expect, test } from 'vitest';
import { createRandom, randomFloat } from '../../src/core/random.ts';
import { canSweep, fits, slide } from '../../src/nav/sweep.ts';

const SIDE = 9;

function* trials(count) {
  const random = createRandom(1);
  const between = (low, high) => low + randomFloat(random) * (high - low);
  for (let trial = 0; trial < count; trial++) {
    const solid = Array.from({ length: SIDE * SIDE }, () => randomFloat(random) < 0.12);
    const walls = { isSolid: (x, y) => x < 0 || y < 0 || x >= SIDE || y >= SIDE || solid[y * SIDE + x] };
    const box = { x: between(1, 8), y: between(1, 8), w: between(0.1, 1.9), h: between(0.1, 1.9) };
    yield { walls, box, dx: trial % 5 === 0 ? 0 : between(-3, 3), dy: trial % 7 === 0 ? 0 : between(-3, 3) };
  }
}

/** Clips the centre's segment against each wall cell grown by the box. */
function hitsAWall(walls, box, dx, dy) {
  const span = (from, move, centre, half) =>
    [(centre - half - from) / move, (centre + half - from) / move].sort((a, b) => (a < b ? -1 : 1));
  for (let y = -4; y < SIDE + 4; y++) {
    for (let x = -4; x < SIDE + 4; x++) {
      const [inX, outX] = span(box.x, dx, x + 0.5, 0.5 + box.w / 2);
      const [inY, outY] = span(box.y, dy, y + 0.5, 0.5 + box.h / 2);
      if (walls.isSolid(x, y) && Math.max(0, inX, inY) < Math.min(1, outX, outY)) return true;
    }
  }
  return false;
}

test('a sweep agrees with clipping against every wall', () => {
  for (const { walls, box, dx, dy } of trials(4000)) {
    expect(canSweep(walls, box, { x: box.x + dx, y: box.y + dy })).toBe(!hitsAWall(walls, box, dx, dy));
  }
});

test('a slide never ends in a wall, nor further than was asked', () => {
  for (const { walls, box, dx, dy } of trials(4000)) {
    if (!fits(walls, box)) continue;
    const end = slide(walls, box, dx, dy);
    expect(hitsAWall(walls, { ...box, ...end }, 0, 0)).toBe(false);
    expect(Math.hypot(end.x - box.x, end.y - box.y)).toBeLessThanOrEqual(Math.hypot(dx, dy) + 1e-12);
  }
});

test('a body as wide as a corridor slides along it', () => {
  const walls = { isSolid: (x, y) => y !== 1 || x > 5 };
  const end = slide(walls, { x: 0.5, y: 1.5, w: 1, h: 1 }, 9, 1);
  expect(end.x).toBeCloseTo(5.5);
  expect(end.y).toBe(1.5);
});
