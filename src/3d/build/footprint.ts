import { Terrain } from '../../level/level.ts';
import type { NavMeshData } from '../../level/mesh.ts';
import { listPolygons, vertexAt } from './polygons.ts';

/** A level's cells as seen from above: solid where the navmesh is on no storey. */
export function footprintOf(navMesh: NavMeshData, width: number, height: number): Uint16Array {
  const terrain = new Uint16Array(width * height).fill(Terrain.solid);
  for (const polygon of listPolygons(navMesh)) {
    const corners = polygon.map((corner) => vertexAt(navMesh.vertices, corner));
    const ys = corners.map(({ y }) => y);
    for (let row = Math.max(0, Math.ceil(Math.min(...ys) - 0.5)); row + 0.5 <= Math.max(...ys); row++) {
      const y = row + 0.5;
      const xs = corners.flatMap((a, at) => {
        const b = corners[(at + 1) % corners.length];
        return a.y !== b.y && (a.y - y) * (b.y - y) <= 0 ? [a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)] : [];
      });
      const [first, last] = [Math.ceil(Math.min(...xs) - 0.5), Math.floor(Math.max(...xs) - 0.5)];
      terrain.fill(0, row * width + Math.max(0, first), row * width + Math.min(width, last + 1));
    }
  }
  return terrain;
}
