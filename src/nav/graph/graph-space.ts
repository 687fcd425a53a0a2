import { type Box, norm } from '../../core/geometry.ts';
import { HEX_SIDE } from '../../level/hex-layout.ts';
import { checkAmount, checkOnMap, checkPosition, misuse } from '../checks.ts';
import type { Frontier } from '../search/frontier.ts';
import { MOST_ENTRANCES } from '../search/goal-guide.ts';
import type { Landmarks } from '../search/landmarks.ts';
import { nodesWithin } from '../search/nodes-within.ts';
import { runToEnd } from '../search/sliced.ts';
import {
  type Bounds,
  boundsOf,
  outside,
  type Position,
  separation,
  type Shortcut,
  type Space,
} from '../search/space.ts';
import type { GraphCache } from './graph-cache.ts';
import type { GraphData } from './graph-data.ts';
import { EVERY_KEY, GraphSteps, type Permit } from './graph-steps.ts';
import type { Ground } from './ground.ts';
import { HexGround } from './hex-ground.ts';
import { JumpSteps } from './jump-steps.ts';
import { Reach } from './reach.ts';
import { buildRoute } from './route.ts';
import type { Access, Place, Route, Traveller } from './types.ts';

/** A graph as one traveller sees it. */
export class GraphSpace extends GraphSteps implements Space<Route, Place> {
  readonly frontier: Frontier;
  readonly cells: Ground | undefined;
  shortcuts: readonly Shortcut[] = [];
  landmarks: Landmarks | undefined;
  landmarkRate = 1;

  private readonly cache: GraphCache;
  private readonly traveller: Traveller;
  private readonly hexGround: HexGround | undefined;
  private additions: number;
  /** Whether distances are measured along the steps between cells, eight ways or six. */
  private octile = false;
  private leastRate = 1;
  private reachKey: string | undefined;

  constructor(
    data: GraphData,
    cache: GraphCache,
    traveller: Traveller,
    { keys, avoid = {}, toll }: Access,
    ignores?: Permit['ignores'],
  ) {
    for (const [name, list] of Object.entries({ keys, ...avoid })) {
      if (list !== undefined && !Array.isArray(list)) throw misuse(name, 'a list', list);
    }
    const points = new Set(avoid.points?.map((id) => data.checkPoint('A point to avoid', id)));
    const permit: Permit = {
      keys: new Set(keys),
      hasEveryKey: keys === EVERY_KEY,
      doors: new Set(avoid.doors),
      points,
      boxes: avoid.boxes?.map((box) => ({ ...box })) ?? [],
      toll,
      ignores,
    };
    super(data, cache.bodyOf(traveller), permit);
    this.cache = cache;
    this.cells = data.ground;
    this.hexGround = data.ground instanceof HexGround ? data.ground : undefined;
    this.frontier = cache.frontier;
    this.traveller = { ...traveller };
    this.additions = data.additions;
    for (const box of permit.boxes) for (const point of this.pointsUnder(box)) points.add(point);
  }

  get version(): number {
    return this.data.revisions;
  }

  get identity(): string {
    const { keys, hasEveryKey, doors, points, boxes } = this.permit;
    return JSON.stringify([this.traveller, hasEveryKey || [...keys], [...doors], [...points], boxes]);
  }

  catchUp(): void {
    const { data, cache } = this;
    if (this.additions !== data.additions) this.body = cache.bodyOf(this.traveller);
    this.additions = data.additions;
    const { body } = this;
    this.leastRate = body.leastRate * (data.ground?.lowestCost ?? 1);
    ({ octile: this.octile, shortcuts: this.shortcuts } = body.guidance ??= this.survey());
    this.landmarks = cache.landmarks;
    this.landmarkRate = Math.min(body.leastRate, body.leastBias);
  }

  resolve(at: Place, name: string): Required<Position> {
    const { ground, points } = this.data;
    if (typeof at === 'number') return this.positionOf(this.data.checkPoint(name, at));
    checkPosition(name, at);
    // Added points may lie off the level.
    if (ground !== undefined && (points.length === 0 || this.nodeAt(at) < 0))
      checkOnMap(name, at.x, at.y, { width: ground.extent.x, height: ground.extent.y }, true);
    return { x: at.x, y: at.y, z: at.z ?? 0 };
  }

  locate(at: Place, role: 'start' | 'goal'): number {
    const node = typeof at === 'number' ? at : this.nodeAt(at);
    return node >= 0 && (role === 'start' ? this.canStand(node) : this.fits(node)) ? node : -1;
  }

  fits(node: number): boolean {
    return this.canStand(node) && !this.permit.points.has(node);
  }

