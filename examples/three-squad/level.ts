import type { Graph } from 'gumption/nav';
import { graphFromNavMesh } from 'gumption/navmesh';
import { geometryOf } from 'gumption/three';
import { addOffMeshConnection, OffMeshConnectionDirection } from 'navcat';
import { generateSoloNavMesh } from 'navcat/blocks';
import { getPositionsAndIndices } from 'navcat/three';
import { BoxGeometry, Mesh, MeshLambertMaterial } from 'three';

type Triple = [x: number, y: number, z: number];

/** From its lowest corner to its highest, in metres. */
function block([x0, y0, z0]: Triple, [x1, y1, z1]: Triple, color: number): Mesh {
  const mesh = new Mesh(new BoxGeometry(x1 - x0, y1 - y0, z1 - z0), new MeshLambertMaterial({ color }));
  mesh.position.set((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
  mesh.updateMatrixWorld();
  return mesh;
}

export const door = block([13.8, 3, 5.2], [14.2, 5.2, 6.8], 0xa5672c);
export const floors = [block([0, -0.3, 0], [28, 0, 12], 0xb9c9a0), block([9, 2.7, 0], [28, 3, 12], 0xd9d3c2)];
export const solids = [
  ...floors,
  door,
  block([13.8, 3, 0], [14.2, 5.2, 5.2], 0x8a92a3),
  block([13.8, 3, 6.8], [14.2, 5.2, 12], 0x8a92a3),
  block([17.5, 3, 1.5], [18.3, 4.1, 4.5], 0x9a7b4f),
  block([17.5, 3, 7.5], [18.3, 4.1, 10.5], 0x9a7b4f),
  ...[9.2, 18, 27.2].map((x) => block([x, 0, 11.2], [x + 0.6, 2.7, 11.8], 0x8a92a3)),
];
export const ladder = [0.4, 0.9, 1.4, 1.9, 2.4, 2.9].map((y) => block([8.85, y, 8.6], [8.95, y + 0.08, 9.4], 0x6b4a12));

export function bakeLevel(): Graph {
  const [positions, indices] = getPositionsAndIndices(solids);
  const { navMesh } = generateSoloNavMesh(
    { positions, indices },
    {
      ...{
        cellSize: 0.15,
        cellHeight: 0.1,
        walkableSlopeAngleDegrees: 45,
        borderSize: 0,
        minRegionArea: 100,
        mergeRegionArea: 400,
      },
      ...{
        walkableRadiusWorld: 0.45,
        walkableRadiusVoxels: 3,
        walkableClimbWorld: 0.3,
        walkableClimbVoxels: 3,
        walkableHeightWorld: 1.8,
        walkableHeightVoxels: 18,
      },
      ...{
        maxSimplificationError: 1.3,
        maxEdgeLength: 0,
        maxVerticesPerPoly: 6,
        detailSampleDistance: 1,
        detailSampleMaxError: 0.1,
      },
    },
  );
  const link = (start: Triple, end: Triple): number =>
    addOffMeshConnection(navMesh, {
      start,
      end,
      radius: 0.5,
      direction: OffMeshConnectionDirection.BIDIRECTIONAL,
      flags: 1,
      area: 0,
    });
  const ladderId = link([8.5, 0.1, 9], [9.7, 3.1, 9]);
  link([13, 3.1, 6], [15, 3.1, 6]);
  const graph = graphFromNavMesh(navMesh, {
    geometry: geometryOf(solids),
    linkOf: ({ id }) => (id === ladderId ? { type: 'ladder', via: [{ x: 8.5, y: 9, z: 3.1 }] } : { door: 'gate' }),
  });
  graph.setDoor('gate', 'closed');
  return graph;
}
