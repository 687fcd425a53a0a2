import { describe, expect, test } from 'vitest';
import { createRandom, randomFloat, randomInt } from '../../src/core/random.ts';
import { FloorPlan } from '../../src/nav/mesh/floor-plan.ts';
import { NavMesh } from '../../src/nav/mesh/nav-mesh.ts';
import { OpenFloor } from '../../src/nav/mesh/open-floor.ts';
import { MeshRouter } from '../../src/nav/mesh/router.ts';
import { shrinkMesh } from '../../src/nav/mesh/shrink.ts';
import { Surface } from '../../src/nav/mesh/surface.ts';

const at = (x, y, z = 0) => ({ x, y, z });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const quad = (x0, y0, x1, y1, z = 0, far = z) => ({
  outline: [at(x0, y0, z), at(x1, y0, far), at(x1, y1, far), at(x0, y1, z)],
});
const SIDE = 12;

/** A floor with square holes that never touch. Its rows are cut at random, so that corners lie on others' edges. */
function yard(seed) {
  const random = createRandom(seed, 'yard');
  const holes = [];
  for (let tries = 0; tries < 30; tries++) {
    const [w, h] = [1 + randomInt(random, 4), 1 + randomInt(random, 3)];
    const hole = {
      x: 1 + randomInt(random, SIDE - 1 - w) + w / 2,
      y: 1 + randomInt(random, SIDE - 1 - h) + h / 2,
      w,
      h,
    };
    if (
      holes.every(
        ({ x, y, w, h }) => Math.abs(x - hole.x) > (w + hole.w) / 2 || Math.abs(y - hole.y) > (h + hole.h) / 2,
      )
    )
      holes.push(hole);
  }
  const isFree = (x, y, boxes = holes) => !boxes.some((box) => enters(box, at(x, y), at(x, y)));
  const polygons = [];
  for (let y = 0; y < SIDE; y++)
    for (let x = 0, end = 1; x < SIDE; x = end++) {
      if (!isFree(x + 0.5, y + 0.5)) continue;
      while (end < SIDE && isFree(end + 0.5, y + 0.5) && randomInt(random, 4) > 0) end++;
      const [a, b, c, d] = quad(x, y, end, y + 1).outline;
      polygons.push(
        ...(randomInt(random, 2)
          ? [[d, c, b, a]]
          : [
              [a, b, c],
              [a, c, d],
            ]
        ).map((outline) => ({ outline })),
      );
    }
  const place = (boxes = holes) => {
    for (;;) {
      // Half of them are on the lines of the grid, where rounding matters.
      const [x, y] = [0, 1].map(() =>
        randomInt(random, 2) ? randomInt(random, SIDE + 1) : randomFloat(random) * SIDE,
      );
      if (isFree(x, y, boxes)) return at(x, y);
    }
  };
  return { mesh: new NavMesh(polygons), holes, place, random };
}

function enters({ x, y, w, h }, from, to) {
  let [low, high] = [0, 1];
  for (const [offset, move, reach] of [
    [x - from.x, to.x - from.x, w / 2 - 1e-7],
    [y - from.y, to.y - from.y, h / 2 - 1e-7],
  ]) {
    if (move === 0 && Math.abs(offset) >= reach) return false;
    if (move === 0) continue;
    low = Math.max(low, offset / move - reach / Math.abs(move));
    high = Math.min(high, offset / move + reach / Math.abs(move));
  }
  return low < high;
}

/** Dijkstra's search over every corner of every box. */
function shortest(boxes, from, to) {
  const corners = boxes.flatMap(({ x, y, w, h }) =>
    [-1, 1].flatMap((i) => [-1, 1].map((j) => at(x + (i * w) / 2, y + (j * h) / 2))),
  );
  const open = new Map(
    [to, ...corners.filter(({ x, y }) => Math.min(x, y, SIDE - x, SIDE - y) >= 0)].map((one) => [one, Infinity]),
  );
  for (let [here, cost] = [from, 0]; ; open.delete(here)) {
    if (here === to || cost === Infinity) return cost;
    for (const [next, known] of open)
      if (cost + apart(here, next) < known && !boxes.some((box) => enters(box, here, next)))
        open.set(next, cost + apart(here, next));
    [here, cost] = [...open].reduce((best, one) => (one[1] < best[1] ? one : best));
  }
}

const crosses = ({ points }, boxes) =>
  points.slice(1).some((to, leg) => boxes.some((box) => enters(box, points[leg], to)));
const seeds = [...Array(12).keys()];

