import { expect, test } from 'vitest';
import { createRandom, randomFloat, randomInt, randomItem } from '../../src/core/random.ts';
import { RouteSearch } from '../../src/nav/graph/route-search.ts';
import { bakeGraph, findReachable } from '../../src/nav/index.ts';
import { centre, doorsOf, graphOf, levelOf } from './graph-oracle.ts';

const SEEDS = Number(process.env.GUMPTION_SEEDS ?? 25);
const seeds = (first) => Array.from({ length: SEEDS }, (_, index) => first + index);

/** A level of several chunks, mostly open ground and long walls, with a few of everything else. */
function wideWorld(seed) {
  const random = createRandom(seed, 'wide');
  const [width, height] = [30 + randomInt(random, 45), 30 + randomInt(random, 40)];
  const rare = randomItem(random, [0, 0.005, 0.03]);
  const letters = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => (randomFloat(random) < rare ? randomItem(random, '###=_~H^+') : '.')),
  );
  const cell = () => {
    const [x, y] = [randomInt(random, width), randomInt(random, height)];
    // Much happens where chunks meet.
    return randomFloat(random) < 0.3 ? { x: Math.min(width - 1, 29 + (x % 6)), y } : { x, y };
  };
  const gaps = [];
  for (let walls = 0; walls < 7; walls++) {
    const { x, y } = cell();
    const letter = randomItem(random, '#####_=~');
    const line = walls % 2 ? letters.map((_, row) => ({ x, y: row })) : letters[0].map((_, at) => ({ x: at, y }));
    for (const at of line) letters[at.y][at.x] = letter;
    for (let holes = 0; holes < 4; holes++) {
      const [first, filling] = [randomInt(random, line.length), randomItem(random, '..+')];
      for (const at of line.slice(first, first + randomItem(random, [1, 1, 3]))) {
        letters[at.y][at.x] = filling;
        gaps.push(at);
      }
    }
  }
  const text = letters.map((row) => row.join('')).join('/');
  const level = levelOf(text);
  if (seed % 5 === 0) level.costs = Float64Array.from(level.terrain, () => (randomFloat(random) < 0.01 ? 3 : 1));
  const doors = doorsOf(text);
  const some = (list, share) => list.filter(() => randomFloat(random) < share);
  const spot = () => (randomFloat(random) < 0.6 ? randomItem(random, gaps) : cell());
  const idOf = ({ x, y }) => y * width + x;
  const point = (graph) =>
    graph.pointCount > width * height && randomFloat(random) < 0.2 ? graph.pointCount - 1 : idOf(cell());
  return {
    random,
    point,
    build: () => bakeGraph(level, { doors }),
    /** One change, as a function that makes it on any graph in the same state. */
    edit(graph) {
      const [kind, at, flag] = [randomInt(random, 9), spot(), randomFloat(random) < 0.5];
      const ids = [...graph.data.doors.keys()];
      if (kind === 0 && ids.length > 0) {
        const change = [randomItem(random, ids), randomItem(random, ['open', 'closed', 'locked'])];
        return (each) => each.setDoor(...change);
      }
      const ends = [point(graph), point(graph)];
      const edges = graph.edgesAt(flag ? idOf(at) : (graph.data.edges.at(-1)?.to ?? 0));
      if (kind === 1 && edges.length > 0) {
        const { id } = randomItem(random, edges);
        return (each) => each.closeEdge(id);
      }
      const edge = randomItem(random, [{}, { type: 'teleport' }, { oneWay: true }, { width: 0.7 }, { door: 'hatch' }]);
      if (kind === 2) return (each) => each.addEdge(...ends, edge);
      if (kind === 3) return (each) => each.addEdge(ends[0], each.addPoint({ ...at, z: 2 }), edge);
      return (each) => each.setTerrain(at.x, at.y, kind === 4 ? 'pit' : 'solid', flag);
    },
    traveller: () => ({
      size: randomItem(random, [0.5, 0.8, 0.8, 1, 1.8, 2.4]),
      abilities: some(['door', 'ladder', 'jump', 'vault', 'swim', 'teleport'], 0.5),
      bias: randomItem(random, [{}, {}, { edges: { walk: 2 } }, { terrain: { hazard: 5 } }]),
    }),
    access: () => ({
      keys: some(doors, 0.5).map(({ id }) => id),
      avoid: {
        doors: some(doors, 0.2).map(({ id }) => id),
        points: some([spot(), spot()], 0.3).map(idOf),
        boxes: some([spot(), spot(), spot(), spot()], 0.4).map(({ x, y }) => ({ ...centre(x, y), w: 1.5, h: 2 })),
      },
    }),
  };
}

