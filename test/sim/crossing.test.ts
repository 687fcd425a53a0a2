import { expect, test } from 'vitest';
import { levelRows } from '../../src/level/index.ts';
import { bundled, everyTick, overlapsWall, solidIn, traceOf } from '../support/runs.ts';

test('a soldier, a giant, a dog and a bat cross by four routes: door and ladder, ford, jump and flight', async () => {
  const scenario = await bundled('crossing/abilities');
  const trace = traceOf(scenario, { ticks: 1000 });
  const ways = {};
  for (const { by, way, name } of trace.flatMap(({ events }) => events)) (ways[by] ??= []).push(way ?? name);
  expect(ways).toEqual({ 'soldier-1': ['open', 'ladder'], 'giant-1': ['swim'], 'dog-1': ['jump'], 'bat-1': ['fly'] });
  expect(trace.length).toBeLessThan(1000);

  const rowsAtRavine = trace[0].entities
    .filter(({ id }) => id in ways)
    .map(({ id }) => {
      const midway = trace.flatMap(({ entities }) => entities).find((body) => body.id === id && body.x > 22);
      return Math.floor(midway.y);
    });
  expect(new Set(rowsAtRavine).size).toBe(4);
  const isSolid = solidIn(levelRows(scenario.level));
  everyTick(trace, 'crossing', (now) =>
    now.entities.map((body) => overlapsWall(isSolid, body) && `${body.id} is in a wall`),
  );
});