describe('among square holes', () => {
  test('routes are as short as a search of all the corners finds, and rays agree with the holes', () => {
    for (const { mesh, holes, place } of seeds.map(yard)) {
      const [router, surface] = [new MeshRouter(mesh), new Surface(mesh)];
      for (let pair = 0; pair < 25; pair++) {
        const [from, to] = [place(), place()];
        const route = router.findPath(from, to);
        expect(route.length).toBeCloseTo(shortest(holes, from, to), 5);
        expect(crosses(route, holes)).toBe(false);
        expect(surface.reaches(mesh.nearest(from), mesh.nearest(to))).toBe(!crosses({ points: [from, to] }, holes));
      }
    }
  });

  test('where the floor is said to be open, a body stands on it and no wall is near', () => {
    let open = 0;
    for (const { mesh, random } of seeds.map(yard)) {
      const [floor, surface] = [new OpenFloor(mesh), new Surface(mesh)];
      for (let trial = 0; trial < 200; trial++) {
        const [x, y, z, room] = [SIDE + 4, SIDE + 4, 4, 1].map((most) => randomFloat(random) * most);
        const place = { x: x - 2, y: y - 2, z: z - 2 };
        if (!floor.isOpen(place, room, 1.2)) continue;
        const polygon = mesh.polygonAt(place.x, place.y, place.z, 1.2);
        expect(polygon).toBeGreaterThanOrEqual(0);
        expect(surface.findWalls(polygon, place.x, place.y, room)).toBe(0);
        open++;
      }
    }
    expect(open).toBeGreaterThan(20);
  });

  test('routes keep out of boxes, are shortest round them, and stop short where those shut the way', () => {
    let shut = 0;
    for (const { mesh, holes, place, random } of seeds.map(yard)) {
      const router = new MeshRouter(mesh);
      for (let pair = 0; pair < 8; pair++) {
        const [x, y, size] = [SIDE, SIDE, 5].map((most) => () => 0.1 + randomFloat(random) * most);
        const boxes = Array.from({ length: 5 }, () => ({ x: x(), y: y(), w: size(), h: size() }));
        if (pair % 2 === 0) boxes.push({ x: x(), y: SIDE / 2, w: 0.3, h: 2 * SIDE });
        const all = [...holes, ...boxes];
        const [from, to] = [place(all), place(all)];
        const [route, least] = [router.findPath(from, to, { boxes, nearest: true }), shortest(all, from, to)];
        expect(crosses(route, all)).toBe(false);
        expect(route.status).toBe(least < Infinity ? 'found' : 'partial');
        if (least < Infinity) expect(route.length).toBeCloseTo(least, 1);
        else shut++;
        const other = place(all);
        if (shortest(all, from, other) < Infinity)
          expect(apart(route.points.at(-1), to)).toBeLessThan(apart(other, to) + 0.06);
      }
    }
    expect(shut).toBeGreaterThan(10);
  });

  test('a route within a range ends in it, and no place in it is nearer', () => {
    for (const { mesh, holes, place } of seeds.map(yard)) {
      const [from, to] = [place(), place()];
      const route = new MeshRouter(mesh).findPath(from, to, { within: 3 });
      expect(apart(route.points.at(-1), to)).toBeLessThanOrEqual(3);
      for (const other of Array.from({ length: 60 }, () => place()).filter((one) => apart(one, to) <= 3))
        expect(route.length).toBeLessThan(shortest(holes, from, other) + 1e-4);
    }
  });

  test('slices change neither the route nor its work, whatever runs between them', () => {
    const { mesh, place } = yard(1);
    const router = new MeshRouter(mesh);
    for (let pair = 0; pair < 20; pair++) {
      const request = [place(), place(), null, { nearest: true, boxes: pair % 2 ? [{ x: 6, y: 6, w: 1, h: 20 }] : [] }];
      const [whole, sliced] = [new MeshRouter(mesh).search(...request), router.search(...request)];
      whole.finish();
      for (; !sliced.result; sliced.advance(3)) router.findPath(place(), place());
      expect([sliced.result, sliced.work]).toEqual([whole.result, whole.work]);
    }
  });

  test('a slide never leaves the mesh, and a shrunk mesh is what lies that far from the walls', () => {
    for (const { mesh, holes, place } of seeds.slice(0, 4).map(yard)) {
      const [surface, shrunk] = [new Surface(mesh), shrinkMesh(mesh, 0.3)];
      expect(shrunk.regionCount).toBe(1);
      for (let tries = 0; tries < 150; tries++) {
        const [{ x, y, polygon }, to] = [mesh.nearest(place()), place([])];
        expect(
          mesh.holds(surface.slide(polygon, x, y, x + (to.x - 6) / 12, y + (to.y - 6) / 12), surface.x, surface.y),
        ).toBe(true);
        const gaps = holes.map((hole) =>
          Math.hypot(Math.max(0, Math.abs(x - hole.x) - hole.w / 2), Math.max(0, Math.abs(y - hole.y) - hole.h / 2)),
        );
        const room = Math.min(x, y, SIDE - x, SIDE - y, ...gaps);
        if (room < 0.3 || room > 0.33) expect(shrunk.polygonAt(x, y, 0) >= 0).toBe(room > 0.3);
      }
    }
  });
});

