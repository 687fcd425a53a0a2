import { STOREY } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import type { MeshLevelData, Point3, Triangles } from '../level/mesh.ts';
import { middleOf, surfaceOf, vertexAt } from './build/polygons.ts';
import { RayTree } from './ray-tree.ts';

/** A range of heights, in metres, in which hardly any floor hides another. */
export interface Storey {
  low: number;
  high: number;
  /** The navmesh's triangles, lowest first. */
  floors: Point3[][];
}

/** A storey ends where more than this share of it would be hidden, or than the least and most square metres. */
const [HIDDEN_SHARE, LEAST_HIDDEN, MOST_HIDDEN] = [0.05, 4, 20];

export function cornersOf({ vertices, indices }: Triangles): Point3[][] {
  return Array.from({ length: indices.length / 3 }, (_, at) =>
    [0, 1, 2].map((corner) => vertexAt(vertices, indices[3 * at + corner])),
  );
}

/** Lowest first. */
export function findStoreys({ navMeshes: [navMesh] }: MeshLevelData): Storey[] {
  const surface = surfaceOf(navMesh);
  const rays = new RayTree(surface);
  const floors = cornersOf(surface).sort((a, b) => middleOf(a).z - middleOf(b).z);
  const heightOf = (at: number): number => middleOf(floors[at]).z;
  const starts = [0];
  let [area, hidden] = [0, 0];
  for (let at = 0; at < floors.length; at++) {
    const [[a, b, c], { x, y, z }] = [floors[at], middleOf(floors[at])];
    const own = Math.abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    const low = heightOf(starts[starts.length - 1]);
    area += own;
    if (z - low < STOREY || !rays.isBlocked(x, y, z - STOREY, x, y, low - 0.01)) continue;
    hidden += own;
    if (hidden <= clamp(HIDDEN_SHARE * area, LEAST_HIDDEN, MOST_HIDDEN)) continue;
    // The next begins a little lower, so that a floor is not parted from itself.
    while (heightOf(at - 1) > z - STOREY / 3) at--;
    starts.push(at--);
    [area, hidden] = [0, 0];
  }
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? floors.length;
    return { low: heightOf(start), high: heightOf(end - 1), floors: floors.slice(start, end) };
  });
}
