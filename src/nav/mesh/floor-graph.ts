import type { Box } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import { createGraph, type Graph, type GraphOptions } from '../graph/graph.ts';
import type { Floor } from '../graph/floor.ts';
import type { DoorDefinition } from '../graph/level-graph.ts';
import type { Attributes, EdgeDefinition, GraphEdge } from '../graph/types.ts';
import { type Position, separation } from '../search/space.ts';
import { isOnStorey, type MeshBox, middleIn } from './avoided.ts';
import type { FloorPlan } from './floor-plan.ts';
import type { MeshPoint } from './nav-mesh.ts';

export interface FloorGraphOptions extends GraphOptions {
  doors?: readonly DoorDefinition[];
  /** The width of the bodies that the doors are to stop. */
  bodyWidth?: number;
  /** Where a point of the mesh is put, if not at its own height. */
  heightOf?(point: MeshPoint): number;
  attributesOf?(point: MeshPoint): Attributes;
}

const TOUCHING = 0.02;

/** The box that the centre of a body must keep out of. */
export function widen({ x, y, z, w, h }: Box, width: number): MeshBox {
  return { x, y, z, w: w + width, h: h + width };
}

/** Whether a straight line between two nearby places enters a box on their storey. */
function crosses(box: MeshBox, from: Point3, to: Point3): boolean {
  const share = middleIn(box, from.x, from.y, to.x, to.y);
  return share >= 0 && isOnStorey(box, from.z + (to.z - from.z) * share);
}

/** A graph whose first points and edges are those of a floor plan. It knows the mesh, so its routes are straight. */
export class FloorGraph implements Floor {
  readonly graph: Graph;
  readonly plan: FloorPlan;
  readonly edgeCount: number;
  /** The doorways that each patch is in or beside. */
  private readonly doorways = new Map<number, MeshBox[]>();

  constructor(plan: FloorPlan, options: FloorGraphOptions = {}) {
    const { doors = [], bodyWidth = 0, heightOf, attributesOf } = options;
    const graph = (this.graph = createGraph(options));
    const { data } = graph;
    this.plan = plan;
    plan.points.forEach((point, id) => {
      const [z, attributes] = [heightOf?.(point) ?? point.z, attributesOf?.(point)];
      graph.addPoint({ x: point.x, y: point.y, z, radius: plan.widths[id] / 2, attributes });
    });
    const { cost: rate } = graph.edgeType('walk');
    const attributes = Object.freeze({});
    plan.stretches.forEach(({ from, to, via, length, width }, id) => {
      const cost = rate * Math.max(length, separation(data.points[from], data.points[to]));
      data.addEdge({ id, from, to, type: 'walk', width, cost, oneWay: false, door: undefined, via, attributes });
    });
    this.edgeCount = data.edges.length;
    for (const { id, box, state = 'closed' } of doors) {
      data.doors.set(id, state);
      this.addDoorway(id, widen(box, bodyWidth), graph.edgeType('door').cost / rate);
    }
    data.floor = this;
  }

  /** Adds a point at each end, and joins those to the floor. It does nothing if an end is not near the mesh. */
  addLink(from: Point3, to: Point3, edge: EdgeDefinition): void {
    const { graph } = this;
    const patches = [from, to].map((end) => this.pointAt(end));
    if (patches.includes(-1)) return;
    const [start, end] = [from, to].map(({ x, y, z }, index) => {
      const id = graph.addPoint({ x, y, z, attributes: graph.point(patches[index]).attributes });
      graph.addEdge(patches[index], id, { attributes: { approach: true } });
      return id;
    });
    graph.addEdge(start, end, edge);
  }

  /** Whether an edge only joins the end of a link to the floor. */
  isApproach({ attributes }: GraphEdge): boolean {
    return attributes.approach === true;
  }

  /** Beside a door it is one on the same side. For a wide body it is one where that fits, if there is one nearby. */
  pointAt(at: Position, width = 0): number {
    const { plan } = this;
    const own = plan.patchAt(at);
    const doorways = this.doorways.get(own);
    if (own < 0 || (!doorways && plan.widths[own] >= width)) return own;
    const place = { x: at.x, y: at.y, z: at.z ?? 0 };
    // A body that touches a door is still outside it.
    const outside = doorways?.filter((box) => !crosses(widen(box, -TOUCHING), place, place)) ?? [];
    const isParted = (point: Point3): boolean =>
      outside.some((box) => crosses(widen(box, -TOUCHING), place, point) || crosses(box, point, point));
    const suits = (patch: number): boolean => plan.widths[patch] >= width && !isParted(plan.points[patch]);
    if (suits(own)) return own;
    const { neighbours } = plan.patches;
    const near = [...new Set(neighbours[own].flatMap((patch) => [patch, ...neighbours[patch]]))].filter(suits);
    return near.sort((a, b) => separation(plan.points[a], place) - separation(plan.points[b], place))[0] ?? own;
  }

  pointsAlong(from: Point3, to: Point3, width: number): number[] | null {
    return this.plan.patchesAlong(from, to, width);
  }

  pointsUnder(box: Box, width: number): number[] {
    const { points } = this.graph.data;
    const wide = widen(box, width);
    const isInside = (point: number): boolean => crosses(wide, points[point], points[point]);
    return this.edgesThrough(wide).flatMap(({ from, to }) => {
      const inside = [from, to].filter(isInside);
      return inside.length > 0 ? inside : separation(points[from], box) < separation(points[to], box) ? from : to;
    });
  }

  /** The floor points that may be within a range of a place as seen from above, on any storey, in rising order. */
  pointsAround({ x, y }: Position, range: number): number[] {
    return this.plan.index.within(x - range, y - range, x + range, y + range);
  }

  private addDoorway(door: string, box: MeshBox, factor: number): void {
    const { edges } = this.graph.data;
    for (const edge of this.edgesThrough(box)) {
      if (edge.door === undefined) Object.assign(edges[edge.id], { door, type: 'door', cost: edge.cost * factor });
      for (const patch of [edge.from, edge.to].flatMap((end) => [end, ...this.plan.patches.neighbours[end]])) {
        const known = this.doorways.get(patch) ?? [];
        if (!known.includes(box)) this.doorways.set(patch, [...known, box]);
      }
    }
  }

  private edgesThrough(box: MeshBox): GraphEdge[] {
    const { points, edgesAt } = this.graph.data;
    const isThrough = ({ from, to, via }: GraphEdge): boolean => {
      const line = [points[from], ...(via as Point3[]), points[to]];
      return line.some((point, index) => index > 0 && crosses(box, line[index - 1], point));
    };
    return this.pointsAround(box, Math.max(box.w, box.h) / 2 + 2 * this.plan.patches.spacing).flatMap((point) =>
      (edgesAt.get(point) ?? []).filter((edge) => edge.from === point && edge.id < this.edgeCount && isThrough(edge)),
    );
  }
}