describe('a deck over a floor', () => {
  const floors = [
    quad(0, 0, 10, 8),
    quad(0, 8, 2, 10),
    quad(2, 8, 8, 10, 0, 3),
    quad(8, 8, 10, 10, 3),
    quad(0, 0, 10, 8, 3),
  ];
  const island = quad(20, 0, 22, 2);
  const mesh = new NavMesh([...floors, island]);
  const [below, above] = [at(5, 1), at(5, 1, 3)];
  const links = [
    { type: 'drop', from: at(5, 0, 3), to: at(5, 0), via: [at(5, -1, 3), at(5, -1)], oneWay: true },
    { type: 'teleport', from: at(0, 0), to: at(21, 1), via: [], oneWay: false },
  ];
  const router = new MeshRouter(mesh, links);

  test('is reached by the ramp, and a box on one storey leaves the other free', () => {
    const route = router.findPath(below, above);
    expect(route.length).toBeGreaterThan(20);
    expect(route.points.at(-1)).toEqual(above);
    const boxes = [{ x: 5, y: 4, z: 3, w: 20, h: 1 }];
    expect(router.findPath(below, at(5, 7), { boxes }).length).toBe(6);
    expect(router.findPath(above, at(5, 7, 3), { boxes })).toEqual({ status: 'none', reason: 'disconnected' });
  });

  test('links are taken by those who can, the way that they lead', () => {
    const types = (from, to, ...abilities) => router.findPath(from, to, { abilities }).legs?.map(({ type }) => type);
    expect(types(above, below, 'drop')).toEqual(['walk', 'drop', 'drop', 'drop', 'walk']);
    expect(types(below, above, 'drop')).not.toContain('drop');
    expect(types(above, below, 'teleport')).not.toContain('drop');
    expect(types(at(20, 0), below, 'teleport')).toEqual(['walk', 'teleport', 'walk']);
    expect(types(below, at(20, 0), 'drop')).toBeUndefined();
  });

  test('a route that stops short never says that it is found', () => {
    expect(router.findPath(below, at(11.5, 1))).toEqual({ status: 'none', reason: 'goal-blocked' });
    expect(router.findPath(at(15, 1), below)).toEqual({ status: 'none', reason: 'start-blocked' });
    expect(router.findPath(below, at(21, 1), { nearest: true })).toMatchObject({ status: 'partial', length: 5 });
    expect(router.findPath(below, above, { budget: 1 })).toMatchObject({ status: 'partial', reason: 'budget' });
  });

  test('floor points are joined as the mesh is, through a passage far narrower than their spacing', () => {
    const thin = new NavMesh([...floors, island, quad(10, 0.1, 20, 0.12)]);
    for (const [own, parts] of [
      [mesh, 2],
      [thin, 1],
    ]) {
      const { points, stretches } = new FloorPlan([{ mesh: own, size: Infinity }], 1);
      const roots = [...points.keys()];
      const rootOf = (point) => (roots[point] === point ? point : (roots[point] = rootOf(roots[point])));
      for (const { from, to } of stretches) roots[rootOf(from)] = rootOf(to);
      expect(new Set([...points.keys()].map(rootOf)).size).toBe(parts);
      expect(Math.max(...stretches.map(({ length }) => length))).toBeLessThan(2.5);
    }
  });
});

test('a concave polygon is cut up, and a view across a field of triangles costs no more than a few cones for each', () => {
  const bent = new NavMesh([{ outline: [at(0, 0), at(4, 0), at(4, 1), at(1, 1), at(1, 4), at(0, 4)] }]);
  expect(new MeshRouter(bent).findPath(at(4, 1), at(1, 4)).length).toBe(6);
  const random = createRandom(1, 'field');
  const grid = Array.from({ length: 41 }, (_, y) =>
    Array.from({ length: 41 }, (_, x) => at(x + randomFloat(random) * 0.4, y + randomFloat(random) * 0.4)),
  );
  const triangles = grid
    .slice(1)
    .flatMap((row, y) =>
      row
        .slice(1)
        .flatMap((corner, x) => [grid[y][x + 1], row[x]].map((other) => ({ outline: [grid[y][x], other, corner] }))),
    );
  const { view, mesh } = new MeshRouter(new NavMesh(triangles)).graph;
  view.look(mesh.polygonAt(3.3, 17.1, 0), 3.3, 17.1);
  expect(view.cones).toBeLessThan(5 * triangles.length);
});
