import { expect, test } from 'vitest';
import { levelRows } from '../../src/level/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { generateRows } from '../support/generated-levels.ts';
import { apart, bundled, byId, everyTick, meetsWall, ofKind, overlapsWall, solidIn, traceOf } from '../support/runs.ts';

/** Checks the rules, and gives each change in what a guard does. */
function checkGuards(scenario, trace, label) {
  const tile = scenario.level.cellWidth;
  const isSolid = solidIn(levelRows(scenario.level));
  const changes = new Set();
  const lastSeen = new Map();
  everyTick(trace, label, (now, before) =>
    ofKind(now, 'guard').flatMap((guard) => {
      const [earlier, player] = [byId(before, guard.id), byId(before, 'player')];
      if (earlier.action && earlier.action !== guard.action) changes.add(`${earlier.action}>${guard.action}`);
      if (guard.action === 'chase') lastSeen.set(guard.id, { ...player, nearest: Infinity, tick: now.tick });
      const lost = lastSeen.get(guard.id);
      if (lost) lost.nearest = Math.min(lost.nearest, apart(guard, lost));
      const blind =
        apart(earlier, player) > 9 * tile + 1e-6 || meetsWall(isSolid, { ...earlier, w: 1e-6, h: 1e-6 }, player, tile);
      return [
        overlapsWall(isSolid, guard, tile) && `${guard.id} is in a wall`,
        guard.action === 'chase' && blind && `${guard.id} chases what it cannot see`,
        guard.action === 'search' && !lost && `${guard.id} searches for nobody`,
        earlier.action === 'search' &&
          guard.action === 'patrol' &&
          lost.nearest > 1.5 * tile &&
          `${guard.id} never looked where it lost him`,
      ];
    }),
  );
  return [...changes];
}

const visits = (trace, id, point, range) =>
  trace.some((tick) => byId(tick, id).action === 'patrol' && apart(byId(tick, id), point) <= range);

test('guards patrol, chase, search and go back', async () => {
  const scenario = await bundled('guards/patrol');
  for (const seed of [1, 2, 3]) {
    const changes = checkGuards(scenario, traceOf(scenario, { seed, ticks: 3600 }), `seed ${seed}`);
    expect(changes, `seed ${seed}`).toEqual(expect.arrayContaining(['patrol>chase', 'chase>search', 'search>patrol']));
  }
});

test('left alone, each guard walks every corner of the route drawn for it', async () => {
  const scenario = await bundled('guards/patrol');
  const trace = traceOf(scenario, { inputs: [], ticks: 1200 });
  scenario.level.objects
    .filter(({ type }) => type === 'Route')
    .forEach(({ points }, index) => {
      for (const { x, y } of points)
        expect(visits(trace, `guard-${index + 1}`, { x: x * 16, y: y * 16 }, 9)).toBe(true);
    });
});

test('on generated levels the seed places the guards and their routes', async () => {
  const changes = new Set();
  for (let seed = 0; seed < 9; seed++) {
    const scenario = await bundled('guards/patrol', generateRows(seed, '', '+'));
    for (const change of checkGuards(scenario, traceOf(scenario, { seed, ticks: 2000 }), `seed ${seed}`))
      changes.add(change);
  }
  expect([...changes]).toEqual(expect.arrayContaining(['patrol>chase', 'chase>search', 'search>patrol']));
});

corpusTest("in LDtk's top-down sample, guards patrol between its Items and chase its Player", async () => {
  const scenario = await bundled('guards/patrol', corpusPath('levels/ldtk/Typical_TopDown_example.ldtk'));
  const items = [
    { x: 296, y: 56 },
    { x: 56, y: 72 },
  ];
  const traces = [1, 2, 3].map((seed) => traceOf(scenario, { seed, ticks: 3600 }));
  expect(byId(traces[0][0], 'player')).toMatchObject({ x: 168, y: 168 });
  for (const guard of ofKind(traces[0][0], 'guard'))
    expect(guard.attributes.route).toEqual(expect.arrayContaining(items));
  for (const item of items) expect(traces.some((trace) => visits(trace, 'guard-1', item, 9))).toBe(true);
  expect(traces.flatMap((trace) => checkGuards(scenario, trace, 'sample'))).toContain('patrol>chase');
});
