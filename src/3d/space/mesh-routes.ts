import { accessOf, type QueryFilter, travellerOf } from '../../character/space/query-filter.ts';
import type { SlicedRoute } from '../../character/space/space.ts';
import type { Box } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { GraphSteps } from '../../nav/graph/graph-steps.ts';
import type { GraphEdge, Leg, Route, RouteResult } from '../../nav/graph/types.ts';
import type { MeshBox } from '../../nav/mesh/avoided.ts';
import { type FloorGraph, widen } from '../../nav/mesh/floor-graph.ts';
import type { MeshSearch, MeshSearchOptions } from '../../nav/mesh/mesh-search.ts';
import { MeshRouter } from '../../nav/mesh/router.ts';
import { separation } from '../../nav/search/space.ts';
import type { Footing } from '../footing.ts';
import type { Floors } from './floors.ts';
import { walkableRoute } from './walkable-route.ts';

/** A goal this many metres beyond a body's edge is still where it can go: a navmesh keeps a little further off walls. */
const GOAL_SLACK = 0.6;
/** What it costs to make a metre of a route walkable, in the budget's units. */
const METRE_WORK = 2;

/** A router for one navmesh and the graph's links. */
interface Linked {
  router: MeshRouter;
  /** The graph's edge for each of the router's links. */
  edges: GraphEdge[];
}

/** Casts of one level share a router, until a game adds a link. */
const shared = new WeakMap<Footing, Map<string, MeshRouter>>();

/** Routes on a cast's navmeshes, with its links and doors as they are now. */
export class MeshRoutes {
  private readonly floors: Floors;
  private readonly floor: FloorGraph;
  private readonly graph: Graph;
  private readonly doors: ReadonlyMap<string, Box>;
  private readonly linked = new Map<Footing, Linked>();
  /** By what a traveller can do. */
  private readonly costs = new Map<Linked, WeakMap<object, { size: number; costs: Float64Array | null }>>();
  private additions = -1;
  private revision = -1;
  private links: GraphEdge[] = [];
  private hasShortCuts = false;

  constructor(floors: Floors, floor: FloorGraph, doors: ReadonlyMap<string, Box>) {
    this.floors = floors;
    this.floor = floor;
    this.graph = floor.graph;
    this.doors = doors;
  }

  /** Whether some link costs less than the distance between its ends. */
  get hasShortCut(): boolean {
    this.catchUp();
    return this.hasShortCuts;
  }

  /** Whether a walk on the floor has been closed, which only the graph knows how to go round. */
  get hasClosedFloor(): boolean {
    for (const edge of this.graph.data.closed) if (edge < this.floor.edgeCount) return true;
    return false;
  }

  /** Builds now what a body's first searches would. */
  prepare(width: number): void {
    this.linkedFor(width).router.prepare();
  }

  /** The search alone. Its links' legs have the router's numbers. */
  search(
    filter: QueryFilter,
    from: Point3,
    to: Point3,
    options: MeshSearchOptions,
    boxes = this.boxesFor(filter),
  ): MeshSearch {
    const linked = this.linkedFor(filter.size);
    const { within, nearest, budget } = options;
    const snap = Math.max(filter.size / 2, this.floors.data.agent.radius) + GOAL_SLACK;
    return linked.router.search(from, to, this.costsFor(linked, filter), { within, nearest, budget, snap, boxes });
  }

  find(filter: QueryFilter, from: Point3, to: Point3, options: MeshSearchOptions): SlicedRoute {
    const boxes = this.boxesFor(filter);
    const { edges } = this.linkedFor(filter.size);
    const named = (leg: Leg): Leg => (leg.edge < 0 ? leg : legOf(edges[leg.edge]));
    return new FinishedRoute(this.search(filter, from, to, options, boxes), (route) =>
      this.walkable({ ...route, legs: route.legs.map(named) }, filter.size, boxes),
    );
  }

  /** Puts a route that the graph found on the body's own navmesh. */
  adopt(search: SlicedRoute, width: number): SlicedRoute {
    const { router } = this.linkedFor(width);
    return new FinishedRoute(search, ({ points, legs, length }) => {
      const route: Route = { points: [], legs: [], length };
      const add = (point: Point3, leg: Leg): void => {
        if (route.points.length > 0 && separation(route.points[route.points.length - 1], point) === 0) return;
        if (route.points.push(point) > 1) route.legs.push(leg);
      };
      add(points[0], WALK);
      legs.forEach((leg, index) => {
        if (this.links.some(({ id }) => id === leg.edge)) return add(points[index + 1], leg);
        const walk = router.search(points[index], points[index + 1], null, { snap: 2 }).finish();
        for (const point of walk.status === 'found' ? walk.points.slice(1) : [points[index + 1]]) add(point, WALK);
      });
      return this.walkable(route, width, []);
    });
  }

