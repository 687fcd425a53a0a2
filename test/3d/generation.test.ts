import { init } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bakeNavMeshes, createMeshQuery, drawStoreys, meshLevel } from '../../src/3d/index.ts';
import { RayTree } from '../../src/3d/ray-tree.ts';
import { createRandom, randomInt } from '../../src/core/index.ts';
import { parseXml } from '../../src/level/parse/xml.ts';
import { box, HOUSE, point } from './support.ts';

const house = meshLevel(HOUSE);
const waysOf = (level, from, to, abilities = [], options = {}) => {
  const route = createMeshQuery(level, options).findPath(point(from), point(to), { abilities });
  return route.status === 'found' ? [...new Set(route.legs.map(({ type }) => type))].sort().join() : 'none';
};

test("the tree's first hit is that of trying every triangle", () => {
  const random = createRandom(3);
  const near = (at, reach) => at.map((part) => part + (randomInt(random, 2001) / 1000 - 1) * reach);
  const corners = Array.from({ length: 300 }, () => near([0, 0, 0], 10)).map((at) => [0, 1, 2].map(() => near(at, 2)));
  const tree = new RayTree({
    vertices: Float64Array.from(corners.flat(2)),
    indices: Uint32Array.from(corners.flat().keys()),
  });
  let hits = 0;
  for (let trial = 0; trial < 600; trial++) {
    const from = near([0, 0, 0], 10);
    const to = trial % 3 ? near(from, 12) : from.with((trial % 9) / 3, -11);
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const ray = new Ray(start, end.clone().sub(start).normalize());
    const all = corners.map((three) =>
      ray.intersectTriangle(...three.map((at) => new Vector3(...at)), false, new Vector3())?.distanceTo(start),
    );
    const first = Math.min(...all.filter((distance) => distance <= start.distanceTo(end)));
    expect(tree.distance(...from, ...to)).toBeCloseTo(first, 6);
    expect(tree.isBlocked(...from, ...to)).toBe(first < Infinity);
    if (first < Infinity) hits++;
  }
  expect(hits).toBeGreaterThan(100);
});

test('a ladder and a drop are taken only by those who can, and a drop only downwards', () => {
  const [yard, deck] = [
    [-3, 0, -10],
    [2, 3, -10],
  ];
  expect(waysOf(house, yard, deck)).toBe('walk');
  expect(waysOf(house, yard, deck, ['ladder'])).toBe('ladder,walk');
  expect(waysOf(house, deck, yard, ['drop'])).toBe('drop,walk');
  expect(waysOf(house, yard, deck, ['drop', 'jump'])).toBe('walk');
});

test("a body on a ladder or in a fall is clear of the ledge's lip", () => {
  const { links, navMeshes, origin } = house.mesh;
  const offTheDeck = [...links, ...navMeshes[0].links].filter(({ via }) => via[0].z > 3 && via[0].y > 4);
  expect(offTheDeck.length).toBeGreaterThan(3);
  for (const { via } of offTheDeck) expect(via[0].x + origin.x).toBeLessThanOrEqual(-0.39);
});

test('no link is found over a gap too wide, down a fall too deep, or through a railing', () => {
  const ledges = (gap, fall, more = [], options = {}) =>
    meshLevel([box([0, -9, 0], [6, 0, 6]), box([6 + gap, -9, 0], [12 + gap, -fall, 6]), ...more], options);
  const across = (level, gap, fall) => waysOf(level, [3, 0, 3], [9 + gap, -fall, 3], ['jump', 'drop']);
  const railing = box([5.9, 0, 0], [6, 1, 6]);
  expect(across(ledges(1.8, 0), 1.8, 0)).toBe('jump,walk');
  expect(across(ledges(1.5, 2), 1.5, 2)).toBe('jump,walk');
  expect(across(ledges(2.6, 0), 2.6, 0)).toBe('none');
  expect(across(ledges(2.6, 0, [], { jump: 3 }), 2.6, 0)).toBe('jump,walk');
  expect(across(ledges(0, 3), 0, 3)).toBe('drop,walk');
  expect(across(ledges(0, 3.6), 0, 3.6)).toBe('none');
  expect(across(ledges(0, 2, [railing]), 0, 2)).toBe('none');
  expect(across(ledges(1.5, 0, [railing]), 1.5, 0)).toBe('none');
  expect(across(ledges(1.5, 0, [], { jump: 0 }), 1.5, 0)).toBe('none');
});

test('a wide body has a navmesh of its own, without the gaps that it does not fit', () => {
  const level = meshLevel([box([0, -1, 0], [16, 0, 8]), box([7, 0, 0], [8, 3, 3]), box([7, 0, 5], [8, 3, 8])]);
  expect([0.3, 1.2].map((radius) => waysOf(level, [3, 0, 4], [13, 0, 4], [], { radius }))).toEqual(['walk', 'none']);
});