  addedWithin(centre: Position, range: number): number[] {
    return this.data.pointIndex.within(centre, range).map(({ id }) => id);
  }

  cellsNear(centre: Position, range: number): number[] | undefined {
    return this.hexGround?.pointsNear(centre, this.inset, range);
  }

  leastCost(node: number, bounds: Bounds): number {
    const { ground, firstPoint, points } = this.data;
    if (this.hexGround !== undefined) return this.leastOverHexes(this.positionOf(node), bounds);
    let x, y;
    let z = 0;
    if (ground !== undefined && node < firstPoint) {
      const row = (node / ground.width) | 0;
      x = node - row * ground.width + this.inset;
      y = row + this.inset;
    } else {
      ({ x, y, z } = points[node - firstPoint]);
    }
    const dx = outside(x, bounds.x0, bounds.x1);
    const dy = outside(y, bounds.y0, bounds.y1);
    if (this.octile) return (dx + dy - (2 - Math.SQRT2) * (dx < dy ? dx : dy)) * this.leastRate;
    const dz = outside(z, bounds.z0, bounds.z1);
    return Math.sqrt(dx * dx + dy * dy + dz * dz) * this.leastRate;
  }

  /** It leaves aside the avoided points. */
  reachFrom(start: number): (node: number) => boolean {
    if (!this.canStand(start)) return (node) => node === start;
    const reach = new Reach(this.cache.regionsOf(this.body), this, [], [start]);
    return (node) => reach.has(node);
  }

  /** A graph's regions follow every edit. */
  refreshRegions(): boolean {
    return false;
  }

  reach(origins: number[], backwards = false): Reach {
    return new Reach(this.cache.regionsOf(this.body), this, this.permit.points, origins, backwards);
  }

  /** The points at which a route to a place may end. */
  goalsAt(to: Place, within: number): number[] {
    const goal = this.locate(to, 'goal');
    const goals = within > 0 ? nodesWithin(this, this.resolve(to, 'to'), within) : [];
    if (goal >= 0) goals.push(goal);
    return goals;
  }

  connects(from: Place, to: Place, within = 0): boolean {
    const gap = separation(this.resolve(from, 'from'), this.resolve(to, 'to'));
    checkAmount('within', within);
    const start = this.locate(from, 'start');
    if (start < 0 || (within > 0 && gap <= within)) return start >= 0;
    const goals = this.goalsAt(to, within);
    const key = (this.reachKey ??= this.identity) + goals.join();
    return goals.length > 0 && this.cache.sharedReach(key, () => this.reach(goals, true)).has(start);
  }

  /** Undefined where open ground has no one cost to jump over. */
  jumpSteps(frontier: Frontier, start: number, goals: number[]): JumpSteps | undefined {
    const { cells, body } = this;
    if (cells === undefined || cells.hexes || this.permit.toll !== undefined || body.stepRates[0] === 0)
      return undefined;
    return new JumpSteps(this, cells, this.cache.jumpMapOf(cells, body), frontier, start, goals);
  }

  describe(nodes: number[], _: number, from: Place, to?: Place): Route {
    return runToEnd(
      buildRoute(this, nodes, this.resolve(from, 'from'), to === undefined ? to : this.resolve(to, 'to')),
    );
  }

  private leastOverHexes({ x, y, z }: Required<Position>, bounds: Bounds): number {
    const dx = outside(x, bounds.x0, bounds.x1);
    const dy = outside(y, bounds.y0, bounds.y1);
    if (!this.octile) return norm(norm(dx, dy), outside(z, bounds.z0, bounds.z1)) * this.leastRate;
    const isFlat = this.hexGround?.hexes.isFlat;
    const across = (isFlat ? dx : dy) * HEX_SIDE;
    return (across + Math.max(across, isFlat ? dy : dx)) * this.leastRate;
  }

  /** The points at which the body would overlap a box, those that it can only leap over included. */
  private pointsUnder(box: Box): number[] {
    const { inset, body } = this;
    const { width = 0, height = 0 } = this.cells ?? {};
    checkPosition('A box to avoid', box);
    // Among cells it is at least one wide, so that no step can pass through it.
    const least = width > 0 ? 0.5 + 1e-9 : 0;
    const reachX = Math.max(least, (checkAmount("A box's w", box.w) + body.size) / 2);
    const reachY = Math.max(least, (checkAmount("A box's h", box.h) + body.size) / 2);
    if (this.data.floor) return this.data.floor.pointsUnder(box, body.size);
    const near = this.addedWithin(box, reachX + reachY);
    const hexes = this.hexGround?.pointsNear(box, inset, reachX, reachY);
    for (const point of hexes ?? []) near.push(point);
    for (let y = Math.max(0, Math.floor(box.y - reachY)); !hexes && y < height && y + inset < box.y + reachY; y++) {
      for (let x = Math.max(0, Math.floor(box.x - reachX)); x < width && x + inset < box.x + reachX; x++)
        near.push(y * width + x);
    }
    return near.filter((point) => {
      const { x, y } = this.positionOf(point);
      return Math.abs(x - box.x) < reachX && Math.abs(y - box.y) < reachY;
    });
  }