test('jumps and regions agree with Dijkstra among doors, links, closed edges and things to avoid', () => {
  const seen = { found: 0, partial: 0 };
  for (const seed of seeds(0)) {
    const { build, edit, point, traveller, access } = wideWorld(seed);
    const graph = build();
    const travellers = [traveller(), traveller()];
    if (seed % 7 === 0) graph.prepare();
    for (let round = 0; round < 6; round++) {
      for (let edits = 0; edits < 3; edits++) edit(graph)(graph);
      const [who, allowed, start] = [travellers[round % 2], access(), point(graph)];
      const finder = graph.finderFor(who, allowed);
      const { space } = finder;
      const { frontier } = graph.cache;
      if (findReachable(finder, start, 1e9).length === 0) continue;
      const costs = new Map(
        Array.from({ length: frontier.count }, (_, at) => [frontier.nodes[at], frontier.costs[at]]),
      );
      for (let query = 0; query < 8; query++) {
        const [goal, within] = [point(graph), query % 4 === 3 ? 2.5 : 0];
        const to = space.positionOf(goal);
        const gapOf = ({ x, y, z }) => Math.hypot(x - to.x, y - to.y, z - to.z);
        const gaps = [...costs.keys()].map((node) => gapOf(space.positionOf(node)));
        const least = Math.min(...gaps);
        const isEnd = (node, index) =>
          within > 0 || !costs.has(goal) ? gaps[index] <= Math.max(within, least) + 1e-9 : node === goal;
        const ends = [...costs.keys()].filter(isEnd);
        const joined = costs.has(goal) || (within > 0 && least <= within);
        const label = `seed ${seed}, round ${round}, query ${query}`;
        if (goal === start || gapOf(space.positionOf(start)) <= within) continue;
        expect(graph.spaceFor(who, allowed).connects(start, goal, within), label).toBe(joined);
        expect(graph.find(start, goal, who, { ...allowed, within }).status, label).toBe(joined ? 'found' : 'none');
        if (query === 0) expect(graph.explain(start, goal, who, allowed) === undefined, label).toBe(joined);
        const route = graph.find(start, goal, who, { ...allowed, within, nearest: true });
        expect(route.status, label).toBe(joined ? 'found' : 'partial');
        seen[route.status]++;
        // Routes are straightened, so only the search itself knows the cost of its steps.
        const cheapest = Math.min(...ends.map((node) => costs.get(node)));
        expect(Math.min(...ends.map((node) => frontier.costOf(node))), label).toBeCloseTo(cheapest, 8);
        expect(route.length, label).toBeLessThan(cheapest + 1e-8);
        expect(graph.blockedLeg(route, who, { keys: allowed.keys }), label).toBe(-1);
      }
    }
  }
  expect(Math.min(seen.found, seen.partial)).toBeGreaterThan(SEEDS * 4);
});

test('a sliced search depends on the state and the work granted, not on slices, other searches or past edits', () => {
  let unfinished = 0;
  for (const seed of seeds(1000)) {
    const { build, edit, point, traveller, access, random } = wideWorld(seed);
    const [lived, fresh] = [build(), build()];
    const who = traveller();
    if (seed % 2) lived.warm(who);
    const other = () => lived.find(point(lived), point(lived), who, { ...access(), nearest: true });
    for (let edits = 0; edits < 6; edits++) [lived, fresh].forEach(edit(lived));
    const kept = lived.snapshot();
    for (let edits = 0; edits < 10; edits++) {
      edit(lived)(lived);
      other();
    }
    lived.rewind(kept);
    for (const options of [{}, { nearest: true }, { within: 3 }, { budget: 90, nearest: true }, { toll: () => 2 }]) {
      const request = [point(lived), point(lived), who, { ...access(), toll: options.toll }, options];
      const sliced = searchOf(lived, ...request);
      for (let granted = 0; sliced.result === undefined; unfinished++) {
        const slice = randomInt(random, options.toll ? 2000 : 150);
        sliced.advance(slice);
        other();
        const whole = searchOf(fresh, ...request);
        whole.advance((granted += slice));
        expect([whole.work, whole.result], `seed ${seed}`).toEqual([sliced.work, sliced.result]);
      }
      expect(lived.find(...request.slice(0, 3), { ...request[3], ...options })).toEqual(sliced.result);
    }
  }
  expect(unfinished).toBeGreaterThan(SEEDS * 10);
});

