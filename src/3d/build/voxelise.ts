import * as navcat from 'navcat';
import { direction } from '../../core/maths.ts';
import type { MeshLevelData } from '../../level/mesh.ts';
import { boundsOf, eachNormal } from './triangles.ts';

export interface Voxelised {
  vertices: number[];
  polygons: number[][];
  /** For each polygon, nine numbers to each triangle that follows its floor. */
  details: number[][];
}

/** Keeps a length that is a whole number of voxels from being rounded to the next. */
const SLACK = 1e-6;
/** In voxels: the least island that is kept, the region that is merged into its neighbours, and so on. */
const [LEAST_REGION, MERGED_REGION, OUTLINE_ERROR, LONGEST_EDGE, DETAIL_SPACING] = [64, 400, 1.3, 60, 6];
/** An island of this many square metres is kept, however large the voxels. */
const LEAST_ISLAND = 2.56;
const MOST_CORNERS = 6;

export function voxelsAcross(length: number, size: number): number {
  return Math.ceil(length / size - SLACK) + 0;
}

/** Runs Recast's steps, as navcat has them. A floor counts whichever way it faces. */
export function voxelise(
  { triangles, agent }: Pick<MeshLevelData, 'triangles' | 'agent'>,
  { size, height }: NonNullable<MeshLevelData['voxel']>,
  radius: number,
): Voxelised {
  const { vertices, indices } = triangles;
  // navcat's own test of slope uses a cosine that differs between engines.
  const steepest = direction(agent.slope).x - SLACK;
  const areas = new Uint8Array(indices.length / 3);
  eachNormal(triangles, (x, y, z, triangle) => {
    if (Math.abs(z) > steepest * Math.sqrt(x * x + y * y + z * z)) areas[triangle] = navcat.WALKABLE_AREA;
  });
  const yUp = vertices.map((_, at) => vertices[at + [0, 1, -1][at % 3]]);
  const { min, max } = boundsOf(yUp);
  const [columns, rows] = [0, 2].map((axis) => Math.max(1, Math.round((max[axis] - min[axis]) / size)));
  const [headroom, climb] = [Math.max(3, voxelsAcross(agent.height, height)), Math.floor(agent.climb / height + SLACK)];

  const log = navcat.BuildContext.create();
  const field = navcat.createHeightfield(
    columns,
    rows,
    [min[0], min[1], min[2], max[0], max[1] + height, max[2]],
    size,
    height,
  );
  navcat.rasterizeTriangles(log, field, yUp, indices, areas, climb);
  navcat.filterLowHangingWalkableObstacles(field, climb);
  navcat.filterLedgeSpans(field, headroom, climb);
  navcat.filterWalkableLowHeightSpans(field, headroom);
  const open = navcat.buildCompactHeightfield(log, headroom, climb, field);
  navcat.erodeWalkableArea(voxelsAcross(radius, size), open);
  navcat.buildDistanceField(open);
  navcat.buildRegions(log, open, 0, Math.min(LEAST_REGION, Math.round(LEAST_ISLAND / (size * size))), MERGED_REGION);
  const flags = navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES;
  const mesh = navcat.buildPolyMesh(
    log,
    navcat.buildContours(log, open, OUTLINE_ERROR, LONGEST_EDGE, flags),
    MOST_CORNERS,
  );
  const detail = navcat.buildPolyMeshDetail(log, mesh, open, DETAIL_SPACING * size, height);

  const made: Voxelised = { vertices: [], polygons: [], details: [] };
  for (let at = 0; at < 3 * mesh.nVertices; at += 3) {
    const [x, up, y] = mesh.vertices.slice(at, at + 3);
    made.vertices.push(min[0] + x * size, min[2] + y * size, min[1] + up * height);
  }
  for (let polygon = 0; polygon < mesh.nPolys; polygon++) {
    const corners = mesh.polys.slice(polygon * MOST_CORNERS, (polygon + 1) * MOST_CORNERS);
    made.polygons.push(corners.filter((corner) => corner !== navcat.MESH_NULL_IDX).reverse());
    const [firstVertex, , first, count] = detail.meshes.slice(4 * polygon, 4 * polygon + 4);
    const fine: number[] = [];
    for (let triangle = first; triangle < first + count; triangle++) {
      for (let corner = 2; corner >= 0; corner--) {
        const at = 3 * (firstVertex + detail.triangles[4 * triangle + corner]);
        // Recast lifts these by a voxel.
        fine.push(detail.vertices[at], detail.vertices[at + 2], detail.vertices[at + 1] - height);
      }
    }
    made.details.push(fine);
  }
  return made;
}
