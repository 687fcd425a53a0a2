import { expect, test } from 'vitest';
import { createRandom, randomFloat, randomInt, randomItem } from '../../src/core/random.ts';
import { createFlowField, createGraph, findNearest, findReachable } from '../../src/nav/index.ts';
import { dijkstra, faultsOf, randomWorld, standing, under } from './graph-oracle.ts';

const SEEDS = Number(process.env.GUMPTION_SEEDS ?? 120);
const seeds = (first) => Array.from({ length: SEEDS }, (_, index) => first + index);

test('searches on a baked level equal Dijkstra for every traveller, prepared or not, through edits', () => {
  const types = new Set();
  for (const seed of seeds(0)) {
    const { graph, model, width, cell, edit, traveller } = randomWorld(seed);
    if (seed % 4 < 2) graph.prepare();
    for (let round = 0; round < 4; round++) {
      const who = traveller();
      const from = cell();
      const start = from.y * width + from.x;
      const costs = dijkstra(model, from, who);
      const reached = findReachable(graph.finderFor(who), start, 1e6).map(({ cost }) => cost.toFixed(6));
      expect(reached, `seed ${seed}`).toEqual(
        costs
          .filter(Number.isFinite)
          .sort((a, b) => a - b)
          .map((cost) => cost.toFixed(6)),
      );
      for (let query = 0; query < 4; query++) {
        const to = cell();
        const goal = to.y * width + to.x;
        const route = graph.find(start, goal, who);
        expect(route.status, `seed ${seed}`).toBe(costs[goal] < Infinity ? 'found' : 'none');
        if (route.status === 'found') {
          // Routes are straightened, so only the search itself knows the cost of its steps.
          findNearest(graph.finderFor(who), start, [goal]);
          expect(graph.cache.frontier.costOf(goal), `seed ${seed}`).toBeCloseTo(costs[goal], 8);
          expect(route.length).toBeLessThan(costs[goal] + 1e-9);
          expect([route.points[0], route.points.at(-1)]).toMatchObject([standing(from, who), standing(to, who)]);
          expect(faultsOf(model, route, who), `seed ${seed}`).toEqual([]);
          expect(graph.blockedLeg(route, who), `seed ${seed}`).toBe(-1);
          for (const { type, edge } of route.legs) {
            types.add(type);
            if (type !== 'teleport') expect(graph.edge(edge, who.size)?.id, `seed ${seed}`).toBe(edge);
          }
        }
        if (query === 0)
          expect(createFlowField(graph.finderFor(who), goal).costAt(start), `seed ${seed}`).toBeCloseTo(costs[goal], 8);
      }
      for (let edits = 0; edits < 3; edits++) edit();
    }
  }
  expect([...types].sort()).toEqual(['door', 'fly', 'jump', 'ladder', 'swim', 'teleport', 'vault', 'walk']);
});

test('routes between real positions are safe for the whole body, and a follower notices when one no longer is', () => {
  let noticed = 0;
  for (const seed of seeds(10_000)) {
    const { graph, model, width, height, random, edit, traveller } = randomWorld(seed);
    for (let round = 0; round < 12; round++) {
      const who = traveller();
      const [from, to] = [0, 1].map(() => ({ x: randomFloat(random) * width, y: randomFloat(random) * height }));
      if (under(model, from, who.size).some(({ has, door }) => has.size > 0 || door)) continue;
      const route = graph.find(from, to, who, { nearest: true });
      expect(route.points[0], `seed ${seed}`).toMatchObject(from);
      expect(faultsOf(model, route, who), `seed ${seed}`).toEqual([]);
      expect(graph.blockedLeg(route, who), `seed ${seed}`).toBe(-1);
      for (let edits = 0; edits < 4; edits++) edit();
      if (faultsOf(model, route, who).length === 0) continue;
      noticed++;
      expect(graph.blockedLeg(route, who), `seed ${seed}`).toBeGreaterThan(-1);
    }
  }
  expect(noticed).toBeGreaterThan(10);
});

test('a graph restored from saved changes answers exactly as the one that lived through them', () => {
  for (const seed of seeds(20_000)) {
    const { graph, build, width, cell, edit, traveller } = randomWorld(seed);
    const loaded = build();
    if (seed % 2) for (const each of [graph, loaded]) each.prepare();
    const who = traveller();
    const point = ({ x, y }) => y * width + x;
    for (let round = 0; round < 6; round++) {
      for (let edits = 0; edits < 5; edits++) edit();
      const [edge] = graph.edgesAt(point(cell()));
      if (edge) graph.closeEdge(edge.id);
      const request = [
        point(cell()),
        point(cell()),
        who,
        [{}, { budget: 4 }, { nearest: true }, { within: 2 }, { nearest: true, budget: 9 }][(seed + round) % 5],
      ];
      const answer = graph.find(...request);
      if (answer.status !== 'none') expect(graph.blockedLeg(answer, who), `seed ${seed}`).toBe(-1);
      if (round < 3) continue;
      loaded.restore(JSON.parse(JSON.stringify(graph.changes())));
      expect(loaded.changes()).toEqual(graph.changes());
      expect(loaded.find(...request), `seed ${seed}`).toEqual(answer);
    }
  }
});

