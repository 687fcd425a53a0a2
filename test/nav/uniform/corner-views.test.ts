import { expect, test } from 'vitest';
import { createRandom, randomInt } from '../../../src/core/random.ts';
import { BitGrid } from '../../../src/nav/uniform/bit-grid.ts';
import { CornerViews } from '../../../src/nav/uniform/corner-views.ts';
import { FreeSpace } from '../../../src/nav/uniform/free-space.ts';
import { SightLines } from '../../../src/nav/uniform/sight-lines.ts';

test('views stay right, and within their room, when there are too many to keep', () => {
  const random = createRandom(1);
  const bits = new BitGrid(255, 255);
  for (let wall = 0; wall < 1500; wall++) bits.setSolid(randomInt(random, 255), randomInt(random, 255), true);
  const space = new FreeSpace(bits, 0);
  const sight = new SightLines(space);
  const views = new CornerViews(space, sight);
  views.fill();
  const corners = [...space.corners.keys()].filter((point) => space.corners[point] > 0);
  let needed = 0;
  for (const corner of [...corners, ...corners.slice(0, 200)]) {
    const first = views.of(corner);
    const seen = sight.viewFrom(corner % space.pitch, Math.floor(corner / space.pitch), space.corners[corner]);
    expect(views.pool.subarray(first, views.pool[first - 1]).join()).toBe(seen.join());
    needed += seen.length;
  }
  expect(needed).toBeGreaterThan(views.pool.length);
  expect(views.pool.byteLength).toBeLessThanOrEqual(256 * 256 * 32);
});