  /** The point that stands for a position, or -1. */
  private nodeAt(at: Position): number {
    const { ground, pointIndex, geometry, eyeLevel, reach, points, floor } = this.data;
    const onFloor = floor?.pointAt(at, this.body.size) ?? -1;
    if (onFloor >= 0) return onFloor;
    const cell = ground === undefined ? -1 : this.cellAt(ground, at);
    if (points.length === 0 || (cell >= 0 && !at.z)) return cell;
    const lifted = ({ x, y, z = 0 }: Position): Required<Position> => ({ x, y, z: z + eyeLevel });
    // Without geometry nothing says that a point further off is on the same side of a wall.
    const point = pointIndex.nearest(
      at,
      reach,
      (near) => !geometry || (this.canStand(near.id) && geometry.raycast(lifted(at), lifted(near)) === null),
    );
    if (point === undefined || ground === undefined) return point?.id ?? cell;
    // Over a level, an added point must be the nearer floor or have the position within its clear radius.
    const onMap = at.x >= 0 && at.y >= 0 && at.x <= ground.extent.x && at.y <= ground.extent.y;
    const gap = separation(point, at);
    const nearer = Math.abs(point.z - (at.z ?? 0)) < Math.abs(at.z ?? 0);
    return nearer || gap <= (point.radius < Infinity ? point.radius : 0) || (!onMap && gap <= 1) ? point.id : cell;
  }

  /** The nearest point where the body can stand and its block of cells holds the position. */
  private cellAt(ground: Ground, at: Position): number {
    if (this.hexGround !== undefined) return this.hexAt(this.hexGround, at);
    const { inset } = this;
    const half = this.body.span / 2;
    const left = Math.max(0, at.x - inset - half);
    const top = Math.max(0, at.y - inset - half);
    let best = -1;
    let least = Infinity;
    for (let y = Math.min(ground.height - 1, Math.floor(at.y - inset + half)); y >= top; y--) {
      for (let x = Math.min(ground.width - 1, Math.floor(at.x - inset + half)); x >= left; x--) {
        const gap = separation({ x: x + inset, y: y + inset, z: at.z }, at);
        if (gap < least && this.canStand(y * ground.width + x)) [best, least] = [y * ground.width + x, gap];
      }
    }
    return best;
  }

  /** The same among hexes. A position on a side or a corner is in each hex that meets there. */
  private hexAt(ground: HexGround, at: Position): number {
    const { inset, body } = this;
    const own = ground.cellAt(at);
    if (body.span === 1 && own >= 0 && this.canStand(own)) return own;
    const holds = (cell: number): boolean => {
      const { x, y } = ground.positionOf(cell, 0.5);
      return ground.hexes.directions.every((way) => (at.x - x) * way.x + (at.y - y) * way.y <= 0.5 + 1e-9);
    };
    let best = -1;
    let least = Infinity;
    for (const point of ground.pointsNear(at, inset, body.span / 2 + 0.2)) {
      const gap = separation(this.positionOf(point), at);
      if (gap < least && this.canStand(point) && ground.cellsUnder(point, body.span).some(holds))
        [best, least] = [point, gap];
    }
    return best;
  }

  /** Picks the tightest measure of distance that all but a few edges respect, and lists the edges that beat it. */
  private survey(): { octile: boolean; shortcuts: Shortcut[] } {
    const { data, body } = this;
    const beating = (octile: boolean): Shortcut[] => {
      this.octile = octile;
      return data.edges.flatMap(({ from, to, oneWay, type, cost: own }) => {
        const cost = own * (body.able.get(type) ?? body.doorBias) * body.preference;
        if (!body.able.has(type) && type !== 'door') return [];
        if (cost >= this.leastCost(from, boundsOf([this.positionOf(to)])) * (1 - 1e-12)) return [];
        return oneWay
          ? [{ from, to, cost }]
          : [
              { from, to, cost },
              { from: to, to: from, cost },
            ];
      });
    };
    const straight = beating(false);
    const eightWay = data.ground === undefined ? undefined : beating(true);
    const octile = eightWay !== undefined && eightWay.length <= Math.max(straight.length, MOST_ENTRANCES);
    return { octile, shortcuts: octile ? eightWay : straight };
  }
}
