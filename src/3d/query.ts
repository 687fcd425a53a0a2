import type { Level } from '../level/level.ts';
import { checkAmount, misuse } from '../nav/checks.ts';
import type { EdgeTypes, RouteResult } from '../nav/graph/types.ts';
import { createMeshRouter } from '../nav/mesh/mesh-data.ts';
import { separation } from '../nav/search/space.ts';
import { toCast, toGame } from './axes.ts';
import { navMeshFor } from './generate.ts';
import type { MeshLevelData, Point3 } from './mesh-level.ts';
import { rayTreeOf } from './ray-tree.ts';

export interface MeshPathOptions {
  /** The types of link that may be taken, such as `drop`, `jump` and `ladder`. */
  abilities?: readonly string[];
  /** With no way to the goal, gives a partial path to the nearest place. */
  nearest?: boolean;
}

/** Questions about a 3D level, with no cast. Every point and length is in the game's own axes and units. */
export interface MeshQuery {
  /** The shortest route. Its points are its corners, and its length is the sum of the distances between them. */
  findPath(from: Point3, to: Point3, options?: MeshPathOptions): RouteResult;
  /** The distance to the first surface on the way. Null when the line is clear. */
  raycast(from: Point3, to: Point3): number | null;
}

function lengthOf(points: readonly Point3[]): number {
  let length = 0;
  for (let at = 1; at < points.length; at++) length += separation(points[at - 1], points[at]);
  return length;
}

export function requireMesh({ mesh }: Level): MeshLevelData {
  if (mesh) return mesh;
  throw misuse('level', 'a 3D level, from loadMeshLevel or meshLevel', 'a flat one');
}

/** `radius` is the body's, and the agent's unless given. */
export function createMeshQuery(level: Level, options: { radius?: number; edgeTypes?: EdgeTypes } = {}): MeshQuery {
  const mesh = requireMesh(level);
  const { radius, edgeTypes } = options;
  const navMesh =
    radius === undefined ? mesh.navMeshes[0] : navMeshFor(mesh, checkAmount('radius', radius) / mesh.tile);
  const router = createMeshRouter(navMesh, { links: [...mesh.links, ...navMesh.links], edgeTypes });
  const inCast = (name: string, point: Point3): Point3 => {
    if (!Number.isFinite(point?.x + point?.y + point?.z)) throw misuse(name, 'a point with x, y and z', point);
    return toCast(mesh, [point.x, point.y, point.z]);
  };
  return {
    findPath(from, to, { abilities, nearest } = {}) {
      const route = router.findPath(inCast('from', from), inCast('to', to), { abilities, nearest });
      if (route.status === 'none') return route;
      // The route is new, so it is turned into the game's axes where it lies.
      route.length = mesh.tile * lengthOf(route.points);
      for (const point of route.points) {
        const inGame = toGame(mesh, point);
        point.x = inGame[0];
        point.y = inGame[1];
        point.z = inGame[2];
      }
      return route;
    },
    raycast(from, to) {
      const [a, b] = [inCast('from', from), inCast('to', to)];
      const distance = rayTreeOf(mesh).distance(a.x, a.y, a.z, b.x, b.y, b.z);
      return distance === Infinity ? null : distance * mesh.tile;
    },
  };
}
