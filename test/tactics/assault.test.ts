import { expect, test } from 'vitest';
import { createSimulator } from '../../src/sim/index.ts';
import { apart, bundled, byId, ofKind, traceOf } from '../support/runs.ts';
import { battleRows, seesByStepping, sum, tally } from './support.ts';

test('leapfrog always has someone covering, and is exposed and moving half as long as a rush', async () => {
  const totals = {};
  for (const name of ['leapfrog', 'rush']) {
    const runs = [];
    for (let seed = 0; seed < 12; seed++)
      runs.push(tally(await bundled(`assault/${name}`, battleRows(seed)), battleRows(seed)));
    totals[name] = sum(runs);
  }
  const { leapfrog, rush } = totals;
  expect(leapfrog).toMatchObject({ won: 12, uncovered: 0, otherwise: 0 });
  expect(rush.won).toBe(12);
  expect(leapfrog.behindCover / leapfrog.covering).toBeGreaterThan(0.6);
  expect(leapfrog.exposedMoving / rush.exposedMoving).toBeLessThan(0.5);
});

test('leapfrog goes on when a soldier falls, down to the last, and through a corridor', async () => {
  const { cast, run } = createSimulator({ scenario: await bundled('assault/leapfrog', battleRows(1, 3)) });
  for (const tick of [30, 120]) {
    run(tick);
    cast.remove(cast.entities().find(({ action }) => action === 'advance').id);
  }
  run();
  expect(cast.outcome).toBe('won');
  const corridor = createSimulator({ scenario: await bundled('assault/leapfrog', [`SSSSS${'.'.repeat(30)}G.E`]) });
  corridor.run();
  expect(corridor.cast.outcome).toBe('won');
});

test('a grenade is thrown from out of sight, at most 12 cells, and lands within 2 of the enemy', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const rows = battleRows(seed, 1).map((row) => row.replace(/[EG]/g, '.'));
    const [x, y] = [20 + (seed % 10), 3 + (seed % 9)];
    const pen = ['#####', '#...#', '#.E.#', '#...#', '#####'];
    pen.forEach((line, index) => (rows[y + index] = rows[y + index].slice(0, x) + line + rows[y + index].slice(x + 5)));
    const last = traceOf(await bundled('assault/grenade', rows), { ticks: 3000 }).at(-1);
    const [landing, soldier, [enemy]] = [
      last.events.find(({ type }) => type === 'land'),
      byId(last, 'soldier-1'),
      ofKind(last, 'enemy'),
    ];
    expect(apart(landing, enemy)).toBeLessThanOrEqual(2);
    expect(apart(landing, soldier)).toBeLessThanOrEqual(12.02);
    expect(apart(landing, soldier)).toBeGreaterThan(2);
    expect(seesByStepping(rows, enemy, soldier, 1.6)).toBe(false);
  }
});
