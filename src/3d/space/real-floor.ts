import type { MeshLevelData } from '../../level/mesh.ts';
import type { NavMesh } from '../../nav/mesh/nav-mesh.ts';
import { HeightField } from './height-field.ts';

/** How far a navmesh may be from the floor that it stands for, beyond a step, in metres. */
const MESH_ERROR = 0.35;

/** The height of the level's own triangles underfoot. A navmesh only says which storey that is: it is a little off. */
export class RealFloor {
  /** A body is on a navmesh whose height is within this of its feet. */
  readonly reach: number;
  private readonly mesh: NavMesh;
  private readonly field: HeightField;
  private readonly climb: number;
  /** How far above the navmesh a floor is looked for. */
  private readonly above: number;
  /** The height of the shortest character. */
  private readonly lowest: number;

  constructor(mesh: NavMesh, { agent: { climb, height }, triangles }: MeshLevelData, lowest: number) {
    this.lowest = lowest;
    this.mesh = mesh;
    this.field = new HeightField(triangles);
    this.climb = climb;
    this.above = Math.min(climb + MESH_ERROR, height / 2);
    this.reach = Math.max(climb + 2 * MESH_ERROR, height / 2);
  }

  /** The floor at a place that is nearest to `z`. With none there, `z`. */
  at(x: number, y: number, z: number): number {
    // Nearly always the feet are on a floor that has nothing low over it.
    const top = this.field.below(x, y, z + this.above + MESH_ERROR);
    return Math.abs(top - z) <= MESH_ERROR ? top : this.search(x, y, z);
  }

  /** The floor that a point of a navmesh stands for. Over a crack or a grating, the point's own height. */
  under(x: number, y: number, z: number): number {
    const floor = this.field.below(x, y, z + this.above);
    // It may be the roof of a crawlway.
    const lower = floor > z + 0.75 * this.lowest ? this.field.below(x, y, z + this.lowest / 2) : -Infinity;
    if (lower >= z - MESH_ERROR) return lower;
    return floor >= z - this.climb - MESH_ERROR ? floor : z;
  }

  private search(x: number, y: number, z: number): number {
    const polygon = this.mesh.polygonAt(x, y, z);
    const walked = polygon < 0 ? NaN : this.under(x, y, this.mesh.foundHeight);
    if (Math.abs(walked - z) <= this.reach) return walked;
    // It is beside a wall or on a crate, where no navmesh is.
    const below = this.field.below(x, y, z + this.climb);
    if (below === -Infinity) return polygon < 0 ? z : walked;
    return Math.abs(walked - z) < Math.abs(below - z) ? walked : below;
  }
}
