import type { Box } from '../../core/geometry.ts';
import type { HexLayout } from '../../level/hex-layout.ts';
import { Terrain } from '../../level/level.ts';
import type { Network, Position } from '../search/space.ts';
import type { Body } from './body.ts';
import type { GraphData } from './graph-data.ts';
import { CROSSINGS, GAPS, DOOR, type Ground, NO_DOORS } from './ground.ts';
import type { GraphEdge } from './types.ts';

/** How a step is made: one of these between cells, or else the id of an added edge. */
export const STEP = -1;
export const JUMP = -2;
export const VAULT = -3;

export interface GraphStepTaker {
  add(node: number, cost: number, how: number): void;
}

/** What one search may pass. */
export interface Permit {
  keys: ReadonlySet<string>;
  hasEveryKey?: boolean;
  doors: ReadonlySet<string>;
  points: ReadonlySet<number>;
  boxes: readonly Box[];
  toll?: (point: number) => number;
  /** Passes every door; closed edges as well; or, on top of those, cuts the corner of any terrain but walls. */
  ignores?: 'doors' | 'changes' | 'terrain';
}

/** As an access's `keys`: every door that is not avoided. Listing them would cost each query the number of doors. */
export const EVERY_KEY: readonly string[] = Object.freeze([]);

export function hasKey({ keys, hasEveryKey }: Permit, door: string): boolean {
  return hasEveryKey === true || keys.has(door);
}

export function plainPermit(ignores?: Permit['ignores']): Permit {
  return { keys: new Set(), doors: new Set(), points: new Set(), boxes: [], ignores };
}

/** The steps that one body may take on a graph. */
export class GraphSteps implements Network {
  readonly data: GraphData;
  readonly permit: Permit;
  body: Body;
  /** The bits under the body at each of the level's points. */
  readonly footprints: Int32Array;
  /** From a cell's top-left corner to where the body stands. */
  readonly inset: number;
  private readonly mindsClosed: boolean;
  /** The rows of cells that hold or touch an avoided point. */
  private avoidedRows: Set<number> | undefined;

  constructor(data: GraphData, body: Body, permit: Permit) {
    this.data = data;
    this.body = body;
    this.permit = permit;
    this.footprints = data.ground?.footprints(body.span) ?? new Int32Array(0);
    this.inset = (body.span % 2) / 2;
    this.mindsClosed = permit.ignores === undefined || permit.ignores === 'doors';
  }

  get nodeCount(): number {
    return this.data.pointCount;
  }

  positionOf(node: number): Required<Position> {
    return this.data.positionOf(node, this.inset);
  }

  /** Whether the body can be at a point, leaving aside doors and what it avoids. */
  canStand(node: number): boolean {
    const { firstPoint, points } = this.data;
    if (node >= firstPoint) return points[node - firstPoint].radius * 2 >= this.body.size;
    return this.body.stepRates[this.footprints[node] & CROSSINGS] < Infinity;
  }

  mayPass(door: string): boolean {
    const { permit } = this;
    if (permit.ignores !== undefined) return true;
    if (permit.doors.has(door)) return false;
    const state = this.data.doorState(door);
    return state === 'open' || (this.body.able.has('door') && (state === 'closed' || hasKey(permit, door)));
  }

  doorsAt(node: number): readonly string[] {
    const { ground } = this.data;
    return ground && node < ground.cellCount && this.footprints[node] & DOOR
      ? ground.doorsUnder(node, this.body.span)
      : NO_DOORS;
  }

  /** The doors that a step goes into. A body that is already in a doorway may always leave it. */
  doorsEntered(from: number, to: number, how: number): readonly string[] {
    const ahead = this.doorsAt(to);
    const entered = ahead.length === 0 ? ahead : ahead.filter((door) => !this.doorsAt(from).includes(door));
    const door = how >= 0 ? this.data.edges[how - this.data.firstEdge].door : undefined;
    return door === undefined || entered.includes(door) ? entered : [door, ...entered];
  }

  isClosed(edge: number): boolean {
    return this.mindsClosed && this.data.closed.has(edge);
  }

  /** What the cells under the body at a point multiply costs by. */
  groundFactor(ground: Ground, node: number): number {
    return ground.costUnder(node, this.body.span) * this.body.biasFor(this.footprints[node]) * this.tollAt(node);
  }

  tollAt(node: number): number {
    return this.permit.toll?.(node) ?? 1;
  }

