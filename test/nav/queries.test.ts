import { describe, expect, test } from 'vitest';
import * as nav from '../../src/nav/index.ts';
import { centre, graphOf } from './graph-oracle.ts';
import { at, costOfWalking, dijkstra, MIXES, randomWorld, rows } from './grid-oracle.ts';

const finderOn = (text, options) => nav.createPathfinder(nav.createGrid(rows(text)), options);
const copy = (data) => JSON.parse(JSON.stringify(data));

function* worlds(count) {
  for (const [index, mix] of MIXES.entries()) {
    for (let seed = index * count; seed < (index + 1) * count; seed++) {
      const world = randomWorld(seed, mix);
      const finder = nav.createPathfinder(world.grid, mix);
      if (seed % 2) finder.prepare();
      yield { ...world, mix, finder };
    }
  }
}

test('the nearest of many goals and a movement range equal Dijkstra', () => {
  for (const { model, mix, finder, cell } of worlds(8)) {
    const from = cell();
    const costs = dijkstra(model, from, mix);
    const goals = [cell(), cell(), cell()];
    const result = nav.findNearest(finder, from, goals);
    expect(result.length ?? Infinity).toBeCloseTo(Math.min(...goals.map(({ x, y }) => costs[y][x])), 8);
    if (result.status === 'found') expect(result.points.at(-1)).toEqual(goals[result.goal]);
    const reached = nav.findReachable(finder, from, 5);
    expect(reached).toHaveLength(costs.flat().filter((cost) => cost <= 5 + 1e-9).length);
    for (const { x, y, cost } of reached) expect(cost).toBeCloseTo(costs[y][x], 8);
  }
  expect(nav.findNearest(finderOn('..'), at(0, 0), [], { nearest: true }).status).toBe('none');
});

test('a flow field equals Dijkstra from every start, and follows edits', () => {
  for (const { model, mix, finder, cell, edit } of worlds(4)) {
    const goals = [cell(), cell()];
    const field = nav.createFlowField(finder, goals);
    for (let round = 0; round < 4; round++, edit(), edit()) {
      const from = cell();
      const costs = dijkstra(model, from, mix);
      const least = Math.min(...goals.map(({ x, y }) => costs[y][x]));
      expect(field.costAt(from)).toBeCloseTo(least, 8);
      const path = field.pathFrom(from);
      expect(path.status === 'found' ? costOfWalking(model, path.points, mix) : Infinity).toBeCloseTo(least, 8);
    }
  }
});

test('a flow field points the way, up to its limit', () => {
  const field = nav.createFlowField(finderOn('.#./...'), at(2, 0), { limit: 3 });
  expect([at(0, 0), at(0, 1), at(2, 1), at(2, 0)].map((cell) => field.next(cell))).toEqual([
    undefined,
    at(1, 1),
    at(2, 0),
    undefined,
  ]);
  expect(field.directionAt(at(2, 1))).toEqual(at(0, -1));
  expect(nav.flowShapes(field, 0.5).map(({ points }) => points[0])).toEqual([centre(0, 1), centre(1, 1), centre(2, 1)]);
});

describe('away from a threat', () => {
  test('it reaches the safest place that needs no passing of the threat', () => {
    for (const { model, mix, finder, cell } of worlds(6)) {
      const [from, threat] = [cell(), cell()];
      const danger = dijkstra(model, threat, mix);
      const result = nav.findAway(finder, from, threat, 6);
      if (danger[from.y][from.x] === Infinity) continue;
      const own = dijkstra(model, from, mix);
      const safest = Math.max(
        ...danger.flatMap((row, y) => row.filter((cost, x) => own[y][x] <= Math.min(6, cost) + 1e-9)),
      );
      const { x, y } = result.points.at(-1);
      expect(danger[y][x]).toBeCloseTo(safest, 8);
      expect(costOfWalking(model, result.points, mix)).toBeLessThan(6 + 1e-8);
    }
  });

  test('it backs into a dead end rather than run past', () => {
    expect(nav.findAway(finderOn('............'), at(1, 0), at(3, 0), 20).points).toEqual([at(1, 0), at(0, 0)]);
  });

  test('it keeps its distance from a threat that cannot get to it', () => {
    expect(nav.findAway(finderOn('.#.....'), at(3, 0), [at(0, 0)], 2).points.at(-1)).toEqual(at(5, 0));
  });
});

