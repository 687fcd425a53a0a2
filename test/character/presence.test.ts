import { expect, test } from 'vitest';
import { Buckets } from '../../src/character/world/buckets.ts';
import { createRandom, randomFloat, randomInt, randomItem } from '../../src/core/random.ts';
import { createCast } from '../../src/index.ts';
import { slide } from '../../src/nav/sweep.ts';
import { written } from '../support/runs.ts';

test('buckets find what looking at every position finds, as positions come, move and go', () => {
  const random = createRandom(1);
  const anywhere = () => ({ x: randomFloat(random) * 40 - 5, y: randomFloat(random) * 30 - 5 });
  const buckets = new Buckets({ width: 30, height: 18 }, 4);
  const positions = new Map();
  for (let turn = 0; turn < 3000; turn++) {
    const slot = 1 + randomInt(random, 80);
    if (randomInt(random, 4) === 0 && positions.delete(slot)) buckets.remove(slot);
    else buckets.put(slot, positions.set(slot, anywhere()).get(slot));
    const [centre, range] = [anywhere(), randomFloat(random) * 8];
    const within = [...positions]
      .filter(
        ([other, { x, y }]) => other !== slot && Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)) <= range,
      )
      .map(([other]) => other);
    expect(buckets.near(centre, range, slot).toSorted()).toEqual(within.sort());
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
