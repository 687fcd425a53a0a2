import type { Level } from '../level/level.ts';
import type { MeshLevelData, Point3 } from '../level/mesh.ts';
import { checkAmount, misuse } from '../nav/checks.ts';
import type { DoorDefinition } from '../nav/graph/level-graph.ts';
import type { EdgeTypes, Route, RouteResult } from '../nav/graph/types.ts';
import { entersBox, type MeshBox } from '../nav/mesh/avoided.ts';
import { widen } from '../nav/mesh/floor-graph.ts';
import { MeshRouter } from '../nav/mesh/router.ts';
import { separation } from '../nav/search/space.ts';
import { toCast, toGame } from '../level/mesh-axes.ts';
import { footingFor } from './footing.ts';
import { rayTreeOf } from './ray-tree.ts';

export interface MeshPathOptions {
  /** The types of link that may be taken, such as `drop`, `jump` and `ladder`; and `door`, to pass closed doors. */
  abilities?: readonly string[];
  /** The ids of the locked doors that it can open. */
  keys?: readonly string[];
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

export interface MeshQueryOptions {
  /** The body's. Each is the agent's unless given. */
  radius?: number;
  height?: number;
  edgeTypes?: EdgeTypes;
  /** As for `bakeGraph`. An object of the level will do as a box. */
  doors?: readonly DoorDefinition[];
}

/** Finds paths and casts rays on a 3D level, for one size of body, with no cast. */
export function createMeshQuery(level: Level, options: MeshQueryOptions = {}): MeshQuery {
  const mesh = requireMesh(level);
  const [radius, height] = (['radius', 'height'] as const).map((name) => {
    const given = options[name];
    return given === undefined ? mesh.agent[name] : checkAmount(name, given) / mesh.tile;
  });
  const { mesh: floor, links } = footingFor(mesh, radius, height);
  const router = new MeshRouter(floor, [...mesh.links, ...links], options.edgeTypes);
  const size = 2 * radius;
  const doors = (options.doors ?? []).map(({ id, box, state = 'closed' }) => ({ id, state, box: widen(box, size) }));
  const shutTo = (abilities: readonly string[] = [], keys: readonly string[] = []): MeshBox[] =>
    doors
      .filter(
        ({ id, state }) =>
          state !== 'open' && !(abilities.includes('door') && (state === 'closed' || keys.includes(id))),
      )
      .map(({ box }) => box);
  const markDoors = ({ points, legs }: Route): void =>
    legs.forEach((leg, at) => {
      const [from, to] = [floor.nearest(points[at]), points[at + 1]];
      if (leg.edge >= 0 || !from) return;
      const door = doors.find(({ box }) =>
        entersBox(router.graph.surface, from.polygon, box, from.x, from.y, to.x, to.y),
      );
      if (door) legs[at] = { type: 'door', edge: -1, door: door.id };
    });
  const inCast = (name: string, point: Point3): Point3 => {
    if (!Number.isFinite(point?.x + point?.y + point?.z)) throw misuse(name, 'a point with x, y and z', point);
    return toCast(mesh, [point.x, point.y, point.z]);
  };
  return {
    findPath(from, to, { abilities, keys, nearest } = {}) {
      const boxes = doors.length > 0 ? shutTo(abilities, keys) : undefined;
      const route = router.findPath(inCast('from', from), inCast('to', to), { abilities, nearest, size, boxes });
      if (route.status === 'none') return route;
      if (doors.length > 0) markDoors(route);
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