test('snapshots can be restored in any order, again and again', () => {
  for (const seed of seeds(2000)) {
    const { build, edit, point, traveller, random } = wideWorld(seed);
    const graph = build();
    if (seed % 5 === 1) graph.prepare();
    const who = traveller();
    const stateOf = (ends) => [
      graph.changes(),
      [...graph.data.doors.keys()],
      [...graph.data.points, ...graph.data.edges],
      ends.map((end) => graph.edgesAt(end)),
      graph.find(...ends, who, { nearest: true }),
      graph.spaceFor(who, {}).connects(...ends),
    ];
    const kept = [];
    for (let round = 0; round < 12; round++) {
      for (let edits = randomInt(random, 5); edits > 0; edits--) edit(graph)(graph);
      const ends = [point(graph), point(graph)];
      kept.push({ snapshot: graph.snapshot(), ends, state: stateOf(ends) });
      expect(graph.snapshot()).toBe(kept.at(-1).snapshot);
      const [back, { revision }] = [randomItem(random, kept), graph];
      graph.rewind(back.snapshot);
      expect(graph.revision).toBeGreaterThan(revision);
      expect(stateOf(back.ends), `seed ${seed}`).toEqual(back.state);
    }
    expect(() => build().rewind(kept[0].snapshot)).toThrow('not a snapshot of this graph');
  }
});

const searchOf = (graph, from, to, who = {}, access = {}, options = access) =>
  new RouteSearch(graph.spaceFor(who, access), graph.cache.slicedFrontier, from, to, options);

const workOf = (graph, ...request) => {
  const search = searchOf(graph, ...request);
  search.advance(Infinity);
  return search.work;
};

/** 200 × 200 cells, split by a long wall, with a room at 100..104 whose doorway is 104,182. */
function hall(doorway) {
  const letter = (x, y) => {
    if (x === 104 && y === 182) return doorway;
    return (x === 60 && y > 5) || Math.max(Math.abs(x - 102), Math.abs(y - 182)) === 2 ? '#' : '.';
  };
  return graphOf(
    Array.from({ length: 200 }, (_, y) => Array.from({ length: 200 }, (_, x) => letter(x, y)).join('')).join('/'),
  );
}

test('a door, a box or an added point elsewhere adds little work to a search', () => {
  const trip = [centre(50, 190), centre(70, 190), {}];
  const plain = workOf(hall('.'), ...trip);
  expect(plain * 5).toBeLessThan(workOf(hall('.'), ...trip, { budget: 1e6 }));
  const added = hall('.');
  added.addEdge(added.addPoint({ x: 150, y: 100, z: 1 }), centre(155, 102));
  const boxes = [{ ...centre(150, 100), w: 1, h: 1 }];
  for (const work of [
    workOf(hall('+'), ...trip),
    workOf(added, ...trip),
    workOf(hall('.'), ...trip, { avoid: { boxes } }),
  ])
    expect(work).toBeLessThan(plain * 1.5);
});

test('a goal that is shut in is refused, and explained, without a search of the level', () => {
  const walled = hall('.');
  walled.warm();
  walled.setSolid(104, 182, true);
  const boxes = [{ ...centre(104, 182), w: 1, h: 1 }];
  for (const [graph, access, why] of [
    [walled, {}, /^there is no way/],
    [hall('+'), {}, /^needs to open a door at 104,182$/],
    [hall('.'), { avoid: { boxes } }, /^something is in the way at 10.,182$/],
  ]) {
    for (const ends of [
      [centre(5, 5), centre(102, 182)],
      [centre(102, 182), centre(5, 5)],
    ]) {
      expect(graph.spaceFor({}, access).connects(...ends)).toBe(false);
      expect(workOf(graph, ...ends, {}, access)).toBeLessThan(1000);
      expect(graph.explain(...ends, {}, access).text).toMatch(why);
      expect(graph.cache.frontier.work).toBeLessThan(50);
    }
  }
});
