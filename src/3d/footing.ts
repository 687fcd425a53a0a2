import type { MeshLevelData, NavMeshData, OffMeshLink } from '../level/mesh.ts';
import { navMeshOf } from '../nav/mesh/mesh-data.ts';
import type { NavMesh } from '../nav/mesh/nav-mesh.ts';
import { OpenFloor } from '../nav/mesh/open-floor.ts';
import { shrinkMesh } from '../nav/mesh/shrink.ts';
import { Surface } from '../nav/mesh/surface.ts';
import { navMeshFor } from './generate.ts';

/** A ready-made navmesh is narrowed in steps of this many metres. */
const MARGIN_STEP = 0.1;

/** Where bodies of some sizes can go. */
export interface Footing {
  readonly mesh: NavMesh;
  readonly surface: Surface;
  readonly open: OpenFloor;
  /** The drops and jumps that were found for it. */
  readonly links: readonly OffMeshLink[];
}

/** By the steps that each is narrowed by. */
const known = new WeakMap<NavMeshData, Footing[]>();

/** A ready-made navmesh is taken to be for the level's agent, and is narrowed for a wider body. */
export function footingFor(data: MeshLevelData, radius: number, height: number): Footing {
  const given = navMeshFor(data, radius, height);
  const steps = data.voxel ? 0 : Math.max(0, Math.ceil((radius - data.agent.radius) / MARGIN_STEP - 1e-6));
  const footings = known.get(given) ?? [];
  known.set(given, footings);
  if (footings[steps]) return footings[steps];
  const mesh = steps > 0 ? shrinkMesh(navMeshOf(given), steps * MARGIN_STEP) : navMeshOf(given);
  return (footings[steps] = { mesh, surface: new Surface(mesh), open: new OpenFloor(mesh), links: given.links });
}
