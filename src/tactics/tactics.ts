import { type Box, norm, type Point } from '../core/geometry.ts';
import { HEX_SIDE } from '../level/hex-layout.ts';
import { checkAmount, checkPosition, misuse } from '../nav/checks.ts';
import { unknownName } from '../nav/graph/edge-types.ts';
import type { GraphSpace } from '../nav/graph/graph-space.ts';
import { Graph } from '../nav/graph/graph.ts';
import type { Geometry, Place } from '../nav/graph/types.ts';
import { type Position, separation } from '../nav/search/space.ts';
import type { Arc } from './bake/arcs.ts';
import { Heightfield } from './bake/heightfield.ts';
import { HexHeightfield } from './bake/hex-heightfield.ts';
import { placePoints } from './bake/placement.ts';
import { bitsFor, hasBit, Points, setBit } from './bake/points.ts';
import { type Obstacle, Probe } from './bake/probe.ts';
import { Tables, type ThrowTable } from './bake/tables.ts';
import { type Settings, type Spot, type Stance, type TacticsSettings, withDefaults } from './settings.ts';

export interface TacticsOptions extends TacticsSettings {
  /** What rays are cast against. Unless given, the graph's own geometry, or else its level with heights. */
  geometry?: Geometry;
}

const UNKNOWN = -2;

/** When more cells than this change at once, the tables start afresh. */
const MOST_CELLS_UPDATED = 64;

/**
 * Cover, sight and throws between some of a graph's points. They have numbers of their own, from 0, and a `Place`
 * here is one of those or a position. It follows the changes of a level's graph by itself.
 */
export class Tactics {
  readonly graph: Graph;
  /** @internal */
  readonly settings: Readonly<Settings>;
  /** For this package only. @internal */
  readonly points: Points;
  /** For this package only. @internal */
  readonly probe: Probe;
  /** For this package only. @internal */
  readonly tables: Tables;
  private readonly space: GraphSpace;
  /** By graph point. */
  private readonly nearest: Int32Array;
  /** A bit for each point at which no one can now stand. */
  private readonly blocked: Uint8Array;
  private readonly scratch: Uint8Array;
  private revisions: number;

  constructor(graph: Graph, options: TacticsOptions, nodes?: readonly number[]) {
    if (!(graph instanceof Graph)) throw misuse('graph', 'made by bakeGraph, bakeGeometry or createGraph', graph);
    const { data } = graph;
    const settings = withDefaults(options);
    const geometry =
      options.geometry ??
      data.geometry ??
      (data.ground && new (data.ground.hexes ? HexHeightfield : Heightfield)(data, data.ground, settings));
    if (typeof geometry?.raycast !== 'function')
      throw misuse('geometry', 'an object with a raycast function, for a graph that has no level', geometry);
    this.graph = graph;
    this.settings = settings;
    this.revisions = data.revisions;
    this.probe = new Probe(geometry, settings, data.ground?.hexes?.directions);
    const size = data.ground ? Math.min(1, settings.size) : settings.size;
    this.space = graph.finderFor({ size, abilities: ['swim', 'ladder'] }).space as GraphSpace;
    this.points = new Points(
      nodes ?? placePoints(this.space, this.probe, settings.spacing),
      (node) => data.positionOf(node),
      Math.max(1, 4 * settings.spacing),
    );
    this.tables = new Tables(this.points, this.probe, settings);
    this.nearest = new Int32Array(graph.pointCount);
    this.blocked = bitsFor(this.pointCount);
    this.scratch = bitsFor(this.pointCount);
    this.survey(this.points.nodes.keys());
  }

  get pointCount(): number {
    return this.points.count;
  }

  /** The bytes that each table now takes in memory. */
  get bytes(): { obstacles: number; sight: number; throws: number } {
    const [obstacles, inOpen, overCover, ...throws] = this.tables.rows.map(({ byteLength }) => byteLength);
    return { obstacles, sight: inOpen + overCover, throws: throws.reduce((sum, bytes) => sum + bytes, 0) };
  }

  /** Works out every row now, rather than when it is first read. No answer changes. */
  bake(): this {
    this.catchUp();
    for (const rows of this.tables.rows) rows.bakeAll();
    return this;
  }

  position(point: number): Spot {
    return this.points.spot(this.check(point));
  }

  /** The nearest point in plain view of a position. Undefined in a wall, or far from any. */
  pointAt(at: Position): number | undefined {
    checkPosition('The position', at);
    const { ground, points } = this.graph.data;
    const onCells = ground !== undefined && (points.length === 0 || !at.z);
    const node = onCells ? ground.cellAt(at) : this.graph.pointAt(at);
    const point = node === undefined || node < 0 ? -1 : this.pointOfNode(node);
    return point < 0 ? undefined : point;
  }

  /** The points within a radius along the ground at which someone can stand, in rising order. */
  pointsNear(centre: Point, radius: number): number[] {
    checkPosition('centre', centre);
    this.catchUp();
    return this.points.within(centre, checkAmount('radius', radius), this.blocked);
  }

  obstacles(point: number): Obstacle[] {
    this.catchUp();
    return this.tables.obstaclesAt(this.check(point));
  }

  /** Whether someone standing at one point sees someone at another. */
  sees(viewer: number, point: number, stance: Stance = 'standing'): boolean {
    const { inOpen, overCover } = this.tables;
    this.catchUp();
    if (inOpen.read(this.check(viewer), this.check(point)) !== 0) return true;
    return isStanding(stance) && overCover.read(viewer, point) !== 0;
  }

