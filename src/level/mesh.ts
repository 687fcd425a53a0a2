import type { Point } from '../core/geometry.ts';

// All that is here is in the cast's coordinates: metres, with x and y the view from above and z up.

export interface Point3 extends Point {
  z: number;
}

/** The body that a navmesh is made for. */
export interface Agent {
  radius: number;
  height: number;
  /** The highest step that it walks up. */
  climb: number;
  /** The steepest floor that it walks on, in degrees. */
  slope: number;
}

export interface Triangles {
  /** x, y and z of each vertex. */
  vertices: Float64Array;
  /** Three vertices for each triangle. One whose front is upwards has a positive area by the shoelace formula. */
  indices: Uint32Array;
}

/** A way from one floor to another that is not a walk. Its ends are on the floor, or close to it. */
export interface OffMeshLink {
  /** An edge type: `drop`, `jump`, `ladder`, or one of the game's own. A body needs the ability of that name. */
  type: string;
  from: Point3;
  to: Point3;
  /** The corners on the way, such as the lip of a ledge or the top of a ladder. */
  via: Point3[];
  oneWay: boolean;
  /** The whole cost, in place of its type's. */
  cost?: number;
  /** The widest body that can take it. */
  width?: number;
}

/** Where the centre of a body of one size can stand. */
export interface NavMeshData {
  /** How far it keeps from walls. 0 for a ready-made one, which serves every size. */
  radius: number;
  /** The headroom that it has, if that is not the agent's height. */
  height?: number;
  /** x, y and z of each vertex. */
  vertices: Float64Array;
  /** The vertices of each polygon in turn. */
  corners: Uint32Array;
  /** Where each polygon starts in `corners`, and then where the last ends. */
  starts: Uint32Array;
  /** Triangles that follow the floor more closely. Polygon p has those from `starts[p]` up to `starts[p + 1]`. */
  detail?: Triangles & { starts: Uint32Array };
  /** The highest step between two polygons that are joined, as at the borders of tiles. 0.1 unless given. */
  climb?: number;
  /** The drops and jumps that were found between its ledges. */
  links: OffMeshLink[];
}

/**
 * What a 3D level has in place of cells. With `up: 'y'`, the game's point is
 * `((x + origin.x) * tile, z * tile, (y + origin.y) * tile)`; with `up: 'z'` the last two change places.
 */
export interface MeshLevelData {
  up: 'y' | 'z';
  /** The game's units in a metre. It is also the level's `cellWidth` and `cellHeight`. */
  tile: number;
  /** Whole metres. It is also the level's `origin`, and keeps x and y from 0 to the level's width and height. */
  origin: Point;
  agent: Agent;
  /** Narrower bodies use the navmesh of this radius: the agent's if that was given, and otherwise 0. */
  leastRadius: number;
  /** The size of the voxels that navmeshes are generated with. Null when the navmesh is ready-made. */
  voxel: { size: number; height: number } | null;
  /** The deepest drop and the widest jump that are found between ledges. */
  ledges: { drop: number; jump: number };
  /** What stops sight and throws, and what bodies stand on. With only a ready-made navmesh, that mesh's own. */
  triangles: Triangles;
  /** The agent's comes first. `navMeshFor` gives the one for a body, and generates it if it is not here. */
  navMeshes: NavMeshData[];
  /** Those that the level's author placed. */
  links: OffMeshLink[];
}

/** A body climbs or falls straight over the lower end. */
export function usualBends(type: string, from: Point3, to: Point3): Point3[] {
  const [low, high] = from.z < to.z ? [from, to] : [to, from];
  return type === 'ladder' || type === 'drop' ? [{ x: low.x, y: low.y, z: high.z }] : [];
}