  /** How far it is over the floor and its links, round some boxes. Infinity beyond `longest`. */
  distance(from: Point3, to: Point3, boxes: readonly MeshBox[], longest: number): number {
    const { router } = this.linkedFor(0);
    const lengths = Float64Array.from(router.graph.links, ({ length }) => length);
    const route = router.search(from, to, lengths, { snap: 2, boxes, longest }).finish();
    return route.status === 'found' ? route.length : Infinity;
  }

  /** The doors and other things that a body must keep out of. */
  boxesFor({ doors, boxes, size, travel }: QueryFilter): MeshBox[] {
    const barred = new Set(doors);
    if (!travel.abilities.includes('door'))
      for (const id of this.doors.keys()) if (this.graph.doorState(id) !== 'open') barred.add(id);
    return [...[...barred].flatMap((id) => this.doors.get(id) ?? []), ...boxes].map((box) => widen(box, size));
  }

  /** A link carries a body to its very end, so that is put on the real floor. */
  private walkable(tight: Route, width: number, boxes: readonly MeshBox[]): Route {
    const { floors } = this;
    const route = walkableRoute(floors.footingOf(width).surface, tight, boxes);
    const points = route.points.map((point, at) => {
      const isEnd = (route.legs[at - 1]?.edge ?? -1) !== (route.legs[at]?.edge ?? -1);
      return isEnd ? { ...point, z: floors.real.under(point.x, point.y, point.z) } : point;
    });
    return { ...route, points };
  }

  private catchUp(): void {
    const { graph, floor } = this;
    if (this.revision === graph.revision) return;
    this.revision = graph.revision;
    this.costs.clear();
    if (this.additions === graph.data.additions) return;
    this.additions = graph.data.additions;
    this.linked.clear();
    this.links = graph.data.edges.slice(floor.edgeCount).filter((edge) => !floor.isApproach(edge));
    const { points } = graph.data;
    this.hasShortCuts = this.links.some(
      ({ from, to, cost }) => cost < separation(points[from], points[to]) * (1 - 1e-9),
    );
  }

  /** A body takes the drops and jumps that were found for its own size. */
  private linkedFor(width: number): Linked {
    this.catchUp();
    const { floors } = this;
    const footing = floors.footingOf(width);
    let linked = this.linked.get(footing);
    if (linked) return linked;
    const { points } = this.graph.data;
    const own = floors.sizes[floors.plan.rankOf(width)].links;
    const rank = floors.sizes.map(({ links }) => links).lastIndexOf(own);
    const edges = this.links.filter(({ attributes }) => (attributes.foundFor ?? rank) === rank);
    const links = edges.map(({ type, from, to, via, oneWay }) => ({
      type,
      from: points[from],
      to: points[to],
      via: via as Point3[],
      oneWay,
    }));
    const key = JSON.stringify(links);
    const routers = shared.get(footing) ?? new Map<string, MeshRouter>();
    const router = routers.get(key) ?? new MeshRouter(footing.mesh, links);
    if (routers.size === 0) shared.set(footing, routers.set(key, router));
    this.linked.set(footing, (linked = { router, edges }));
    return linked;
  }

  /** Null when it can take none. */
  private costsFor(linked: Linked, filter: QueryFilter): Float64Array | null {
    const { router, edges } = linked;
    if (edges.length === 0) return null;
    const byTravel = this.costs.get(linked) ?? new WeakMap();
    const known = byTravel.get(filter.travel);
    if (known?.size === filter.size) return known.costs;
    const { keys, avoid } = accessOf(filter);
    const steps = this.graph.finderFor(travellerOf(filter), { keys, avoid: { doors: avoid?.doors } })
      .space as unknown as GraphSteps;
    const all = Float64Array.from(router.graph.links, ({ index }) =>
      steps.edgeCost(edges[index], edges[index].from, edges[index].to),
    );
    const costs = all.some((cost) => cost < Infinity) ? all : null;
    // Who may take a link through a door changes with what each carries.
    if (edges.every(({ door }) => door === undefined))
      this.costs.set(linked, byTravel.set(filter.travel, { size: filter.size, costs }));
    return costs;
  }
}

const WALK: Leg = { type: 'walk', edge: -1 };

function legOf({ id, type, door }: GraphEdge): Leg {
  return door === undefined ? { type, edge: id } : { type, edge: id, door };
}

/** A search whose route is reworked when it is found. */
class FinishedRoute implements SlicedRoute {
  work = 0;
  result: RouteResult | undefined;
  private readonly search: SlicedRoute;
  private readonly finish: (route: Route) => Route;

  constructor(search: SlicedRoute, finish: (route: Route) => Route) {
    this.search = search;
    this.finish = finish;
  }

  advance(work: number): void {
    const { search } = this;
    if (this.result) return;
    search.advance(work);
    const { result } = search;
    this.work = search.work;
    if (!result || result.status === 'none') return void (this.result = result);
    this.result = { ...result, ...this.finish(result) };
    this.work += Math.ceil(METRE_WORK * Math.min(result.length, 1000));
  }
}
