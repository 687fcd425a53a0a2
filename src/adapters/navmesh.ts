import type { NavMesh, NavMeshNode, OffMeshConnection } from 'navcat';
import { checkAmount, misuse } from '../nav/checks.ts';
import { createGraph, type Graph, type GraphOptions } from '../nav/graph/graph.ts';
import type { EdgeDefinition, Geometry } from '../nav/graph/types.ts';
import { type Position, separation } from '../nav/search/space.ts';

type Spot = Required<Position>;

export interface NavMeshOptions extends GraphOptions {
  /** The distance between points. 1 unless given. */
  spacing?: number;
  /** What an off-mesh connection is, such as `{ type: 'ladder' }` or `{ door: 'gate' }`. A jump unless given. */
  linkOf?(connection: OffMeshConnection): EdgeDefinition;
  /** Keeps a position from being matched to a point behind a wall, and serves for tactics. */
  geometry?: Geometry;
}

/** Of navcat's `NodeType` and `OffMeshConnectionDirection`. */
const [POLYGON, ONE_WAY] = [0, 0];
/** A link that is not on a tile's border has this side, and one that is gives its share of the edge in 255ths. */
const INNER = 0xff;
/** Points that are this many spacings apart are joined. */
const NEIGHBOURLY = 1.6;
const EYE_LEVEL = 0.5;

/** A navmesh's y is up, and a graph's z is. */
function spotOf([x, z, y]: readonly number[]): Spot {
  return { x, y, z };
}

function between(a: Spot, b: Spot, share: number): Spot {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share, z: a.z + (b.z - a.z) * share };
}

/** A lattice over a convex polygon, at the height of its fan of triangles. */
function latticeIn(corners: Spot[], spacing: number): Spot[] {
  const lines = (axis: 'x' | 'y'): number[] => {
    const [first, last] = [Math.min, Math.max].map((pick) => pick(...corners.map((corner) => corner[axis])) / spacing);
    return Array.from(
      { length: Math.ceil(last) - Math.floor(first) },
      (_, index) => (Math.floor(first) + index + 0.5) * spacing,
    );
  };
  const heightAt = (x: number, y: number): number | undefined => {
    const area = (a: Spot, b: Spot): number => (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
    for (let index = 2; index < corners.length; index++) {
      const [a, b, c] = [corners[0], corners[index - 1], corners[index]];
      const parts = [area(b, c), area(c, a), area(a, b)];
      const whole = parts[0] + parts[1] + parts[2];
      if (whole !== 0 && parts.every((part) => part / whole >= 0))
        return (parts[0] * a.z + parts[1] * b.z + parts[2] * c.z) / whole;
    }
    return undefined;
  };
  return lines('y')
    .flatMap((y) => lines('x').map((x) => ({ x, y, z: heightAt(x, y) })))
    .filter((spot): spot is Spot => spot.z !== undefined);
}

/** Any two points of a convex polygon can be joined. Each also joins the nearest before it, so none is left out. */
function joinWithin(graph: Graph, ids: number[], spacing: number): void {
  ids.forEach((id, index) => {
    const earlier = ids
      .slice(0, index)
      .map((other) => ({ other, way: separation(graph.point(id), graph.point(other)) }));
    const reach = Math.max(
      NEIGHBOURLY * spacing,
      earlier.reduce((least, { way }) => Math.min(least, way), Infinity),
    );
    for (const { other, way } of earlier) if (way <= reach) graph.addEdge(id, other);
  });
}

/** An annotated graph of a navcat mesh, for the body that the mesh was built for. Points have the attribute `area`. */
export function graphFromNavMesh(mesh: NavMesh, options: NavMeshOptions = {}): Graph {
  const { spacing = 1, linkOf = (): EdgeDefinition => ({ type: 'jump' }), geometry } = options;
  if (checkAmount('spacing', spacing) === 0) throw misuse('spacing', 'more than 0', 0);
  const graph = createGraph(options);
  const polygons = mesh.nodes.filter(({ allocated, type }) => allocated && type === POLYGON);
  const members = new Map(polygons.map(({ ref }) => [ref, [] as number[]]));
  const add = (spot: Spot, ...owners: NavMeshNode[]): number => {
    const id = graph.addPoint({ ...spot, attributes: { area: owners[0].area } });
    for (const { ref } of owners) members.get(ref)?.push(id);
    return id;
  };
  for (const node of polygons) {
    const { vertices, polys } = mesh.tiles[node.tileId];
    const corners = polys[node.polyIndex].vertices.map((corner) => spotOf(vertices.slice(3 * corner, 3 * corner + 3)));
    const lattice = latticeIn(corners, spacing);
    for (const spot of lattice.length > 0
      ? lattice
      : [corners.reduce((mean, corner, index) => between(mean, corner, 1 / (index + 1)))])
      add(spot, node);
    for (const { toNodeIndex, edge, side, bmin, bmax } of node.links.map((index) => mesh.links[index])) {
      const other = mesh.nodes[toNodeIndex];
      if (other.type !== POLYGON || other.index < node.index) continue;
      const [from, to] = (side === INNER ? [0, 1] : [bmin / INNER, bmax / INNER]).map((share) =>
        between(corners[edge], corners[(edge + 1) % corners.length], share),
      );
      const count = Math.ceil(separation(from, to) / spacing) || 1;
      for (let step = 0.5; step < count; step++) add(between(from, to, step / count), node, other);
    }
  }
  for (const [key, { startPolyNode, endPolyNode }] of Object.entries(mesh.offMeshConnectionAttachments)) {
    const connection = mesh.offMeshConnections[key];
    const [start, end] = [startPolyNode, endPolyNode].map((ref) => polygons.find((node) => node.ref === ref));
    if (start && end)
      graph.addEdge(add(spotOf(connection.start), start), add(spotOf(connection.end), end), {
        oneWay: connection.direction === ONE_WAY,
        ...linkOf(connection),
      });
  }
  for (const ids of members.values()) joinWithin(graph, ids, spacing);
  Object.assign(graph.data, { geometry, reach: 2 * spacing + 1, eyeLevel: EYE_LEVEL, version: 0 });
  return graph;
}
