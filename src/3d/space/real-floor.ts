import type { NavMesh } from '../../nav/mesh/nav-mesh.ts';
import type { Agent } from '../mesh-level.ts';
import type { RayTree } from '../ray-tree.ts';

/** How far a navmesh may be from the floor that it stands for, beyond a step, in metres. */
const MESH_ERROR = 0.35;
const DEEPEST = 1000;

/** The height of the level's own triangles underfoot. A navmesh only says which storey that is: it is a little off. */
export class RealFloor {
  /** A body is on a navmesh whose height is within this of its feet. */
  readonly reach: number;
  private readonly mesh: NavMesh;
  private readonly rays: RayTree;
  private readonly climb: number;
  /** How far above the navmesh a floor is looked for. */
  private readonly above: number;

  constructor(mesh: NavMesh, rays: RayTree, { climb, height }: Agent) {
    this.mesh = mesh;
    this.rays = rays;
    this.climb = climb;
    this.above = Math.min(climb + MESH_ERROR, height / 2);
    this.reach = Math.max(climb + 2 * MESH_ERROR, height / 2);
  }

  /** The floor at a place that is nearest to `z`. With none there, `z`. */
  at(x: number, y: number, z: number): number {
    const polygon = this.mesh.polygonAt(x, y, z);
    const walked = polygon < 0 ? NaN : this.under(x, y, this.mesh.foundHeight);
    if (Math.abs(walked - z) <= this.reach) return walked;
    // It is beside a wall or on a crate, where no navmesh is.
    const below = this.rays.floorBelow(x, y, z + this.climb, DEEPEST);
    if (Number.isNaN(below)) return polygon < 0 ? z : walked;
    return Math.abs(walked - z) < Math.abs(below - z) ? walked : below;
  }

  /** The floor that a point of a navmesh stands for. Over a crack or a grating, the point's own height. */
  under(x: number, y: number, z: number): number {
    const floor = this.rays.floorBelow(x, y, z + this.above, this.above + this.climb + MESH_ERROR);
    // Rounded, so that a flat floor has one height.
    return Number.isNaN(floor) ? z : Math.round(floor * 1e9) / 1e9 + 0;
  }
}
