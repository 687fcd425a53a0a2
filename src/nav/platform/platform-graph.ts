import { type Box, distance, type Point } from '../../core/geometry.ts';
import { type Level, requireSideView } from '../../level/level.ts';
import { checkAmount, checkPosition, misuse } from '../checks.ts';
import { createGraph, type Graph } from '../graph/graph.ts';
import type { Attributes, Route } from '../graph/types.ts';
import type { PathResult } from '../path-result.ts';
import { ANY_WAY, EDGE_TYPES } from './any-way.ts';
import { findLinks } from './find-links.ts';
import { type Model, NOWHERE } from './footing.ts';
import { boxOf, findLeap, landingOf, type PlatformGoal, spotsBelow, spotsTouching } from './goals.ts';
import { KeptLinks } from './kept-links.ts';
import type { PlatformLink } from './link.ts';
import { createStep, type Physics, steepestGrade } from './physics.ts';
import { mindsOutlines } from './profiles.ts';
import { Rig } from './rig.ts';
import type { Lift, PlatformStep } from './scene.ts';
import { STEEPEST } from './slope-moves.ts';
import { surfacesOf } from './surfaces.ts';

export interface PlatformOptions {
  /** The body's width and height, in cells. */
  size: readonly [w: number, h: number];
  /** Our physics from its numbers, or the game's own step function. */
  physics: Physics | PlatformStep;
  /** Ticks in a second. */
  hz: number;
  lifts?: readonly Lift[];
}

export interface PlatformRoute extends Route {
  /** All but the walks, in order. `edge` is -1 for a last leap at a goal in the air, which touches `prize`. */
  links: (PlatformLink & { edge: number; prize?: Box })[];
}

export interface PlatformFindOptions {
  /** When there is no way, go as near as possible. */
  nearest?: boolean;
  /** Where the lifts are, in seconds. */
  time?: number;
  /** Edges not to take. */
  avoid?: readonly number[];
}

/** What a link costs beyond its time, in seconds, so that routes take few jumps, and roomy ones. */
const RISK = { roomy: 0.15, tight: 1 };
const MOST_LEAPS_KEPT = 4096;

/** Where one kind of body can get to in a level seen from the side, and by which keys. */
export class PlatformGraph {
  /** A point for each place of rest, and an edge for each link, whose attributes hold its presses. */
  readonly graph: Graph;
  readonly level: Level;
  readonly options: PlatformOptions;
  /** For this package only. @internal */
  readonly rig: Rig;
  private readonly leaps = new Map<string, PlatformLink | null>();

  /** @internal */
  constructor(level: Level, options: PlatformOptions, rig: Rig, graph: Graph) {
    this.level = level;
    this.options = options;
    this.rig = rig;
    this.graph = graph;
  }

  /** Undefined for a step along a floor or a ladder. */
  link(edge: number): PlatformLink | undefined {
    const { from, to, type, attributes } = this.graph.edge(edge) ?? {};
    return attributes?.presses ? ({ type, from, to, ...attributes } as PlatformLink) : undefined;
  }

  /** The quickest way to touch a goal. It starts where a body at `from` would land. */
  find(from: PlatformGoal, to: PlatformGoal, options: PlatformFindOptions = {}): PathResult<PlatformRoute> {
    checkPosition('to', to);
    const start = this.startAt(from, options.time);
    if (start === NOWHERE) return { status: 'none', reason: 'start-blocked' };
    return this.findFrom(start, landingOf(this.rig, to, options.time ?? 0), options);
  }

  /** The point of the graph at which a body at a place rests or would land, or -1. @internal */
  startAt(from: PlatformGoal, time = 0): number {
    checkPosition('from', from);
    const { rig } = this;
    const faller = { ...from, w: rig.model.w, h: rig.model.h, onSurface: false };
    return spotsTouching(rig, from, time)[0] ?? spotsTouching(rig, landingOf(rig, faller, time), time)[0] ?? NOWHERE;
  }

  /** For this package only. @internal */
  findFrom(start: number, goal: PlatformGoal, options: PlatformFindOptions): PathResult<PlatformRoute> {
    const { graph } = this;
    const closed = (options.avoid ?? []).filter((edge) => !graph.data.closed.has(edge));
    for (const edge of closed) graph.closeEdge(edge);
    try {
      const route = this.routeToTouch(start, goal, options.time ?? 0);
      if (route) return { status: 'found', ...route };
      const near = options.nearest && this.route(start, { x: goal.x, y: goal.y });
      return near ? { ...near, status: 'partial', reason: 'nearest' } : { status: 'none', reason: 'disconnected' };
    } finally {
      for (const edge of closed) graph.openEdge(edge);
    }
  }

  /** For this package only: to a spot, or as near as possible to a position. */
  route(from: number, to: number | Point): PlatformRoute | undefined {
    const found = this.graph.find(from, to, ANY_WAY, { nearest: typeof to !== 'number' });
    if (found.status === 'none') return undefined;
    const links = found.legs.flatMap(({ edge }) => {
      const link = edge < 0 ? undefined : this.link(edge);
      return link ? [{ ...link, edge }] : [];
    });
    return { points: found.points, legs: found.legs, length: found.length, links };
  }