  /** The points within a radius that none of the threats sees, in rising order. */
  hiddenPoints(centre: Point, radius: number, threats: readonly Place[], stance: Stance = 'crouched'): number[] {
    const { points, scratch, blocked } = this;
    checkPosition('centre', centre);
    checkAmount('radius', radius);
    this.catchUp();
    const first = points.firstFrom(centre.y - radius) >> 3;
    const end = (points.endAt(centre.y + radius) + 7) >> 3;
    scratch.fill(0, first, end);
    for (let index = 0; index < threats.length; index++) this.markSeen(threats[index], stance, scratch, first, end);
    return points.within(centre, radius, scratch, blocked);
  }

  /** The quickest clear arc from the point nearest one place to the point nearest another, if there is one. */
  arc(missile: string, from: Place, to: Place): Arc | undefined {
    const { lofts, ballistics } = this.throwsOf(missile);
    const thrower = this.resolve(from);
    const target = this.resolve(to);
    this.catchUp();
    if (thrower === undefined || target === undefined) return undefined;
    const loft = lofts.read(target, thrower);
    return loft === 0 ? undefined : ballistics.arc(this.points.spot(thrower), this.points.spot(target), loft);
  }

  /** Says that a game's own geometry has changed between two corners. Only the rays through there are cast again. */
  update(min: Point, max: Point): void {
    checkPosition('min', min);
    checkPosition('max', max);
    this.catchUp();
    const [w, h] = [Math.abs(max.x - min.x), Math.abs(max.y - min.y)];
    this.updateBox({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, w, h });
  }

  /** For this package only: sets the bit of each point that a threat sees. One far from any point costs rays. @internal */
  markSeen(threat: Place, stance: Stance, bits: Uint8Array, firstByte = 0, endByte = bits.length): void {
    const viewer = this.resolve(threat);
    const standing = isStanding(stance);
    if (viewer === undefined) return this.markByRays(threat as Position, standing, bits);
    this.tables.inOpen.rows.addTo(viewer, bits, firstByte, endByte);
    if (standing) this.tables.overCover.rows.addTo(viewer, bits, firstByte, endByte);
  }

  private markByRays(threat: Position, standing: boolean, bits: Uint8Array): void {
    const { points, probe, settings } = this;
    for (const point of points.within(threat, settings.range)) {
      const sees = (height: number): boolean => probe.sees(threat, points.spot(point), height);
      if (sees(settings.crouched) || (standing && sees(settings.standing))) setBit(bits, point);
    }
  }

  /** For this package only: the point that stands for one of the graph's, or -1. @internal */
  pointOfNode(node: number): number {
    const { nearest } = this;
    this.catchUp();
    if (node >= nearest.length) return this.findNearest(node);
    return nearest[node] === UNKNOWN ? (nearest[node] = this.findNearest(node)) : nearest[node];
  }

  /** For this package only. @internal */
  throwsOf(missile: string): ThrowTable {
    const table = this.tables.throws.get(missile);
    if (table === undefined) throw unknownName(missile, 'one of the "throws"', this.tables.throws.keys());
    return table;
  }

  /** For this package only: takes in the changes of the graph. @internal */
  catchUp(): void {
    if (this.revisions !== this.graph.data.revisions) this.takeInChanges();
  }

  private takeInChanges(): void {
    this.revisions = this.graph.data.revisions;
    const { geometry } = this.probe;
    const cells = geometry instanceof Heightfield ? geometry.catchUp() : [];
    if (cells !== undefined && cells.length <= MOST_CELLS_UPDATED) {
      const side = this.graph.data.ground?.hexes ? 2 * HEX_SIDE : 1;
      for (const { x, y } of cells) this.updateBox({ x, y, w: side, h: side });
      return;
    }
    for (const rows of this.tables.rows) rows.forgetAll();
    this.survey(this.points.nodes.keys());
  }

  private updateBox(box: Box): void {
    this.tables.update(box);
    this.survey(this.points.within(box, norm(box.w, box.h)));
  }

  private survey(changed: Iterable<number>): void {
    const { points, space, probe, blocked } = this;
    for (const point of changed)
      setBit(blocked, point, !space.canStand(points.nodes[point]) || probe.isBuried(points.spot(point)));
    this.nearest.fill(UNKNOWN);
  }

  private findNearest(node: number): number {
    const { points, probe, settings, blocked } = this;
    const at = this.graph.data.positionOf(node);
    const gapTo = (point: number): number => separation(at, points.spot(point));
    const own = points.within(at, 0).find((point) => points.nodes[point] === node);
    if (own !== undefined && !hasBit(blocked, own)) return own;
    // The further reach serves ground that a felled wall has opened, or that is too near a wall to stand on.
    for (const reach of [settings.spacing, 2 * (settings.spacing + settings.size)]) {
      const near = points.within(at, reach, blocked).sort((a, b) => gapTo(a) - gapTo(b) || a - b);
      const found = near.find((point) => gapTo(point) <= reach && probe.isOpen(at, points.spot(point)));
      if (found !== undefined) return found;
    }
    return -1;
  }

  private resolve(place: Place): number | undefined {
    return typeof place === 'number' ? this.check(place) : this.pointAt(place);
  }

  private check(point: number): number {
    if (point >>> 0 === point && point < this.points.count) return point;
    throw misuse('A point', `the number of one of the ${this.points.count} tactical points`, point);
  }
}

function isStanding(stance: Stance): boolean {
  if (stance !== 'standing' && stance !== 'crouched') throw misuse('stance', '"standing" or "crouched"', stance);
  return stance === 'standing';
}

/** Cover and visibility tables for a graph. Each row is computed when it is first read, or all at once by `bake()`. */
export function createTactics(graph: Graph, options: TacticsOptions = {}): Tactics {
  return new Tactics(graph, options);
}