describe('sliced searches', () => {
  test('saved after any slice, they end as a whole search does, after the same work', () => {
    for (const { finder, grid, mix, cell } of worlds(4)) {
      const request = [cell(), cell(), { nearest: true }];
      const live = nav.startSearch(finder, ...request);
      const rival = nav.startSearch(finder, cell(), cell());
      const fresh = nav.createPathfinder(grid, mix);
      if (finder.prepared ?? finder.space.measured) fresh.prepare();
      let result;
      while (result === undefined) {
        const loaded = copy(live);
        result = nav.continueSearch(finder, live, 3);
        expect(nav.continueSearch(fresh, loaded, 3)).toEqual(result);
        expect(loaded).toEqual(live);
        nav.continueSearch(finder, rival, 2);
      }
      expect(result).toEqual(nav.findPath(finder, request[0], request[1], { nearest: true, budget: 1e6 }));
    }
  });

  test('one that is edited before every slice still ends, with the answer for the map as it is', () => {
    const finder = finderOn('........../.########./..........');
    const search = nav.startSearch(finder, at(0, 0), at(9, 0));
    expect(nav.continueSearch(finder, search, 4)).toBeUndefined();
    expect(nav.peekSearch(finder, search)).toMatchObject({ status: 'partial', reason: 'budget', length: 4 });
    finder.grid.setSolid(2, 0, true);
    let result;
    for (let slice = 0; result === undefined; slice++) {
      finder.grid.setSolid(5, 0, slice % 2 === 0);
      result = nav.continueSearch(finder, search, 2);
    }
    expect(result.length).toBe(13);
  });

  test('a queue keeps to its budget, and a long search does not hold up short ones', () => {
    const finder = finderOn('.'.repeat(3000));
    let queue = nav.createSearchQueue();
    const lengths = { long: 2999, dropped: 2000, a: 100, b: 100, c: 5 };
    for (const [id, x] of Object.entries(lengths))
      nav.queueSearch(queue, id, nav.startSearch(finder, at(0, 0), at(x, 0)));
    nav.cancelSearch(queue, 'dropped');
    const endedAt = {};
    for (let tick = 1; queue.waiting.length > 0; tick++) {
      for (const { id, result } of nav.runSearchQueue(queue, finder, 100)) {
        expect(result.length).toBe(lengths[id]);
        endedAt[id] = tick;
      }
      if (tick % 2) queue = copy(queue);
    }
    expect(Math.max(endedAt.a, endedAt.b, endedAt.c)).toBe(4);
    expect(endedAt.long).toBe(Math.ceil((2999 + 205) / 100));
  });
});

test('every query serves a traveller on a graph', () => {
  const graph = graphOf('....~..../....~....');
  const [walker, swimmer] = [[], ['swim']].map((abilities) => graph.finderFor({ size: 0.8, abilities }));
  const goals = [centre(5, 0), centre(0, 1)];
  const from = centre(3, 0);
  expect(nav.findNearest(walker, from, [centre(5, 0), centre(0, 0)]).goal).toBe(1);
  expect(nav.findReachable(walker, from, 99)).toHaveLength(8);
  expect(nav.findAway(swimmer, from, centre(0, 0), 99).points.at(-1)).toMatchObject(centre(8, 1));
  expect(
    nav
      .createFlowField(swimmer, goals[0])
      .pathFrom(from)
      .legs.map(({ type }) => type),
  ).toEqual(['swim']);
  const queue = nav.createSearchQueue();
  const finders = { walker, swimmer };
  for (const id in finders) nav.queueSearch(queue, id, nav.startSearch(finders[id], from, goals[0]));
  expect(nav.runSearchQueue(copy(queue), (id) => finders[id], 99).map(({ result }) => result.status)).toEqual([
    'none',
    'found',
  ]);
});