  /** What an added edge costs towards one of its ends. Infinity when the body may not take it. */
  edgeCost(edge: GraphEdge, from: number, to: number): number {
    const { body, data } = this;
    const bias =
      body.able.get(edge.type) ?? (edge.type === 'door' && edge.door !== undefined ? body.doorBias : Infinity);
    if (bias === Infinity || body.size > edge.width || this.isClosed(edge.id) || this.permit.points.has(to))
      return Infinity;
    if (!this.canStand(from) || !this.canStand(to)) return Infinity;
    for (const door of this.doorsEntered(from, to, edge.id)) if (!this.mayPass(door)) return Infinity;
    let cost = edge.cost * bias * this.tollAt(to);
    for (const [name, factor] of body.flagBiases) {
      const onPoint = to >= data.firstPoint && data.points[to - data.firstPoint].attributes[name] === true;
      if (onPoint || edge.attributes[name] === true) cost *= factor;
    }
    return cost;
  }

  offerSteps(node: number, backwards: boolean, steps: GraphStepTaker, parent = -1): void {
    const { ground, edgesAt } = this.data;
    const edges = edgesAt.size > 0 ? edgesAt.get(node) : undefined;
    if (ground !== undefined && node < ground.cellCount) {
      if (ground.hexes === undefined) this.offerCells(ground, node, backwards, steps, edges ? -1 : parent);
      else this.offerHexes(ground, ground.hexes, node, backwards, steps);
    }
    if (edges === undefined) return;
    for (const edge of edges) {
      if (edge.oneWay && (backwards ? edge.to : edge.from) !== node) continue;
      const other = edge.from === node ? edge.to : edge.from;
      const cost = backwards ? this.edgeCost(edge, other, node) : this.edgeCost(edge, node, other);
      if (cost < Infinity) steps.add(other, cost, edge.id);
    }
  }

  /** The cheapest step from one point to another; of equals the first offered, as in a search. */
  cheapestStep(from: number, to: number): { cost: number; how: number } {
    const best = { cost: Infinity, how: STEP };
    this.offerSteps(from, false, {
      add(node, cost, how) {
        if (node === to && cost < best.cost) [best.cost, best.how] = [cost, how];
      },
    });
    return best;
  }

  private offerCells(ground: Ground, node: number, backwards: boolean, steps: GraphStepTaker, parent: number): void {
    const { footprints } = this;
    const { width, height } = ground;
    const y = (node / width) | 0;
    const x = node - y * width;
    const guarded = this.data.fenced.size > 0 || (this.permit.points.size > 0 && this.isNearAvoided(y, width));
    const rates = this.body.stepRates;
    const here = footprints[node];
    if (rates[here & CROSSINGS] === Infinity) return;
    const east = x + 1 < width ? footprints[node + 1] : Terrain.solid;
    const south = y + 1 < height ? footprints[node + width] : Terrain.solid;
    const west = x > 0 ? footprints[node - 1] : Terrain.solid;
    const north = y > 0 ? footprints[node - width] : Terrain.solid;
    const bare = here === 0 && !guarded && ground.plan.costs === null && this.permit.toll === undefined;
    if (bare && parent >= 0 && (east | south | west | north) === 0 && this.offerOnward(width, node, parent, steps))
      return;
    for (let side = 0; side < 4; side++) {
      const bits = side === 0 ? east : side === 1 ? south : side === 2 ? west : north;
      if (bits & Terrain.solid) continue;
      const offset = side === 0 ? 1 : side === 1 ? width : side === 2 ? -1 : -width;
      if (bare && bits === 0) steps.add(node + offset, rates[0], STEP);
      else this.offerStraight(ground, node, node + offset, backwards, steps);
      if (bits & GAPS) {
        const room = side === 0 ? width - 1 - x : side === 1 ? height - 1 - y : side === 2 ? x : y;
        this.offerLeap(ground, node, offset, room, backwards, steps);
      }
    }
    for (let corner = 0; corner < 4; corner++) {
      const sides = (corner & 1 ? west : east) | (corner & 2 ? north : south);
      if (sides & (Terrain.solid | DOOR)) continue;
      const across = node + (corner & 1 ? -1 : 1);
      const down = corner & 2 ? -width : width;
      const next = across + down;
      const ends = here | footprints[next];
      if (bare && (ends | sides) === 0) steps.add(next, rates[0] * Math.SQRT2, STEP);
      else if (this.mayCutAcross(ends, sides) && !(guarded && this.isGuarded(node, next, across, backwards))) {
        steps.add(
          next,
          rates[ends & CROSSINGS] * this.groundFactor(ground, backwards ? node : next) * Math.SQRT2,
          STEP,
        );
      }
    }
  }

  private offerHexes(ground: Ground, hexes: HexLayout, node: number, backwards: boolean, steps: GraphStepTaker): void {
    const { footprints } = this;
    if (this.body.stepRates[footprints[node] & CROSSINGS] === Infinity) return;
    for (let way = 0; way < 6; way++) {
      const next = hexes.neighbour(node, way);
      if (next < 0 || footprints[next] & Terrain.solid) continue;
      this.offerStraight(ground, node, next, backwards, steps);
      if (footprints[next] & GAPS) this.offerLeap(ground, node, way, Infinity, backwards, steps);
    }
  }

