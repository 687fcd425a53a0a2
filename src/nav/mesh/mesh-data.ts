import type { NavMeshData, Point3 } from '../../level/mesh.ts';
import { type FloorPolygon, NavMesh } from './nav-mesh.ts';

export interface MeshShape extends Pick<NavMeshData, 'vertices' | 'corners' | 'starts' | 'detail'> {
  /** The highest step between two polygons that are joined, as at the borders of tiles. 0.1 unless given. */
  climb?: number;
}

const meshes = new WeakMap<MeshShape, NavMesh>();

function pointsOf(vertices: Float64Array, indices: Uint32Array): Point3[] {
  return Array.from(indices, (at) => ({ x: vertices[3 * at], y: vertices[3 * at + 1], z: vertices[3 * at + 2] }));
}

function polygonsOf({ vertices, corners, starts, detail }: MeshShape): FloorPolygon[] {
  return Array.from({ length: starts.length - 1 }, (_, at) => ({
    outline: pointsOf(vertices, corners.subarray(starts[at], starts[at + 1])),
    detail:
      detail && pointsOf(detail.vertices, detail.indices.subarray(3 * detail.starts[at], 3 * detail.starts[at + 1])),
  }));
}

/** Polygons as plain arrays. */
export function shapeOf(polygons: readonly FloorPolygon[], climb?: number): MeshShape {
  const pack = (lists: (readonly Point3[])[], each: number): [Float64Array, Uint32Array, Uint32Array] => {
    const points = lists.flat();
    const starts = new Uint32Array(lists.length + 1);
    lists.forEach((list, at) => (starts[at + 1] = starts[at] + list.length / each));
    return [Float64Array.from(points.flatMap(({ x, y, z }) => [x, y, z])), Uint32Array.from(points.keys()), starts];
  };
  const [vertices, corners, starts] = pack(
    polygons.map(({ outline }) => outline),
    1,
  );
  const [fine, indices, firsts] = pack(
    polygons.map(({ detail = [] }) => detail),
    3,
  );
  return {
    vertices,
    corners,
    starts,
    climb,
    ...(indices.length > 0 && { detail: { vertices: fine, indices, starts: firsts } }),
  };
}

/** The structure for a level's navmesh. It is built once. */
export function navMeshOf(data: MeshShape): NavMesh {
  const mesh = meshes.get(data) ?? new NavMesh(polygonsOf(data), { climb: data.climb });
  meshes.set(data, mesh);
  return mesh;
}
