import { Heap } from '../../core/heap.ts';
import type { Point3 } from '../../level/mesh.ts';
import type { Avoided } from './avoided.ts';
import { LANDMARKS } from './mesh-landmarks.ts';
import type { MeshPoint } from './nav-mesh.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

export const EXHAUSTED = -1;
export const PAUSED = -2;

/** A shorter way counts only if it saves more than rounding error. */
const SAVING = 1e-9;

/** In the units of a grid search's expansions. */
const NODE_WORK = 2;
const WALK_WORK = 1 / 16;
const CONE_WORK = 1 / 2;
const RAY_WORK = 4;

/** A node that only this search has: its start, a goal, or the corner of a box. */
interface Stop extends MeshPoint {
  isGoal: boolean;
  /** The nodes to which it can walk straight. */
  sees: number[];
}

/** A* over a visibility graph and the stops of one search. A box gets its corners when it is first in the way. */
export class MeshFrontier {
  work = 0;
  expansions = 0;
  /** The expanded node that is nearest to the target. */
  closest = 0;
  /** The boxes that have been in the way. */
  met: number[] = [];
  /** Called with each node as it is expanded. */
  onExpand: ((node: number) => void) | null = null;
  private readonly graph: VisibilityGraph;
  private readonly firstStop: number;
  private readonly heap = new Heap();
  private stops: Stop[] = [];
  private avoided: Avoided | null = null;
  private linkCosts: Float64Array | null = null;
  private cornered = 0;
  private closestGap = 0.5;
  private targetX = 0.5;
  private targetY = 0.5;
  private targetZ = 0.5;
  private range = 0.5;
  /** No estimate is above this, the least that the rest of a way through a short cut can cost. */
  private ceiling = 0.5;
  /** With a table, the least and the greatest distance that the goal can be from each landmark. */
  private landmarks: Float64Array | null = null;
  private readonly goalSpans = new Float64Array(2 * LANDMARKS);
  /** For each node. They are put back for those in `touched`, so that a search costs only what it visits. */
  private costs: Float64Array;
  private parents: Int32Array;
  private isLinked: Uint8Array;
  private isOpen: Uint8Array;
  private touched: number[] = [];
  /** For each waypoint, a chain of the stops that see it: pairs of a node and the place of the next pair. */
  private readonly firstSeer: Int32Array;
  private seers: number[] = [];

  constructor(graph: VisibilityGraph) {
    const room = graph.waypoints.count + 16;
    this.graph = graph;
    this.firstStop = graph.waypoints.count;
    this.costs = new Float64Array(room).fill(Infinity);
    this.parents = new Int32Array(room);
    this.isLinked = new Uint8Array(room);
    this.isOpen = new Uint8Array(room);
    this.firstSeer = new Int32Array(this.firstStop).fill(-1);
  }

  begin(start: MeshPoint, avoided: Avoided | null, linkCosts: Float64Array | null): void {
    const { costs, firstSeer, firstStop } = this;
    for (const node of this.touched) costs[node] = Infinity;
    for (const { sees } of this.stops) for (const node of sees) if (node < firstStop) firstSeer[node] = -1;
    this.touched = [];
    this.seers = [];
    this.work = this.expansions = this.cornered = 0;
    this.heap.clear();
    this.stops = [];
    this.met = [];
    this.avoided = avoided;
    this.linkCosts = linkCosts;
    this.onExpand = null;
    this.closestGap = Infinity;
    this.closest = this.addStop(start, false);
    this.reach(firstStop, -1, 0, false, 0);
  }

  /** Every goal must be within `range` of the target. It may change only while no node but the start is open. */
  aim(target: Point3, range: number, ceiling: number): void {
    this.targetX = target.x;
    this.targetY = target.y;
    this.targetZ = target.z;
    this.range = range;
    this.ceiling = ceiling;
    this.landmarks = null;
  }

  /** After `aim`, and once all the goals are there. It must have no box to avoid, and no short cut. */
  useLandmarks(): void {
    const { goalSpans, graph } = this;
    const { x, y, z } = graph.waypoints;
    const table = (this.landmarks = graph.landmarksFor(this.linkCosts !== null));
    for (let at = 0; at < LANDMARKS; at++) {
      goalSpans[2 * at] = Infinity;
      goalSpans[2 * at + 1] = -Infinity;
    }
    for (const goal of this.stops)
      for (const node of goal.isGoal ? goal.sees : []) {
        if (node >= this.firstStop || LANDMARKS * node >= table.length) continue;
        const dx = goal.x - x[node];
        const dy = goal.y - y[node];
        const dz = goal.z - z[node];
        const last = Math.sqrt(dx * dx + dy * dy + dz * dz);
        for (let at = 0; at < LANDMARKS; at++) {
          const own = table[LANDMARKS * node + at];
          if (own + last < goalSpans[2 * at]) goalSpans[2 * at] = own + last;
          if (own - last > goalSpans[2 * at + 1]) goalSpans[2 * at + 1] = own - last;
        }
      }
  }

