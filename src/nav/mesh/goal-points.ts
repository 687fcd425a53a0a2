import type { Point3 } from '../../level/mesh.ts';
import { separation } from '../search/space.ts';
import type { MeshPoint, NavMesh } from './nav-mesh.ts';
import type { Surface } from './surface.ts';

/** How much of a range a route goes in by, so that rounding cannot leave it outside. */
const INSIDE = 1 - 1e-6;

/** Where a straight walk towards a target comes within range of it. Null if a wall is met first, or another storey. */
export function entryTowards(surface: Surface, from: MeshPoint, target: Point3, range: number): MeshPoint | null {
  const [dx, dy] = [from.x - target.x, from.y - target.y];
  const across = Math.sqrt(dx * dx + dy * dy);
  let rise = (from.z - target.z) * Math.min(1, range / separation(from, target));
  for (let tries = 0; tries < 3 && Math.abs(rise) < range; tries++) {
    const share = Math.min(1, (Math.sqrt(range * range - rise * rise) * INSIDE) / across);
    const [x, y] = [target.x + dx * share, target.y + dy * share];
    const polygon = surface.walk(from.polygon, from.x, from.y, x, y);
    if (polygon < 0) return null;
    const point = { x, y, z: surface.mesh.heights.at(polygon, x, y), polygon };
    if (separation(point, target) <= range) return point;
    rise = 1.05 * (point.z - target.z);
  }
  return null;
}

/** The points at which the mesh's walls come within range of a target. */
export function wallEntries(mesh: NavMesh, target: Point3, range: number): MeshPoint[] {
  const { x, y, z, next, twin, firstEdge } = mesh;
  const points: MeshPoint[] = [];
  for (const polygon of mesh.grid.within(target.x - range, target.y - range, target.x + range, target.y + range))
    for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
      if (twin[edge] >= 0) continue;
      const [dx, dy, dz] = [x[next[edge]] - x[edge], y[next[edge]] - y[edge], z[next[edge]] - z[edge]];
      const [offX, offY, offZ] = [target.x - x[edge], target.y - y[edge], target.z - z[edge]];
      const squared = dx * dx + dy * dy + dz * dz;
      const middle = (offX * dx + offY * dy + offZ * dz) / squared;
      const spare = middle * middle + (range * range * INSIDE - offX * offX - offY * offY - offZ * offZ) / squared;
      for (const share of spare < 0 ? [] : [middle - Math.sqrt(spare), middle + Math.sqrt(spare)])
        if (share >= 0 && share <= 1)
          points.push({ x: x[edge] + dx * share, y: y[edge] + dy * share, z: z[edge] + dz * share, polygon });
    }
  return points;
}