  private routeToTouch(start: number, goal: PlatformGoal, time: number): PlatformRoute | undefined {
    for (const spot of spotsTouching(this.rig, goal, time)) {
      const route = this.route(start, spot);
      if (route) return route;
    }
    // Another body will have moved on before a leap at it could be made.
    if (goal.onSurface !== undefined) return undefined;
    const prize = boxOf(goal);
    for (const spot of spotsBelow(this.rig, prize)) {
      const leap = this.route(start, spot) && this.leapFrom(spot, prize);
      const route = leap && this.route(start, leap.from);
      if (!route) continue;
      return {
        points: [...route.points, { x: prize.x, y: prize.y, z: 0 }],
        legs: [...route.legs, { type: leap.type, edge: -1 }],
        length: route.length + costOf(this.rig, leap),
        links: [...route.links, { ...leap, edge: -1, prize }],
      };
    }
    return undefined;
  }

  private leapFrom(spot: number, prize: Box): PlatformLink | null {
    const key = [spot, prize.x, prize.y, prize.w, prize.h].join();
    if (this.leaps.size > MOST_LEAPS_KEPT) this.leaps.clear();
    if (!this.leaps.has(key)) this.leaps.set(key, findLeap(this.rig, spot, prize));
    return this.leaps.get(key) ?? null;
  }
}

/** In cells of running, and never less than the distance. */
function costOf(rig: Rig, { from, to, presses, margin, timing }: PlatformLink): number {
  const seconds = rig.secondsOf(presses) + (margin < 0.25 ? RISK.tight : RISK.roomy) + (timing?.cycle ?? 0) / 2;
  return Math.max(seconds * rig.gait.speed, distance(rig.footing.spots[from], rig.footing.spots[to]));
}

export function createModel(level: Level, { size, physics, hz, lifts = [] }: PlatformOptions): Model {
  if (typeof level !== 'object' || level === null || !('terrain' in level)) throw misuse('level', 'a level', level);
  requireSideView(level);
  if (!Array.isArray(size) || !size.every((side) => side > 0 && side <= 64) || size.length !== 2)
    throw misuse('size', 'a width and a height, above 0 and up to 64 cells', size);
  if (!(hz >= 1 && hz <= 1000)) throw misuse('hz', 'from 1 to 1000 ticks a second', hz);
  if (!physics) throw misuse('physics', 'numbers or a step function', physics);
  for (const lift of lifts) {
    checkPosition('A lift', lift);
    checkPosition("A lift's to", lift.to);
    for (const name of ['w', 'h', 'pause'] as const) checkAmount(`A lift's ${name}`, lift[name] ?? 0);
    if (!(checkAmount("A lift's seconds", lift.seconds) > 0)) throw misuse("A lift's seconds", 'above 0', 0);
  }
  const isOurs = typeof physics !== 'function';
  const [step, steepest] = isOurs ? [createStep(physics), steepestGrade(physics)] : [physics, STEEPEST];
  const model = { level, lifts, w: size[0], h: size[1], step, hz, steepest };
  return isOurs || mindsOutlines(model) ? model : { ...model, level: { ...level, shaped: undefined } };
}

export function createRig(level: Level, options: PlatformOptions): Rig {
  return new Rig(createModel(level, options));
}

/** Finds every link for one body, by running its physics tick by tick. */
export function bakePlatforms(level: Level, options: PlatformOptions): PlatformGraph {
  return linkUp(level, options, createRig(level, options));
}

/**
 * The links for a level of the same size whose terrain has changed. It searches only near the changes, and leaves
 * `platforms` as they were.
 */
export function rebakePlatforms(platforms: PlatformGraph, level: Level): PlatformGraph {
  const { options, graph, rig: old, level: before } = platforms;
  const { width, height, terrain } = level;
  if (width !== before.width || height !== before.height)
    throw misuse('level', `of ${before.width} × ${before.height} cells`, `${width} × ${height}`);
  if (terrain === before.terrain)
    throw misuse('level', 'a copy with a terrain of its own', 'the terrain that was baked');
  const rig = new Rig({ ...old.model, level: old.model.level.shaped ? level : { width, height, terrain } });
  const wholeOf = ({ model }: Rig): Uint16Array => (surfacesOf(model.level)?.whole ?? model.level).terrain;
  const [whole, wholeBefore] = [wholeOf(rig), wholeOf(old)];
  const changed: Point[] = [];
  for (let cell = 0; cell < terrain.length; cell++) {
    if (terrain[cell] !== before.terrain[cell] || whole[cell] !== wholeBefore[cell])
      changed.push({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });
  }
  const links = graph.data.edges.flatMap(({ id }) => platforms.link(id) ?? []);
  return linkUp(level, options, rig, new KeptLinks(old, links, rig, changed));
}

function linkUp(level: Level, options: PlatformOptions, rig: Rig, kept?: KeptLinks): PlatformGraph {
  const { spots, ledges } = rig.footing;
  const graph = createGraph({ edgeTypes: EDGE_TYPES });
  for (const { x, y } of spots) graph.addPoint({ x, y });
  for (const { kind, spots: own } of ledges) {
    const climb = { type: 'ladder', cost: Math.max(1, rig.gait.speed / rig.gait.climbSpeed) };
    own.slice(1).forEach((spot, index) => graph.addEdge(own[index], spot, kind === 'ladder' ? climb : {}));
  }
  for (const link of findLinks(rig, kept)) {
    const { type, from, to, ...attributes } = link;
    graph.addEdge(from, to, { type, oneWay: true, cost: costOf(rig, link), attributes: attributes as Attributes });
  }
  return new PlatformGraph(level, options, rig, graph);
}