  /** With `from`, only that node leads to it. */
  addGoal(point: MeshPoint, from?: number): void {
    const box = this.avoided?.holding(point) ?? -1;
    if (box >= 0) this.meet(box);
    else if (from === undefined) this.addStop(point, true);
    else this.offer(from, this.newStop(point, true));
  }

  /** The goal that it came to, EXHAUSTED within a cost, or PAUSED at a limit on work or expansions. */
  run(workLimit: number, expansionLimit: number, costLimit: number): number {
    const { heap, firstStop } = this;
    for (;;) {
      while (this.cornered < this.met.length) this.addCorners(this.met[this.cornered++]);
      if (heap.size === 0 || heap.lowest > costLimit) return EXHAUSTED;
      if (this.work >= workLimit || this.expansions >= expansionLimit) return PAUSED;
      const node = heap.pop();
      if (this.isOpen[node] === 0) continue;
      this.isOpen[node] = 0;
      this.expansions++;
      if (node < firstStop) this.expandWaypoint(node);
      else if (this.stops[node - firstStop].isGoal) return node;
      else this.expandStop(node);
      this.onExpand?.(node);
    }
  }

  pointOf(node: number): MeshPoint {
    return node < this.firstStop ? this.graph.waypoints.pointOf(node) : this.stops[node - this.firstStop];
  }

  /** The nodes from the start to one. */
  trace(node: number): number[] {
    const chain = [];
    for (let at = node; at >= 0; at = this.parents[at]) chain.push(at);
    return chain.reverse();
  }

  /** Whether the way to a node ends with a link. */
  cameByLink(node: number): boolean {
    return this.isLinked[node] === 1;
  }

  private expandWaypoint(node: number): void {
    const { graph, costs, linkCosts, avoided, seers } = this;
    const { x, y, z, polygon, cornerCount } = graph.waypoints;
    const walks = graph.walksFrom(node);
    const { ends, lengths } = walks;
    const cost = costs[node];
    const count = linkCosts ? ends.length : walks.cornerCount;
    this.work += NODE_WORK + WALK_WORK * count;
    this.noteGap(node, this.gapAt(x[node], y[node], z[node]));
    for (let at = 0; at < count; at++) {
      const end = ends[at];
      if (cost + lengths[at] >= costs[end] - SAVING || (end >= cornerCount && !this.isUsable(end))) continue;
      if (avoided && this.isBlocked(avoided, polygon[node], x[node], y[node], x[end], y[end])) continue;
      this.reach(end, node, cost + lengths[at], false, this.gapAt(x[end], y[end], z[end]));
    }
    for (let at = this.firstSeer[node]; at >= 0; at = seers[at + 1]) this.offer(node, seers[at]);
    if (node < cornerCount || !linkCosts || !this.isUsable(node)) return;
    const end = cornerCount + ((node - cornerCount) ^ 1);
    const total = cost + linkCosts[(node - cornerCount) >> 1];
    if (total < costs[end] - SAVING) this.reach(end, node, total, true, this.gapAt(x[end], y[end], z[end]));
  }

  private expandStop(node: number): void {
    const { graph, costs, avoided, firstStop } = this;
    const { x, y, z, sees } = this.stops[node - firstStop];
    const ends = graph.waypoints;
    this.work += NODE_WORK + 2 * WALK_WORK * sees.length;
    this.noteGap(node, this.gapAt(x, y, z));
    for (const end of sees) {
      if (end < firstStop && end >= ends.cornerCount && !this.isUsable(end)) continue;
      if (avoided || end >= firstStop) {
        this.offer(node, end);
        continue;
      }
      const dx = ends.x[end] - x;
      const dy = ends.y[end] - y;
      const dz = ends.z[end] - z;
      const total = costs[node] + Math.sqrt(dx * dx + dy * dy + dz * dz);
      if (total < costs[end] - SAVING)
        this.reach(end, node, total, false, this.gapAt(ends.x[end], ends.y[end], ends.z[end]));
    }
  }

