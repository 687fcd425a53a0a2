import { type Box, distance, placeOf, type Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import type { Rooms } from '../../level/rooms.ts';
import type { GraphSpace } from '../../nav/graph/graph-space.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { RouteSearch } from '../../nav/graph/route-search.ts';
import { findAway } from '../../nav/queries/away.ts';
import { Frontier } from '../../nav/search/frontier.ts';
import type { Network } from '../../nav/search/space.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import type { Travel } from '../scenario/travel.ts';
import type { Barriers } from './barriers.ts';
import type { Cells } from './cells.ts';
import { accessOf, isSameFilter, type QueryFilter, travellerOf } from './query-filter.ts';
import type { Reached, SearchOptions, SlicedRoute, Space } from './space.ts';
import { WorkBudget } from './work-budget.ts';

/** What a query costs before it searches anything, in the budget's units. */
export const QUERY_WORK = 40;

/** How far from its centre a solid cell is looked at, which is just outside a hexagon. */
const BEFORE_WALL = 0.6;

/** The part of a space that its graph, its cells and its barriers answer for, whatever their shape. */
export abstract class BaseSpace implements Space {
  readonly graph: Graph;
  readonly budget: WorkBudget;
  readonly hasHeight: boolean = false;
  readonly isFinerThanGraph: boolean = false;
  abstract readonly barriers: Barriers;
  abstract readonly cells: Cells;
  abstract readonly fingerprint: string;
  protected readonly scenario: CompiledScenario;
  /** For floods, whose visitors may search the graph. */
  protected readonly frontier = new Frontier();
  private latest: { filter: QueryFilter; revision: number; space: GraphSpace } | null = null;

  constructor(scenario: CompiledScenario, graph: Graph, budget = new WorkBudget(scenario.budget)) {
    this.scenario = scenario;
    this.graph = graph;
    this.budget = budget;
  }

  abstract clamp(point: Point, out?: Point, near?: Point): Point;
  abstract lineOfSight(from: Point, to: Point): boolean;
  abstract soundDistance(from: Point, to: Point, most: number): number;
  abstract rooms(): Rooms;
  abstract nearestStandable(body: Box, mask: number): Point | null;
  abstract isUniform(travel: Travel): boolean;
  abstract readonly hasLinks: boolean;

  toGame(point: Point): Point {
    return this.scenario.frame.toGame(point);
  }

  fromGame(point: Point): Point {
    return this.scenario.frame.toCells(point);
  }

  nameOf(place: Point): string {
    return Object.values(this.toGame(place)).map(Math.round).join();
  }

  distance(from: Point, to: Point): number {
    return distance(from, to);
  }

  floorAt(_x: number, _y: number, z: number): number {
    return z;
  }

  showsCell(eye: Point, cell: number): boolean {
    const centre = this.cells.centreOf(cell);
    if (!(this.cells.terrainOf(cell) & Terrain.solid)) return this.lineOfSight(eye, centre);
    const share = BEFORE_WALL / distance(eye, centre);
    return this.lineOfSight(eye, {
      ...centre,
      x: centre.x + (eye.x - centre.x) * share,
      y: centre.y + (eye.y - centre.y) * share,
    });
  }

  hasTerrain(place: Point, terrain: string): boolean {
    const [bit, cell] = [this.scenario.level.terrainNames.indexOf(terrain), this.cells.at(place)];
    return bit >= 0 && ((cell < 0 ? Terrain.solid : this.cells.terrainOf(cell)) & (1 << bit)) !== 0;
  }

  isClear(body: Box, to: Point, mask: number): boolean {
    return this.barriers.against(mask).isClear(body, to);
  }

  sweep(body: Box, { x, y }: Point, mask: number): Point {
    return this.barriers.against(mask).slide(body, x, y);
  }

  findRoute(filter: QueryFilter, from: Point, to: Point, options: SearchOptions = {}): SlicedRoute {
    const { graph } = filter;
    const toll = options.costMultiplier;
    const space = toll ? graph.spaceFor(travellerOf(filter), { ...accessOf(filter), toll }) : this.viewFor(filter);
    return new RouteSearch(space, graph.cache.slicedFrontier, ...this.ends(from, to), options);
  }

  reachable(filter: QueryFilter, from: Point, to: Point, within?: number): boolean {
    this.budget.spend(QUERY_WORK + filter.doors.length);
    return this.viewFor(filter).connects(...this.ends(from, to), within);
  }

  reachableFrom(filter: QueryFilter, from: Point): (to: Point, within?: number) => boolean {
    // In 3D the graph is not the last word.
    if (this.hasHeight) return (to, within) => this.reachable(filter, from, to, within);
    this.budget.spend(QUERY_WORK + filter.doors.length);
    const space = this.viewFor(filter);
    const here = this.clamp(from);
    const start = space.locate(here, 'start');
    if (start < 0) return () => false;
    const reach = space.reach([start]);
    return (to, within = 0) => {
      this.budget.spend(1);
      const there = this.clamp(to);
      return distance(here, there) <= within || space.goalsAt(there, within).some((goal) => reach.has(goal));
    };
  }

  explain(filter: QueryFilter, from: Point, to: Point): string | undefined {
    return filter.graph.explain(...this.ends(from, to), travellerOf(filter), accessOf(filter))?.text;
  }

  flood(
    filter: QueryFilter,
    from: Point,
    visit: (place: Reached) => boolean,
    shuns?: (cell: Point) => boolean,
  ): Reached | null {
    const space = this.viewFor(filter);
    space.catchUp();
    const start = space.locate(this.clamp(from), 'start');
    if (start < 0) return null;
    const pointOf = (node: number): Point => this.spotOf(space.positionOf(node));
    const allowed: Network = {
      nodeCount: space.nodeCount,
      offerSteps: (node, _, steps) =>
        space.offerSteps(node, false, { add: (next, cost) => shuns?.(pointOf(next)) || steps.add(next, cost) }),
    };
    return this.floodOver(allowed, start, (node, steps) => ({ ...pointOf(node), steps }), visit);
  }

  refuge(filter: QueryFilter, from: Point, threat: Point, steps: number): Point | null {
    const finder = filter.graph.finderFor(travellerOf(filter), accessOf(filter));
    const way = findAway(finder, ...this.ends(from, threat), steps);
    this.budget.spend(QUERY_WORK + 8 * finder.space.frontier.work);
    const end = way.status === 'none' ? undefined : way.points.at(-1);
    return end ? this.spotOf(end) : null;
  }

  spotOf(point: Point): Point {
    return this.hasHeight ? placeOf(point) : { x: point.x, y: point.y };
  }

  /** Visits a network's nodes from `start`, nearest first, until `visit` accepts one. */
  protected floodOver(
    network: Network,
    start: number,
    toPlace: (node: number, steps: number) => Reached,
    visit: (place: Reached) => boolean,
  ): Reached | null {
    const { frontier } = this;
    const reached = (node: number): Reached => toPlace(node, frontier.costOf(node));
    frontier.begin(network, [start], { estimate: () => 0, isGoal: (node) => visit(reached(node)) });
    const slot = frontier.run(network);
    this.budget.spend(QUERY_WORK + frontier.work);
    return slot < 0 ? null : reached(frontier.nodes[slot]);
  }

  /** The graph as a filter lets a body see it. Queries come in runs with one filter, so the latest is kept. */
  private viewFor(filter: QueryFilter): GraphSpace {
    const { latest } = this;
    const { graph } = filter;
    if (latest?.revision === graph.revision && isSameFilter(latest.filter, filter)) return latest.space;
    this.latest = { filter, revision: graph.revision, space: graph.spaceFor(travellerOf(filter), accessOf(filter)) };
    return this.latest.space;
  }

  protected ends(from: Point, to: Point): [from: Point, to: Point] {
    return [this.clamp(from), this.clamp(to, undefined, from)];
  }
}
