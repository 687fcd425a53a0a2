import type { NavMeshData, Point3, Triangles } from '../../level/mesh.ts';

export type Polygons = Pick<NavMeshData, 'vertices' | 'corners' | 'starts' | 'detail' | 'climb'>;

export function vertexAt(vertices: ArrayLike<number>, vertex: number): Point3 {
  return { x: vertices[3 * vertex], y: vertices[3 * vertex + 1], z: vertices[3 * vertex + 2] };
}

/** Of a triangle. */
export function middleOf([a, b, c]: readonly Point3[]): Point3 {
  return { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3, z: (a.z + b.z + c.z) / 3 };
}

export function listPolygons({ corners, starts }: Polygons): number[][] {
  return Array.from({ length: starts.length - 1 }, (_, at) => [...corners.subarray(starts[at], starts[at + 1])]);
}

/** As seen from above. It is negative for a polygon that is wound the other way. */
export function areaOf(vertices: ArrayLike<number>, polygon: readonly number[]): number {
  const { x, y } = vertexAt(vertices, polygon[0]);
  let twice = 0;
  for (let at = 2; at < polygon.length; at++) {
    const [a, b] = [3 * polygon[at - 1], 3 * polygon[at]];
    twice += (vertices[a] - x) * (vertices[b + 1] - y) - (vertices[a + 1] - y) * (vertices[b] - x);
  }
  return twice / 2;
}

function startsOf(lengths: readonly number[]): Uint32Array {
  const starts = new Uint32Array(lengths.length + 1);
  lengths.forEach((length, at) => (starts[at + 1] = starts[at] + length));
  return starts;
}

/** `details` has, for each polygon, nine numbers to each of the triangles that follow its floor. */
export function packPolygons(all: ArrayLike<number>, polygons: readonly number[][], details?: number[][]): Polygons {
  const own = new Map<number, number>();
  const corners = Uint32Array.from(polygons.flat(), (vertex) => own.get(vertex) ?? own.set(vertex, own.size).size - 1);
  const vertices = Float64Array.from([...own.keys()].flatMap((at) => [all[3 * at], all[3 * at + 1], all[3 * at + 2]]));
  const packed = { vertices, corners, starts: startsOf(polygons.map(({ length }) => length)) };
  if (!details) return packed;
  const fine = Float64Array.from(details.flat());
  const indices = new Uint32Array(fine.length / 3).map((_, at) => at);
  return { ...packed, detail: { vertices: fine, indices, starts: startsOf(details.map(({ length }) => length / 9)) } };
}

/** The navmesh as triangles. */
export function surfaceOf(mesh: Polygons): Triangles {
  if (mesh.detail) return { vertices: mesh.detail.vertices, indices: mesh.detail.indices };
  const fans = listPolygons(mesh).flatMap((polygon) =>
    polygon.slice(2).flatMap((corner, at) => [polygon[0], polygon[at + 1], corner]),
  );
  return { vertices: mesh.vertices, indices: Uint32Array.from(fans) };
}
