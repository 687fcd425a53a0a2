import type { NavMeshData, Point3, Triangles } from '../mesh-level.ts';

export type Polygons = Pick<NavMeshData, 'vertices' | 'corners' | 'starts' | 'detail'>;

export function vertexAt(vertices: ArrayLike<number>, vertex: number): Point3 {
  return { x: vertices[3 * vertex], y: vertices[3 * vertex + 1], z: vertices[3 * vertex + 2] };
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

/** Calls `visit` with each side of each polygon, and the polygon across it or -1. */
export function eachSide(
  polygons: readonly (readonly number[])[],
  visit: (from: number, to: number, polygon: number, across: number) => void,
): void {
  const keyOf = (from: number, to: number): number => from * 0x4000000 + to;
  const owners = new Map<number, number>();
  const walk = (step: (from: number, to: number, polygon: number) => unknown): void =>
    polygons.forEach((corners, polygon) =>
      corners.forEach((from, at) => step(from, corners[(at + 1) % corners.length], polygon)),
    );
  walk((from, to, polygon) => owners.set(keyOf(from, to), polygon));
  walk((from, to, polygon) => visit(from, to, polygon, owners.get(keyOf(to, from)) ?? -1));
}

/** Sets of numbers from 0, each known by its least. */
export class DisjointSets {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = new Uint32Array(count).map((_, at) => at);
  }

  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(one: number, other: number): void {
    const [a, b] = [this.find(one), this.find(other)];
    this.parents[Math.max(a, b)] = Math.min(a, b);
  }
}

/** Polygons are in one set when one can walk between them. */
export function islandsOf(polygons: readonly (readonly number[])[]): DisjointSets {
  const islands = new DisjointSets(polygons.length);
  eachSide(polygons, (_from, _to, polygon, across) => across >= 0 && islands.join(polygon, across));
  return islands;
}
