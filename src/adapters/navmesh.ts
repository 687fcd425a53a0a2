import type { NavMesh as NavcatMesh, OffMeshConnection } from 'navcat';
import { checkAmount, misuse } from '../nav/checks.ts';
import type { Graph, GraphOptions } from '../nav/graph/graph.ts';
import type { EdgeDefinition, Geometry } from '../nav/graph/types.ts';
import { FloorGraph } from '../nav/mesh/floor-graph.ts';
import { FloorPlan } from '../nav/mesh/floor-plan.ts';
import { readForeignMesh, type RecastMesh, zUp } from '../nav/mesh/foreign.ts';
import { NavMesh } from '../nav/mesh/nav-mesh.ts';

export interface NavMeshOptions extends GraphOptions {
  /** The distance between points. 1 unless given. */
  spacing?: number;
  /** What an off-mesh connection is, such as `{ type: 'ladder' }` or `{ door: 'gate' }`. A jump unless given. */
  linkOf?(connection: OffMeshConnection): EdgeDefinition;
  /** Keeps a position off the mesh from being matched to a point behind a wall, and serves for tactics. */
  geometry?: Geometry;
}

const ONE_WAY = 0;
const EYE_LEVEL = 0.5;

/**
 * An annotated graph of a navcat or recast-navigation mesh, for the body that the mesh was built for. Its routes go
 * straight wherever the mesh lets them. Points have the attribute `area`.
 */
export function graphFromNavMesh(mesh: NavcatMesh | RecastMesh, options: NavMeshOptions = {}): Graph {
  const { spacing = 1, linkOf = (): EdgeDefinition => ({ type: 'jump' }), geometry, edgeTypes } = options;
  if (checkAmount('spacing', spacing) === 0) throw misuse('spacing', 'more than 0', 0);
  const { polygons, connections, climb } = readForeignMesh(mesh);
  const own = new NavMesh(polygons, { climb });
  const floor = new FloorGraph(new FloorPlan([{ mesh: own, size: Infinity }], spacing), {
    edgeTypes,
    attributesOf: ({ polygon }) => ({ area: polygons[own.source[polygon]].area }),
  });
  for (const connection of connections)
    floor.addLink(zUp(connection.start), zUp(connection.end), {
      oneWay: connection.direction === ONE_WAY,
      ...linkOf(connection as OffMeshConnection),
    });
  Object.assign(floor.graph.data, { geometry, reach: 2 * spacing + 1, eyeLevel: EYE_LEVEL, version: 0 });
  return floor.graph;
}
