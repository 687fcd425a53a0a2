import type { Point } from 'gumption/core';
import { DEFAULT_QUERY_FILTER, findPath } from 'navcat';
import { generateSoloNavMesh as generateNavcat } from 'navcat/blocks';
import { init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh as generateRecast } from 'recast-navigation/generators';

/** A navmesh of a grid map. `find` is the peer's own call; `pointsOf` reads its answer, outside any timing. */
export interface MeshPeer<Answer> {
  find(from: Point, to: Point): Answer;
  pointsOf(answer: Answer): Point[];
  destroy?(): void;
}

// Two voxels to a cell keep one-cell doors open. The other settings are the peers' defaults, for a body of no width.
const VOXEL = 0.5;
const WALL_HEIGHT = 3;

/** A floor, with an upright sheet through each voxel of a wall, so that walls fill just their own cells. */
function geometryOf(rows: string[]): { positions: Float32Array; indices: Uint32Array } {
  const positions: number[] = [];
  const indices: number[] = [];
  const quad = (...corners: number[][]): void => {
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
    positions.push(...corners.flat());
  };
  const [right, bottom] = [rows[0].length + 1, rows.length + 1];
  quad([-1, 0, -1], [-1, 0, bottom], [right, 0, bottom], [right, 0, -1]);
  const border = '#'.repeat(rows[0].length);
  [border, ...rows, border].forEach((row, line) => {
    for (const run of `#${row}#`.matchAll(/#+/g)) {
      const [west, east] = [run.index - 0.9, run.index + run[0].length - 1.1];
      for (const z of [line - 0.75, line - 0.25]) {
        quad([west, 0, z], [east, 0, z], [east, WALL_HEIGHT, z], [west, WALL_HEIGHT, z]);
      }
    }
  });
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

export async function recastPeer(rows: string[]): Promise<MeshPeer<ReturnType<NavMeshQuery['computePath']>>> {
  await init();
  const { positions, indices } = geometryOf(rows);
  const { navMesh } = generateRecast(positions, indices, { cs: VOXEL, ch: 0.25, walkableRadius: 0, maxEdgeLen: 0 });
  if (!navMesh) throw new Error('recast-navigation could not build a mesh.');
  const query = new NavMeshQuery(navMesh, { maxNodes: 65535 });
  const limits = { maxPathPolys: 2048, maxStraightPathPoints: 1024 };
  return {
    find: (from, to) => query.computePath({ x: from.x, y: 0, z: from.y }, { x: to.x, y: 0, z: to.y }, limits),
    pointsOf: ({ path }) => path.map(({ x, z }) => ({ x, y: z })),
    destroy() {
      query.destroy();
      navMesh.destroy();
    },
  };
}

export function navcatPeer(rows: string[]): MeshPeer<ReturnType<typeof findPath>> {
  const { navMesh } = generateNavcat(geometryOf(rows), {
    cellSize: VOXEL,
    cellHeight: 0.25,
    walkableRadiusWorld: 0,
    walkableRadiusVoxels: 0,
    walkableClimbWorld: 0.5,
    walkableClimbVoxels: 2,
    walkableHeightWorld: 0.5,
    walkableHeightVoxels: 2,
    walkableSlopeAngleDegrees: 60,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 400,
    maxSimplificationError: 1.3,
    maxEdgeLength: 0,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 3,
    detailSampleMaxError: 0.25,
  });
  return {
    find: (from, to) => findPath(navMesh, [from.x, 0, from.y], [to.x, 0, to.y], [1, 1, 1], DEFAULT_QUERY_FILTER),
    pointsOf: ({ path }) => path.map(({ position }) => ({ x: position[0], y: position[2] })),
  };
}

/** A mesh only approximates the walls, so a path counts as whole when it ends within a cell of the goal. */
export function arrives(points: Point[], goal: Point): boolean {
  const end = points.at(-1);
  return end !== undefined && Math.hypot(end.x - goal.x, end.y - goal.y) <= 1;
}