test('mending what an explanation names opens the way', () => {
  let mended = 0;
  for (const seed of seeds(30_000)) {
    const { graph, width, cell, edit } = randomWorld(seed);
    for (let round = 0; round < 6; round++) {
      edit();
      const who = { size: 0.8, abilities: [] };
      const [from, to] = [cell(), cell()].map(({ x, y }) => y * width + x);
      const keys = [];
      let why = graph.explain(from, to, who);
      expect(why === undefined).toBe(graph.find(from, to, who).status === 'found');
      for (let tries = 0; why && !/wall|no way/.test(why.text); tries++, mended++) {
        expect(tries, `seed ${seed}: ${why.text}`).toBeLessThan(5);
        for (const obstacle of why.obstacles) {
          if (obstacle.kind === 'ability') who.abilities.push(obstacle.ability);
          if (obstacle.kind === 'door') keys.push(obstacle.door);
          if (obstacle.kind === 'closed') graph.openEdge(obstacle.edge);
        }
        why = graph.explain(from, to, who, { keys });
      }
      if (!why) continue;
      const able = { size: 0.8, abilities: [...graph.edgeTypes.keys()] };
      expect(graph.find(from, to, able, { keys: [...graph.data.doors.keys()] }).status, `seed ${seed}`).toBe('none');
    }
  }
  expect(mended).toBeGreaterThan(50);
});

test('searches on graphs built by hand equal Floyd-Warshall', () => {
  for (const seed of seeds(0)) {
    const random = createRandom(seed, 'by hand');
    const graph = createGraph({ edgeTypes: { zipline: { cost: 0.2, oneWay: true } } });
    const count = 2 + randomInt(random, 25);
    const who = {
      size: 1.5,
      abilities: ['zipline', 'teleport'],
      bias: { edges: { walk: randomItem(random, [1, 0.5, 3]) } },
    };
    const points = Array.from({ length: count }, () => ({
      x: randomInt(random, 30),
      y: randomInt(random, 30),
      z: randomInt(random, 3),
      radius: randomItem(random, [0.5, 1, 1, 1, 1, Infinity]),
    }));
    for (const point of points) graph.addPoint(point);
    const costs = points.map((a) => points.map((b) => (a === b && a.radius > 0.5 ? 0 : Infinity)));
    for (let edges = 0; edges < count * 3; edges++) {
      if (edges === count * (2 + (seed % 2)) - 1 && seed % 3) graph.prepare();
      const [a, b] = [randomInt(random, count), randomInt(random, count)];
      const type = randomItem(random, ['walk', 'walk', 'walk', 'zipline', 'teleport', 'ladder']);
      const edge = {
        type,
        width: randomItem(random, [1, 2, 2, undefined]),
        cost: randomItem(random, [undefined, undefined, 4]),
      };
      graph.addEdge(a, b, edge);
      if (type === 'ladder' || edge.width === 1 || points[a].radius < 1 || points[b].radius < 1) continue;
      const length = Math.hypot(...['x', 'y', 'z'].map((axis) => points[a][axis] - points[b][axis]));
      const cost =
        (edge.cost ?? { walk: length, zipline: length * 0.2, teleport: 1 }[type]) * (who.bias.edges[type] ?? 1);
      costs[a][b] = Math.min(costs[a][b], cost);
      if (type !== 'zipline') costs[b][a] = Math.min(costs[b][a], cost);
    }
    for (const via of costs.keys()) {
      for (const row of costs) for (const to of costs.keys()) row[to] = Math.min(row[to], row[via] + costs[via][to]);
    }
    for (let query = 0; query < 20; query++) {
      const [from, to] = [randomInt(random, count), randomInt(random, count)];
      expect(graph.find(from, to, who).length ?? Infinity, `seed ${seed}`).toBeCloseTo(costs[from][to], 8);
    }
  }
});

test('what a search avoids, no route of it meets; and it is as cheap as a flow field says', () => {
  let detours = 0;
  for (const seed of seeds(40_000)) {
    const { graph, width, cell, traveller } = randomWorld(seed * 2);
    const who = { ...traveller(), size: 0.8 };
    const boxes = [cell(), cell(), cell()].map(({ x, y }) => ({ x: x + 0.3, y: y + 0.6, w: 0.8, h: 1.2 }));
    const finder = graph.finderFor(who, { avoid: { boxes } });
    const [start, goal] = [cell(), cell()].map(({ x, y }) => y * width + x);
    const meets = (at) => boxes.some((box) => Math.abs(at.x - box.x) < 0.8 - 1e-9 && Math.abs(at.y - box.y) < 1 - 1e-9);
    if (meets(graph.point(start))) continue;
    const least = createFlowField(finder, goal).costAt(start);
    const route = finder.find(start, goal);
    expect(route.status === 'found' ? graph.cache.frontier.costOf(goal) : Infinity, `seed ${seed}`).toBeCloseTo(
      least,
      8,
    );
    if (route.status === 'none') continue;
    if (route.length > graph.find(start, goal, who).length + 1e-9) detours++;
    for (const [leg, { type }] of route.legs.entries()) {
      const [from, to] = route.points.slice(leg);
      const along = Array.from({ length: 101 }, (_, part) => ({
        x: from.x + ((to.x - from.x) * part) / 100,
        y: from.y + ((to.y - from.y) * part) / 100,
      }));
      if (type !== 'teleport') expect(along.filter(meets), `seed ${seed}`).toEqual([]);
    }
    expect(graph.blockedLeg(route, who, { avoid: { boxes } }), `seed ${seed}`).toBe(-1);
  }
  expect(detours).toBeGreaterThan(3);
});