test('a floor may face either way, but the back of a ceiling is none', () => {
  const plane = (y, indices) => ({ positions: [0, y, 0, 0, y, 8, 8, y, 8, 8, y, 0], indices });
  const [up, down] = [
    [0, 1, 2, 0, 2, 3],
    [2, 1, 0, 3, 2, 0],
  ];
  const walksAt = (y, ...nodes) => waysOf(meshLevel(nodes), [1, y, 1], [7, y, 7]) === 'walk';
  expect(walksAt(0, plane(0, down))).toBe(true);
  expect(walksAt(5, plane(0, up), plane(5, up))).toBe(true);
  expect(walksAt(5, plane(0, up), plane(5, down))).toBe(false);
});

test('other units and z up give the same route', () => {
  const turned = HOUSE.filter(({ positions }) => positions).map(({ positions, ...node }) => ({
    ...node,
    positions: positions.map((_, at) => 100 * [positions[at], -positions[at + 1], positions[at - 1]][at % 3]),
  }));
  const usual = createMeshQuery(house).findPath(point([-8, 0, -10]), point([8, 3, -14]));
  const other = createMeshQuery(meshLevel(turned, { tile: 100, up: 'z' })).findPath(
    point([-800, 1000, 0]),
    point([800, 1400, 300]),
  );
  expect(Math.abs(other.length / usual.length / 100 - 1)).toBeLessThan(0.02);
  expect(other.points.at(-1).z).toBeCloseTo(300, -1.5);
});

test("recast-navigation's tiled mesh is a level, with its off-mesh connection", async () => {
  await init();
  const [near, far] = [box([0, -1, 0], [20, 0, 20]), box([22, -1, 0], [36, 1, 6])];
  const { navMesh } = generateTiledNavMesh(
    [...near.positions, ...far.positions],
    [...near.indices, ...far.indices.map((at) => at + 8)],
    {
      tileSize: 32,
      offMeshConnections: [
        { startPosition: point([19, 0.2, 3]), endPosition: point([23, 1, 3]), radius: 1, bidirectional: false },
      ],
    },
  );
  for (const level of [meshLevel(navMesh), meshLevel([near, far], { navmesh: navMesh, jump: 0 })]) {
    expect(createMeshQuery(level).findPath(point([1, 0, 2]), point([19, 0, 17])).length).toBeCloseTo(
      Math.hypot(18, 15),
      1,
    );
    expect(waysOf(level, [1, 0, 2], [34, 1, 3], ['jump'])).toBe('jump,walk');
    expect(waysOf(level, [34, 1, 3], [1, 0, 2], ['jump'])).toBe('none');
  }
});

test('a node called Navmesh is ready-made, and the rest stop sight', () => {
  const strip = {
    name: 'NavMesh',
    positions: [-9, 0, -9, -1, 0, -9, -1, 0, -11, -9, 0, -11],
    indices: [0, 1, 2, 0, 2, 3],
  };
  const level = meshLevel([...HOUSE, strip]);
  expect(waysOf(level, [-8, 0, -10], [-2, 0, -10])).toBe('walk');
  expect(waysOf(level, [-8, 0, -10], [8, 0, -10])).toBe('none');
  expect(createMeshQuery(level).raycast(point([8, 1, -10]), point([8, 9, -10]))).toBeCloseTo(1.7);
  expect(waysOf(meshLevel([...HOUSE, strip], { navmesh: false }), [-8, 0, -10], [8, 0, -10])).toBe('walk');
});

test('a bake gives the same navmesh, and is refused when anything that it stands on has changed', () => {
  const bake = bakeNavMeshes(house);
  expect(meshLevel(HOUSE, { bake }).mesh.navMeshes[0]).toEqual(house.mesh.navMeshes[0]);
  expect(() => meshLevel(HOUSE.slice(1), { bake })).toThrow("out of date: the level's triangles changed");
  expect(() => meshLevel(HOUSE, { bake, agent: { height: 1 } })).toThrow('out of date: the agent changed');
  expect(() => meshLevel(HOUSE, { bake: bake.subarray(0, 99) })).toThrow('cut off');
});

test('a picture has a panel for each storey, and each shape on its own', () => {
  const text = (z, words) => ({ type: 'text', role: 'object', x: 15, y: 5, z, text: words });
  const svg = drawStoreys(house, { shapes: [text(3, '<up>'), text(0, 'down')] });
  expect(parseXml(svg, 'a.svg').tag).toBe('svg');
  expect(svg.match(/storey \d|>down<|&#60;up&#62;/g)).toEqual(['storey 1', '>down<', 'storey 2', '&#60;up&#62;']);
});