  /** Whether a link may be taken from this end. */
  private isUsable(end: number): boolean {
    const { linkCosts, graph } = this;
    const place = end - graph.waypoints.cornerCount;
    return (
      linkCosts !== null && linkCosts[place >> 1] < Infinity && (place % 2 === 0 || !graph.links[place >> 1].oneWay)
    );
  }

  /** Tries a walk that no wall stops. */
  private offer(node: number, end: number): void {
    const { costs, avoided } = this;
    const from = this.pointOf(node);
    const to = this.pointOf(end);
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const dz = to.z - from.z;
    const total = costs[node] + Math.sqrt(dx * dx + dy * dy + dz * dz);
    if (!(total < costs[end] - SAVING)) return;
    if (avoided && this.isBlocked(avoided, from.polygon, from.x, from.y, to.x, to.y)) return;
    this.reach(end, node, total, false, this.gapAt(to.x, to.y, to.z));
  }

  private reach(node: number, parent: number, cost: number, isLinked: boolean, gap: number): void {
    if (this.costs[node] === Infinity) this.touched.push(node);
    this.costs[node] = cost;
    this.parents[node] = parent;
    this.isLinked[node] = isLinked ? 1 : 0;
    this.isOpen[node] = 1;
    const { landmarks, goalSpans } = this;
    let rest = gap - this.range < this.ceiling ? gap - this.range : this.ceiling;
    if (rest < 0) rest = 0;
    for (let at = 0; landmarks !== null && node < this.firstStop && at < LANDMARKS; at++) {
      const own = landmarks[LANDMARKS * node + at];
      if (goalSpans[2 * at] - own > rest) rest = goalSpans[2 * at] - own;
      if (own - goalSpans[2 * at + 1] > rest) rest = own - goalSpans[2 * at + 1];
    }
    this.heap.push(node, cost + rest, -cost);
  }

  private gapAt(x: number, y: number, z: number): number {
    const dx = x - this.targetX;
    const dy = y - this.targetY;
    const dz = z - this.targetZ;
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  private noteGap(node: number, gap: number): void {
    if (gap >= this.closestGap) return;
    this.closestGap = gap;
    this.closest = node;
  }

  private isBlocked(
    avoided: Avoided,
    polygon: number,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
  ): boolean {
    const box = avoided.blocking(polygon, fromX, fromY, toX, toY);
    this.work += WALK_WORK * avoided.boxes.length;
    if (box >= 0) this.meet(box);
    return box >= 0;
  }

  private meet(box: number): void {
    if (!this.met.includes(box)) this.met.push(box);
  }

  private addCorners(box: number): void {
    const avoided = this.avoided as Avoided;
    for (const corner of avoided.cornersOf(box)) {
      const other = avoided.holding(corner);
      if (other >= 0) this.meet(other);
      else this.addStop(corner, false);
    }
  }

  private addStop(point: MeshPoint, isGoal: boolean): number {
    const { graph, stops, firstStop, firstSeer, seers } = this;
    const { view, surface } = graph;
    const node = this.newStop(point, isGoal);
    const stop = stops[node - firstStop];
    view.look(stop.polygon, stop.x, stop.y, this.linkCosts !== null);
    this.work += NODE_WORK + CONE_WORK * view.cones;
    for (let at = 0; at < view.count; at++) {
      const waypoint = view.found[at];
      stop.sees.push(waypoint);
      if (node === firstStop) continue;
      seers.push(node, firstSeer[waypoint]);
      firstSeer[waypoint] = seers.length - 2;
    }
    for (let other = firstStop; other < node; other++) {
      const from = stops[other - firstStop];
      if (from.isGoal && isGoal) continue;
      this.work += RAY_WORK;
      if (!surface.reaches(from, stop)) continue;
      from.sees.push(node);
      stop.sees.push(other);
    }
    for (const from of stop.sees) if (this.costs[from] < Infinity && this.isOpen[from] === 0) this.offer(from, node);
    return node;
  }

  private newStop({ x, y, z, polygon }: MeshPoint, isGoal: boolean): number {
    const node = this.firstStop + this.stops.push({ x, y, z, polygon, isGoal, sees: [] }) - 1;
    if (node < this.costs.length) return node;
    const { costs, parents, isLinked, isOpen } = this;
    const room = node + this.stops.length;
    (this.costs = new Float64Array(room).fill(Infinity)).set(costs);
    (this.parents = new Int32Array(room)).set(parents);
    (this.isLinked = new Uint8Array(room)).set(isLinked);
    (this.isOpen = new Uint8Array(room)).set(isOpen);
    return node;
  }
}