  /** Where all is bare ground, only the steps straight on, or the parts of a diagonal, can be of use. */
  private offerOnward(width: number, node: number, parent: number, steps: GraphStepTaker): boolean {
    const { footprints } = this;
    const rate = this.body.stepRates[0];
    const above = footprints[node - width - 1] | footprints[node - width + 1];
    if (rate === 0 || (above | footprints[node + width - 1] | footprints[node + width + 1]) !== 0) return false;
    const offset = node - parent;
    const down = offset > 1 ? width : offset < -1 ? -width : 0;
    const across = offset - down;
    if (across !== 0) steps.add(node + across, rate, STEP);
    if (down !== 0) steps.add(node + down, rate, STEP);
    if (across !== 0 && down !== 0) steps.add(node + offset, rate * Math.SQRT2, STEP);
    return true;
  }

  private isNearAvoided(row: number, width: number): boolean {
    if (this.avoidedRows === undefined) {
      this.avoidedRows = new Set();
      for (const point of this.permit.points)
        for (let by = -1; by <= 1; by++) this.avoidedRows.add(Math.floor(point / width) + by);
    }
    return this.avoidedRows.has(row);
  }

  private offerStraight(ground: Ground, node: number, next: number, backwards: boolean, steps: GraphStepTaker): void {
    const { body, footprints } = this;
    const bits = footprints[node] | footprints[next];
    let rate = body.stepRates[bits & CROSSINGS];
    const to = backwards ? node : next;
    if (rate === Infinity || this.permit.points.has(to)) return;
    if (this.data.fenced.size > 0 && this.isClosed(ground.edgeBetween(node, next, false))) return;
    if (bits & DOOR) {
      if (!this.doorsEntered(backwards ? next : node, to, STEP).every((door) => this.mayPass(door))) return;
      rate *= body.doorRate;
    }
    steps.add(next, rate * this.groundFactor(ground, to), STEP);
  }

  /** A diagonal may brush nothing that its ends do not need already, and takes no door or ladder. */
  private mayCutAcross(ends: number, sides: number): boolean {
    const { stepRates, stepTypes, minded } = this.body;
    if (this.permit.ignores === 'terrain') return (ends & Terrain.solid) === 0;
    const all = (ends | sides) & CROSSINGS;
    if (stepRates[all] === Infinity || ends & DOOR || sides & ~ends & minded) return false;
    return stepTypes[all] === stepTypes[ends & CROSSINGS] && stepTypes[all] !== 'ladder';
  }

  /** Whether a diagonal, with `across` at one of its other corners, meets an avoided point or a closed edge. */
  private isGuarded(node: number, next: number, across: number, backwards: boolean): boolean {
    const { points } = this.permit;
    const { fenced } = this.data;
    const other = node + next - across;
    if (points.has(backwards ? node : next) || points.has(across) || points.has(other)) return true;
    return this.mindsClosed && (fenced.has(node) || fenced.has(next) || fenced.has(across) || fenced.has(other));
  }

  /**
   * A jump over pits or a vault over low walls, between the nearest places where the whole body is off them. `way` is
   * what a step adds to a square's number, or one of a hex's directions.
   */
  private offerLeap(
    ground: Ground,
    node: number,
    way: number,
    room: number,
    backwards: boolean,
    steps: GraphStepTaker,
  ): void {
    const { body, footprints } = this;
    const { points } = this.permit;
    const { hexes } = ground;
    let at = hexes ? hexes.neighbour(node, way) : node + way;
    const isPit = (footprints[at] & Terrain.pit) !== 0;
    const rate = isPit ? body.jumpRate : body.vaultRate;
    if (rate === Infinity || footprints[node] & (GAPS | DOOR) || (backwards && points.has(node))) return;
    const blocking = Terrain.solid | DOOR | (isPit ? Terrain.lowWall : Terrain.pit);
    const longest = Math.min(room, (isPit ? ground.plan.jump : ground.plan.vault) + body.span);
    let factors = 0;
    for (let length = 1, before = node; length <= longest && at >= 0; length++) {
      const lands = (footprints[at] & GAPS) === 0;
      if (footprints[at] & blocking || (points.has(at) && !(lands && backwards))) return;
      factors += this.groundFactor(ground, backwards ? before : at);
      if (!lands) {
        before = at;
        at = hexes ? hexes.neighbour(at, way) : at + way;
        continue;
      }
      if (this.canStand(at) && !this.isClosed(ground.edgeBetween(node, at, true))) {
        steps.add(at, rate * factors, isPit ? JUMP : VAULT);
      }
      return;
    }
  }
}
