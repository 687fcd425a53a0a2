import { FloorPlan } from '../../nav/mesh/floor-plan.ts';
import { navMeshOf } from '../../nav/mesh/mesh-data.ts';
import type { NavMesh } from '../../nav/mesh/nav-mesh.ts';
import { doubleArea } from '../../nav/mesh/outline.ts';
import { shrinkMesh } from '../../nav/mesh/shrink.ts';
import { Surface } from '../../nav/mesh/surface.ts';
import { navMeshFor } from '../generate.ts';
import type { MeshLevelData, OffMeshLink } from '../mesh-level.ts';
import { type RayTree, rayTreeOf } from '../ray-tree.ts';
import { RealFloor } from './real-floor.ts';

/** Past this many square metres of floor, its points are more than a metre apart. */
const MOST_POINTS = 60_000;
/** A ready-made navmesh is narrowed in steps of this many metres. */
const MARGIN_STEP = 0.1;

/** Widths that differ by no more than this many metres are alike. */
const ALIKE = 0.2;

/** Where bodies of some widths can go. */
export interface Footing {
  readonly mesh: NavMesh;
  readonly surface: Surface;
  /** The drops and jumps that were found for it. */
  readonly links: readonly OffMeshLink[];
}

const known = new WeakMap<MeshLevelData, Map<string, Floors>>();

/** A level's navmeshes and floor points, for the widths of a scenario's characters. It never changes, and casts share it. */
export class Floors {
  readonly data: MeshLevelData;
  readonly rays: RayTree;
  /** Those of the characters, narrowest first, each with the widest body that the graph lets use it. */
  readonly sizes: (Footing & { size: number })[];
  readonly plan: FloorPlan;
  readonly real: RealFloor;
  /** Of a standing character's eyes above its feet. */
  readonly eyeHeight: number;
  /** Those of the characters, rising. */
  readonly widths: readonly number[];
  private readonly footings = new Map<unknown, Footing>();
  private readonly byWidth = new Map<number, Footing>();
  private lastWidth = -0.5;
  private last: Footing | null = null;

  /** The widths rise. */
  private constructor(data: MeshLevelData, widths: readonly number[]) {
    this.data = data;
    this.rays = rayTreeOf(data);
    this.eyeHeight = (data.agent.height * 8) / 9;
    this.widths = widths;
    const footings = widths.map((width) => this.footingOf(width));
    this.sizes = footings
      .map((footing, index) => ({ ...footing, size: widths[index + 1] === undefined ? Infinity : widths[index] }))
      .filter((_, index) => footings[index] !== footings[index + 1]);
    const { mesh } = this.sizes[0];
    let area = 0;
    for (let polygon = 0; polygon < mesh.polygonCount; polygon++) area += doubleArea(mesh.outlineOf(polygon)) / 2;
    this.plan = new FloorPlan(this.sizes, Math.max(1, Math.ceil(2 * Math.sqrt(area / MOST_POINTS)) / 2));
    this.real = new RealFloor(mesh, data);
  }

  static of(data: MeshLevelData, widths: readonly number[]): Floors {
    const rising = [...new Set(widths)].sort((a, b) => a - b);
    const all = known.get(data) ?? new Map<string, Floors>();
    const floors = all.get(rising.join()) ?? new Floors(data, rising);
    known.set(data, all.set(rising.join(), floors));
    return floors;
  }

  footingOf(width: number): Footing {
    if (width === this.lastWidth) return this.last as Footing;
    const footing = this.byWidth.get(width) ?? this.findFooting(this.servedAs(width) / 2);
    this.byWidth.set(width, footing);
    this.lastWidth = width;
    return (this.last = footing);
  }

  /** A body that is narrower than every character, or about as wide as one, goes where that does. Any other needs a new mesh. */
  private servedAs(width: number): number {
    const { widths } = this;
    return widths.includes(width)
      ? width
      : (widths.find((own, index) => width <= own + ALIKE && (index === 0 || width >= own - ALIKE)) ?? width);
  }

  /** A ready-made navmesh is taken to be for the level's agent, and is narrowed for a wider body. */
  private findFooting(radius: number): Footing {
    const { data, footings } = this;
    const given = navMeshFor(data, radius);
    const steps = data.voxel ? 0 : Math.ceil((radius - data.agent.radius) / MARGIN_STEP - 1e-6);
    const key = steps > 0 ? steps : given;
    let footing = footings.get(key);
    if (footing) return footing;
    const mesh = steps > 0 ? shrinkMesh(navMeshOf(given), steps * MARGIN_STEP) : navMeshOf(given);
    footings.set(key, (footing = { mesh, surface: new Surface(mesh), links: given.links }));
    return footing;
  }
}
