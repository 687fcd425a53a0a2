import type { Point3 } from '../../level/mesh.ts';
import { misuse } from '../checks.ts';
import type { FloorPolygon } from './nav-mesh.ts';

type Numbers = ArrayLike<number>;

/** What is read of an off-mesh connection. One from navcat is navcat's own object. Positions are `[x, y, z]`, with y up. */
export interface Connection {
  id: number;
  start: [number, number, number];
  end: [number, number, number];
  radius: number;
  /** 0 for one way, and 1 for both. */
  direction: number;
  flags: number;
  area: number;
}

/** What is read of navcat's `NavMesh`. */
export interface NavcatMesh {
  tiles: Record<string, NavcatTile>;
  nodes: readonly { flags: number; area: number }[];
  offMeshConnections: Record<string, Connection>;
  offMeshConnectionAttachments: Record<string, unknown>;
}

interface NavcatTile {
  vertices: Numbers;
  polys: readonly { vertices: readonly number[] }[];
  polyNodes: readonly number[];
  detailMeshes: readonly { verticesBase: number; trianglesBase: number; trianglesCount: number }[];
  detailVertices: Numbers;
  detailTriangles: Numbers;
  walkableRadius: number;
  walkableClimb: number;
}

/** What is read of recast-navigation's `NavMesh`. */
export interface RecastMesh {
  getMaxTiles(): number;
  getTile(index: number): RecastTile;
}

type Getters<Name extends string> = Record<Name, () => number>;
type Lists<Name extends string> = Record<Name, (index: number) => number>;

interface RecastTile extends Lists<'verts' | 'detailVerts' | 'detailTris'> {
  header(): Getters<'polyCount' | 'detailMeshCount' | 'offMeshConCount' | 'walkableRadius' | 'walkableClimb'> | null;
  polys(index: number): Getters<'vertCount' | 'getType' | 'flags' | 'areaAndType'> & Lists<'verts'>;
  detailMeshes(index: number): Getters<'vertBase' | 'triBase' | 'triCount'>;
  offMeshCons(index: number): Getters<'rad' | 'poly' | 'flags' | 'userId'> & Lists<'pos'>;
}

export interface ForeignPolygon extends FloorPolygon {
  area: number;
  flags: number;
}

/** Another library's navmesh. Its polygons are as `place` put them; all else is in the library's own axes and units. */
export interface ForeignMesh {
  polygons: ForeignPolygon[];
  connections: Connection[];
  /** Of the agent that it was made for. */
  radius: number;
  climb: number;
}

export type Placer = (position: [number, number, number]) => Point3;

/** Detour keeps a polygon's area in the low bits of a byte. */
const AREA_BITS = 0x3f;

/** Those libraries' y is up, and ours is z. */
export function zUp([x, z, y]: readonly number[]): Point3 {
  return { x, y, z };
}

export function isForeignMesh(mesh: unknown): mesh is NavcatMesh | RecastMesh {
  return typeof mesh === 'object' && mesh !== null && ('getMaxTiles' in mesh || ('tiles' in mesh && 'nodes' in mesh));
}

/** Copies a mesh of navcat's or recast-navigation's. Polygons that were turned off, by clearing their flags, are left out. */
export function readForeignMesh(mesh: NavcatMesh | RecastMesh, place: Placer = zUp): ForeignMesh {
  if (!isForeignMesh(mesh))
    throw misuse(
      'mesh',
      'the navMesh that navcat or recast-navigation generated',
      mesh && typeof mesh === 'object' ? `an object with ${Object.keys(mesh).join(', ')}` : mesh,
    );
  const read = 'getMaxTiles' in mesh ? readRecast(mesh, place) : readNavcat(mesh, place);
  const flagged = read.polygons.filter(({ flags }) => flags !== 0);
  return flagged.length > 0 ? { ...read, polygons: flagged } : read;
}

function listOf<T>(length: number, item: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => item(index));
}

function tripleAt(read: (index: number) => number, at: number): [number, number, number] {
  return [read(3 * at), read(3 * at + 1), read(3 * at + 2)];
}

/** A detail triangle has four numbers. The first three are corners of the polygon or, past those, its own vertices. */
function detailOf(
  outline: readonly Point3[],
  first: number,
  count: number,
  triangles: (index: number) => number,
  own: (index: number) => Point3,
): Point3[] {
  return listOf(3 * count, (at) => {
    const vertex = triangles(4 * (first + Math.floor(at / 3)) + (at % 3));
    return outline[vertex] ?? own(vertex - outline.length);
  });
}

function readNavcat(mesh: NavcatMesh, place: Placer): ForeignMesh {
  const tiles = Object.values(mesh.tiles);
  const pointIn = (numbers: Numbers, at: number): Point3 => place(tripleAt((index) => numbers[index], at));
  const polygons = tiles.flatMap((tile) =>
    tile.polys.map((polygon, index) => {
      const outline = polygon.vertices.map((at) => pointIn(tile.vertices, at));
      const { trianglesBase = 0, trianglesCount = 0, verticesBase = 0 } = tile.detailMeshes[index] ?? {};
      const own = (at: number): Point3 => pointIn(tile.detailVertices, verticesBase + at);
      const detail = detailOf(outline, trianglesBase, trianglesCount, (at) => tile.detailTriangles[at], own);
      const { flags, area } = mesh.nodes[tile.polyNodes[index]];
      return { outline, detail, flags, area };
    }),
  );
  const connections = Object.keys(mesh.offMeshConnectionAttachments).map((key) => mesh.offMeshConnections[key]);
  return { polygons, connections, radius: tiles[0]?.walkableRadius ?? 0, climb: tiles[0]?.walkableClimb ?? 0 };
}

function readRecast(mesh: RecastMesh, place: Placer): ForeignMesh {
  const read: ForeignMesh = { polygons: [], connections: [], radius: 0, climb: 0 };
  for (const tile of listOf(mesh.getMaxTiles(), (index) => mesh.getTile(index))) {
    const header = tile.header();
    if (!header) continue;
    read.radius = header.walkableRadius();
    read.climb = header.walkableClimb();
    for (let index = 0; index < header.polyCount(); index++) {
      const polygon = tile.polys(index);
      if (polygon.getType() !== 0) continue;
      const outline = listOf(polygon.vertCount(), (at) =>
        place(tripleAt((part) => tile.verts(part), polygon.verts(at))),
      );
      const part = index < header.detailMeshCount() ? tile.detailMeshes(index) : null;
      const own = (at: number): Point3 =>
        place(tripleAt((axis) => tile.detailVerts(axis), (part?.vertBase() ?? 0) + at));
      const detail = part ? detailOf(outline, part.triBase(), part.triCount(), (at) => tile.detailTris(at), own) : [];
      read.polygons.push({ outline, detail, flags: polygon.flags(), area: polygon.areaAndType() & AREA_BITS });
    }
    for (const link of listOf(header.offMeshConCount(), (index) => tile.offMeshCons(index))) {
      const [start, end] = [0, 1].map((at) => tripleAt((axis) => link.pos(axis), at));
      const polygon = tile.polys(link.poly());
      const [flags, area] = [polygon.flags(), polygon.areaAndType() & AREA_BITS];
      read.connections.push({
        id: link.userId(),
        start,
        end,
        radius: link.rad(),
        direction: link.flags() & 1,
        flags,
        area,
      });
    }
  }
  return read;
}
