import type { NavMesh } from 'navcat';
import type { Vector3Tuple } from '../scene-node.ts';

/** The part of a recast-navigation `NavMesh` that is read. */
export interface RecastNavMesh {
  getMaxTiles(): number;
  getTile(index: number): {
    header(): { polyCount(): number; offMeshConCount(): number; walkableClimb(): number } | null;
    polys(index: number): { getType(): number; flags(): number; vertCount(): number; verts(index: number): number };
    verts(index: number): number;
    detailMeshes(index: number): { vertBase(): number; triBase(): number; triCount(): number };
    detailVerts(index: number): number;
    detailTris(index: number): number;
    offMeshCons(index: number): { pos(index: number): number; flags(): number };
  };
}

/** The part of a navcat `NavMesh` that is read. */
export type NavcatNavMesh = Pick<NavMesh, 'tiles' | 'offMeshConnections'>;

/** Another library's navmesh, in its own units with y up. */
export interface ForeignNavMesh {
  polygons: { corners: Vector3Tuple[]; detail: Vector3Tuple[] }[];
  connections: { from: Vector3Tuple; to: Vector3Tuple; oneWay: boolean }[];
  /** How far its tiles' heights may differ where they meet. */
  step: number;
}

const listOf = <Item>(length: number, at: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => at(index));
const pointOf = (get: (index: number) => number, vertex: number): Vector3Tuple =>
  listOf(3, (axis) => get(3 * vertex + axis)) as Vector3Tuple;

/** In both libraries a detail triangle is four numbers, and counts its polygon's corners before its own vertices. */
function polygonOf(
  corners: Vector3Tuple[],
  [firstVertex, first, count]: number[],
  vertices: (index: number) => number,
  triangles: (index: number) => number,
): ForeignNavMesh['polygons'][number] {
  const detail = listOf(3 * count, (at) => {
    const vertex = triangles(4 * (first + Math.floor(at / 3)) + (at % 3));
    return corners[vertex] ?? pointOf(vertices, firstVertex + vertex - corners.length);
  });
  return {
    corners,
    detail: count > 0 ? detail : corners.slice(2).flatMap((corner, at) => [corners[0], corners[at + 1], corner]),
  };
}

function fromNavcat({ tiles, offMeshConnections }: NavcatNavMesh): ForeignNavMesh {
  const polygons = Object.values(tiles).flatMap((tile) =>
    tile.polys.flatMap(({ vertices, flags }, index) => {
      if (flags === 0) return [];
      const { verticesBase = 0, trianglesBase = 0, trianglesCount = 0 } = tile.detailMeshes?.[index] ?? {};
      const corners = vertices.map((vertex) => pointOf((at) => tile.vertices[at], vertex));
      const detail = [verticesBase, trianglesBase, trianglesCount];
      return polygonOf(
        corners,
        detail,
        (at) => tile.detailVertices[at],
        (at) => tile.detailTriangles[at],
      );
    }),
  );
  const connections = Object.values(offMeshConnections ?? {}).map(({ start, end, direction }) => ({
    from: start,
    to: end,
    oneWay: Number(direction) === 0,
  }));
  return { polygons, connections, step: Object.values(tiles)[0]?.walkableClimb ?? 0 };
}

function fromRecast(navMesh: RecastNavMesh): ForeignNavMesh {
  const mesh: ForeignNavMesh = { polygons: [], connections: [], step: 0 };
  for (let index = 0; index < navMesh.getMaxTiles(); index++) {
    const tile = navMesh.getTile(index);
    const header = tile.header();
    if (!header) continue;
    mesh.step = header.walkableClimb();
    for (let at = 0; at < header.polyCount(); at++) {
      const poly = tile.polys(at);
      if (poly.getType() !== 0 || poly.flags() === 0) continue;
      const corners = listOf(poly.vertCount(), (corner) => pointOf((part) => tile.verts(part), poly.verts(corner)));
      const fine = tile.detailMeshes(at);
      const detail = [fine.vertBase(), fine.triBase(), fine.triCount()];
      mesh.polygons.push(
        polygonOf(
          corners,
          detail,
          (part) => tile.detailVerts(part),
          (part) => tile.detailTris(part),
        ),
      );
    }
    for (let at = 0; at < header.offMeshConCount(); at++) {
      const connection = tile.offMeshCons(at);
      const [from, to] = [0, 1].map((end) => pointOf((part) => connection.pos(part), end));
      mesh.connections.push({ from, to, oneWay: (connection.flags() & 1) === 0 });
    }
  }
  return mesh;
}

/** Undefined for what is neither library's. Polygons with no flags, which neither would walk on, are left out. */
export function readOtherNavMesh(navMesh: object): ForeignNavMesh | undefined {
  if ('getMaxTiles' in navMesh) return fromRecast(navMesh as RecastNavMesh);
  return 'tiles' in navMesh ? fromNavcat(navMesh as NavcatNavMesh) : undefined;
}
