import type { MeshLevelData } from '../../level/mesh.ts';
import { FloorPlan } from '../../nav/mesh/floor-plan.ts';
import { doubleArea } from '../../nav/mesh/outline.ts';
import { type Footing, footingFor } from '../footing.ts';
import { type RayTree, rayTreeOf } from '../ray-tree.ts';
import { RealFloor } from './real-floor.ts';

/** Past this many square metres of floor, its points are more than a metre apart. */
const MOST_POINTS = 60_000;
/** How far under a low ceiling the eyes are, in metres. */
const HEAD_ROOM = 0.05;
/** Widths that differ by no more than this many metres are alike. */
const ALIKE = 0.2;

/** The height of the tallest character of each width. */
export type Statures = ReadonlyMap<number, number>;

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
  private readonly statures: Statures;
  /** Whether some character goes under ceilings that are lower than the agent's eyes. */
  private readonly hasCrawlers: boolean;
  private readonly byWidth = new Map<number, Footing>();
  private lastWidth = -0.5;
  private last: Footing | null = null;

  private constructor(data: MeshLevelData, statures: Statures) {
    const widths = [...statures.keys()].sort((a, b) => a - b);
    const lowest = Math.min(data.agent.height, ...statures.values());
    this.statures = statures;
    this.hasCrawlers = lowest < data.agent.height;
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
    this.real = new RealFloor(mesh, data, lowest);
  }

  static of(data: MeshLevelData, statures: Statures): Floors {
    const key = [...statures].join();
    const all = known.get(data) ?? new Map<string, Floors>();
    const floors = all.get(key) ?? new Floors(data, statures);
    known.set(data, all.set(key, floors));
    return floors;
  }

  footingOf(width: number): Footing {
    if (width === this.lastWidth) return this.last as Footing;
    const footing = this.byWidth.get(width) ?? this.findFooting(this.servedAs(width));
    this.byWidth.set(width, footing);
    this.lastWidth = width;
    return (this.last = footing);
  }

  /** The height of the eyes of one who stands at a place. They are under the ceiling. */
  eyesAt(x: number, y: number, z: number): number {
    const eyes = z + this.eyeHeight;
    if (!this.hasCrawlers) return eyes;
    const room = this.rays.distance(x, y, z + HEAD_ROOM, x, y, eyes);
    return room === Infinity ? eyes : z + room;
  }

  private findFooting(width: number): Footing {
    return footingFor(this.data, width / 2, this.statures.get(width) ?? this.data.agent.height);
  }

  /** A body that is narrower than every character, or about as wide as one, goes where that does. Any other needs a new mesh. */
  private servedAs(width: number): number {
    const { widths } = this;
    return widths.includes(width)
      ? width
      : (widths.find((own, index) => width <= own + ALIKE && (index === 0 || width >= own - ALIKE)) ?? width);
  }
}
