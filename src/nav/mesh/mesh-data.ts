import type { NavMeshData, OffMeshLink, Point3 } from '../../level/mesh.ts';
import type { EdgeTypes } from '../graph/types.ts';
import { type FloorPolygon, NavMesh } from './nav-mesh.ts';
import { MeshRouter } from './router.ts';

export type MeshShape = Pick<NavMeshData, 'vertices' | 'corners' | 'starts' | 'detail'>;

const meshes = new WeakMap<MeshShape, NavMesh>();

function pointsOf(vertices: Float64Array, indices: Uint32Array): Point3[] {
  return Array.from(indices, (at) => ({ x: vertices[3 * at], y: vertices[3 * at + 1], z: vertices[3 * at + 2] }));
}

export function polygonsOf({ vertices, corners, starts, detail }: MeshShape): FloorPolygon[] {
  return Array.from({ length: starts.length - 1 }, (_, at) => ({
    outline: pointsOf(vertices, corners.subarray(starts[at], starts[at + 1])),
    detail:
      detail && pointsOf(detail.vertices, detail.indices.subarray(3 * detail.starts[at], 3 * detail.starts[at + 1])),
  }));
}

/** The structure for a level's navmesh. It is built once. */
export function navMeshOf(data: MeshShape): NavMesh {
  const mesh = meshes.get(data) ?? new NavMesh(polygonsOf(data));
  meshes.set(data, mesh);
  return mesh;
}

export interface MeshRouterOptions {
  links?: readonly OffMeshLink[];
  /** The game's own types of link, and its changes to the costs of the built-in ones. */
  edgeTypes?: EdgeTypes;
}

/** A pathfinder for a navmesh. Its polygons need not be welded, convex or wound alike. */
export function createMeshRouter(data: MeshShape, { links, edgeTypes }: MeshRouterOptions = {}): MeshRouter {
  return new MeshRouter(navMeshOf(data), links, edgeTypes);
}
