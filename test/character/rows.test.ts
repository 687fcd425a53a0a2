import { expect, test } from 'vitest';

import { createRandom, randomFloat, randomInt, randomItem } from '../../src/core/random.ts';
import { createCast } from '../../src/index.ts';
import { SpatialIndex } from '../../src/nav/crowd/spatial-index.ts';
import { slide } from '../../src/nav/sweep.ts';
import { written } from '../support/runs.ts';

test('the spatial index finds what looking at every position finds, however far its buckets wrap', () => {
  const random = createRandom(1);
  const index = new SpatialIndex();
  for (let turn = 0; turn < 300; turn++) {
    const anywhere = () => (randomFloat(random) - 0.2) * turn;
    const count = randomInt(random, 80);
    const [x, y] = [0, 1].map(() => Float64Array.from({ length: 80 }, anywhere));
    index.build(x, y, count, 1 + randomFloat(random) * 8);
    const [column, row, range] = [anywhere(), anywhere(), randomFloat(random) * 60];
    const within = [...x.keys()].filter(
      (one) => one < count && Math.max(Math.abs(x[one] - column), Math.abs(y[one] - row)) <= range,
    );
    const found = index.near(column, row, range);
    expect([...index.found.slice(0, found).sort()]).toEqual(within);
  }
});

test('a body is stopped at once by a wall or a shut thing that appears in cells that it found free', async () => {
  const scenario = await written(
    'level: { spawn: { S: body } }\nkinds: { body: { size: 0.6 }, crate: { size: 1, blocks: true } }',
    ['....', '.S..', '....', '....'],
  );
  const cast = createCast({ scenario });
  const random = createRandom(1);
  const shut = new Map();
  const isSolid = (x, y) => x < 0 || y < 0 || x > 3 || y > 3 || shut.has(`${x},${y}`);
  let stops = 0;
  for (let turn = 0; turn < 5000; turn++) {
    const body = cast.entities().find(({ kind }) => kind === 'body');
    const [x, y] = [randomInt(random, 4), randomInt(random, 4)];
    const cell = `${x},${y}`;
    if (shut.has(cell)) {
      shut.get(cell)();
      shut.delete(cell);
    } else if (Math.max(Math.abs(x + 0.5 - body.x), Math.abs(y + 0.5 - body.y)) > 0.8) {
      if (randomInt(random, 2) === 0) {
        cast.graph.setSolid(x, y, true);
        shut.set(cell, () => cast.graph.setSolid(x, y, false));
      } else {
        const id = cast.add('crate', { x: x + 0.5, y: y + 0.5 });
        shut.set(cell, () => cast.remove(id));
      }
    }
    const [dx, dy] = [0, 0].map(() => randomItem(random, [-0.4, -0.15, 0, 0.15, 0.4]));
    const end = cast.slide(body.id, dx, dy);
    expect(end).toEqual(slide({ isSolid }, body, dx, dy));
    if (end.x !== body.x + dx || end.y !== body.y + dy) stops++;
  }
  expect(stops).toBeGreaterThan(500);
});
