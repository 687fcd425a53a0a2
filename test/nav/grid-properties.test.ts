import { describe, expect, test } from 'vitest';
import { createPathfinder, findPath } from '../../src/nav/index.ts';
import { costOfWalking, dijkstra, fits, MIXES, randomWorld } from './grid-oracle.ts';

const SEEDS = 25;

describe.each(MIXES)('$moves moves, size $size, costs $costs, links $links', (mix) => {
  test('paths equal Dijkstra, prepared or not, with edits between queries', () => {
    let found = 0;
    for (let seed = 0; seed < SEEDS; seed++) {
      const { grid, model, cell, edit } = randomWorld(seed, mix);
      const finders = [createPathfinder(grid, mix), createPathfinder(grid, mix)];
      finders[1].prepare();
      for (let query = 0; query < 8; query++) {
        if (query > 1) for (let edits = query === 6 && seed === 3 ? 9000 : query % 3; edits > 0; edits--) edit();
        const from = cell();
        const costs = dijkstra(model, from, mix);
        for (const finder of [...finders, ...finders]) {
          const to = cell();
          const result = finder.find(from, to);
          if (costs[to.y][to.x] === Infinity) {
            const blocked = [from, to].findIndex(({ x, y }) => !fits(model, x, y, mix.size));
            expect(result).toEqual({
              status: 'none',
              reason: ['disconnected', 'start-blocked', 'goal-blocked'][blocked + 1],
            });
            continue;
          }
          found++;
          expect(result.status).toBe('found');
          expect(result.length).toBeCloseTo(costs[to.y][to.x], 8);
          expect([result.points[0], result.points.at(-1)]).toEqual([from, to]);
          expect(costOfWalking(model, result.points, mix)).toBeCloseTo(result.length, 8);
        }
      }
    }
    expect(found).toBeGreaterThan(20);
  });

  test('within and nearest equal Dijkstra', () => {
    for (let seed = 100; seed < 100 + SEEDS; seed++) {
      const { grid, model, cell, edit } = randomWorld(seed, mix);
      const finder = createPathfinder(grid, mix);
      if (seed % 2) finder.prepare();
      for (const within of [1, 2.5, 4]) {
        const [from, to] = [cell(), cell()];
        const reached = dijkstra(model, from, mix)
          .flatMap((row, y) => row.map((cost, x) => ({ cost, gap: Math.sqrt((x - to.x) ** 2 + (y - to.y) ** 2) })))
          .filter(({ cost }) => cost < Infinity)
          .sort((a, b) => a.gap - b.gap || a.cost - b.cost);
        const inRange = Math.min(...reached.filter(({ gap }) => gap <= within).map(({ cost }) => cost));
        expect(findPath(finder, from, to, { within }).length ?? Infinity).toBeCloseTo(inRange, 8);
        const nearest = findPath(finder, from, to, { nearest: true });
        expect(nearest.status).toBe(reached.length === 0 ? 'none' : reached[0].gap === 0 ? 'found' : 'partial');
        expect(nearest.length ?? Infinity).toBeCloseTo(reached[0]?.cost ?? Infinity, 8);
        edit();
      }
    }
  });

  test('a finder that has seen edits answers exactly as a new one does', () => {
    for (let seed = 200; seed < 200 + SEEDS; seed++) {
      const { grid, cell, edit } = randomWorld(seed, mix);
      const veteran = createPathfinder(grid, mix);
      for (let query = 0; query < 20; query++) {
        for (let edits = 0; edits < 8; edits++) edit();
        const request = [
          cell(),
          cell(),
          [{}, { budget: 3 }, { nearest: true }, { within: 2 }, { nearest: true, budget: 9 }][query % 5],
        ];
        expect(findPath(veteran, ...request)).toEqual(findPath(createPathfinder(grid, mix), ...request));
      }
    }
  });
});
