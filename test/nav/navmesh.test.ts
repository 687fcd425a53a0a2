import { DEFAULT_QUERY_FILTER, findPath } from 'navcat';
import { generateSoloNavMesh, generateTiledNavMesh } from 'navcat/blocks';
import { expect, test } from 'vitest';
import { graphFromNavMesh } from '../../src/adapters/navmesh.ts';
import { createRandom, randomFloat } from '../../src/core/random.ts';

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
