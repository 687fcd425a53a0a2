import { DEFAULT_QUERY_FILTER, findPath } from 'navcat';
import { generateSoloNavMesh, generateTiledNavMesh } from 'navcat/blocks';
import { init } from 'recast-navigation';
import * as recast from 'recast-navigation/generators';
import { expect, test } from 'vitest';
import { graphFromNavMesh } from '../../src/adapters/navmesh.ts';
import { createRandom, randomFloat } from '../../src/core/random.ts';
import { smoothPath } from '../../src/nav/index.ts';

// A U-shaped floor whose arms are 4 wide, and an island.
const FLOORS = [
  [0, 0, 4, 20],
  [4, 16, 12, 20],
  [12, 0, 16, 20],
  [30, 0, 36, 6],
];
const input = {
  positions: FLOORS.flatMap(([x0, z0, x1, z1]) => [x0, 0, z0, x0, 0, z1, x1, 0, z1, x1, 0, z0]),
  indices: FLOORS.flatMap((_, floor) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * floor + corner)),
};
const settings = {
  cellSize: 0.25,
  cellHeight: 0.25,
  walkableRadiusWorld: 0.25,
  walkableRadiusVoxels: 1,
  walkableClimbWorld: 0.5,
  walkableClimbVoxels: 2,
  walkableHeightWorld: 1,
  walkableHeightVoxels: 4,
  walkableSlopeAngleDegrees: 45,
  minRegionArea: 4,
  mergeRegionArea: 400,
  maxSimplificationError: 1.3,
  maxEdgeLength: 0,
  maxVerticesPerPoly: 6,
  detailSampleDistance: 2,
  detailSampleMaxError: 0.25,
};

test.each([
  ['one tile', () => generateSoloNavMesh(input, { ...settings, borderSize: 0 })],
  [
    'many tiles',
    () => generateTiledNavMesh(input, { ...settings, borderSize: 4, tileSizeVoxels: 28, tileSizeWorld: 7 }),
  ],
])("on a mesh of %s, routes are a little longer than navcat's own, and go where they go", (_, generate) => {
  const { navMesh } = generate();
  const graph = graphFromNavMesh(navMesh);
  const random = createRandom(1, 'navmesh');
  const within = ([x0, z0, x1, z1]) => ({
    x: x0 + 1 + randomFloat(random) * (x1 - x0 - 2),
    y: z0 + 1 + randomFloat(random) * (z1 - z0 - 2),
    z: 0,
  });
  for (let pair = 0; pair < 40; pair++) {
    const [from, to] = [within(FLOORS[0]), within(FLOORS[2])];
    const { path } = findPath(navMesh, [from.x, 0, from.y], [to.x, 0, to.y], [1, 1, 1], DEFAULT_QUERY_FILTER);
    const shortest = path
      .slice(1)
      .reduce(
        (sum, { position: [x, , z] }, index) =>
          sum + Math.hypot(x - path[index].position[0], z - path[index].position[2]),
        0,
      );
    const { length } = graph.find(from, to);
    expect(length).toBeGreaterThan(shortest * 0.95);
    expect(length).toBeLessThan(shortest * 1.15 + 1);
    expect(graph.find(from, within(FLOORS[3])).status).toBe('none');
  }
});

const FLOOR = { positions: [0, 0, 0, 0, 0, 30, 30, 0, 30, 30, 0, 0], indices: [0, 1, 2, 0, 2, 3] };
const [FROM, TO] = [
  { x: 2, y: 3, z: 0 },
  { x: 27, y: 14, z: 0 },
];

async function recastOf(generate, { positions, indices }, more = {}) {
  await init();
  return generate(positions, indices, { cs: 0.25, ch: 0.25, walkableRadius: 1, tileSize: 32, ...more }).navMesh;
}

test.each([
  ['navcat', () => generateSoloNavMesh(FLOOR, { ...settings, borderSize: 0 }).navMesh],
  ['recast-navigation', () => recastOf(recast.generateSoloNavMesh, FLOOR)],
  ['recast-navigation in tiles', () => recastOf(recast.generateTiledNavMesh, FLOOR)],
])('a route over one empty floor of %s is a straight line, which smoothing keeps', async (_, generate) => {
  const graph = graphFromNavMesh(await generate());
  const route = graph.find(FROM, TO);
  expect(route.points).toEqual([FROM, TO]);
  expect(route.length).toBeCloseTo(Math.hypot(25, 11));
  expect(smoothPath(graph.finderFor(), route)).toEqual(route);
  const avoid = { boxes: [{ x: 14.5, y: 8.5, w: 2, h: 6 }] };
  const detour = graph.find(FROM, TO, {}, { avoid });
  expect(detour.points.length).toBeGreaterThan(2);
  expect([route, detour].map((one) => graph.blockedLeg(one, {}, { avoid }))).toEqual([0, -1]);
});

test("recast-navigation's off-mesh connections are links", async () => {
  const [startPosition, endPosition] = [14, 33].map((x) => ({ x, y: 0, z: 3 }));
  const offMeshConnections = [{ startPosition, endPosition, radius: 1, bidirectional: false, area: 0, flags: 1 }];
  const graph = graphFromNavMesh(await recastOf(recast.generateSoloNavMesh, input, { offMeshConnections }));
  const [there, jumper] = [{ x: 34, y: 4, z: 0 }, { abilities: ['jump'] }];
  expect(graph.find(FROM, there, jumper).legs.map(({ type }) => type)).toContain('jump');
  expect([graph.find(FROM, there).status, graph.find(there, FROM, jumper).status]).toEqual(['none', 'none']);
  expect(() => graphFromNavMesh({ navMesh: {}, success: true })).toThrow('an object with navMesh, success');
});
