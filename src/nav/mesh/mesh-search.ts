import { norm } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import { BudgetedSearch } from '../graph/budgeted-search.ts';
import type { Route, RouteResult } from '../graph/types.ts';
import type { FindOptions } from '../search/path-search.ts';
import type { Sliced } from '../search/sliced.ts';
import { separation } from '../search/space.ts';
import { Avoided, type MeshBox } from './avoided.ts';
import { entryTowards, wallEntries } from './goal-points.ts';
import { EXHAUSTED, MeshFrontier, PAUSED } from './mesh-frontier.ts';
import type { MeshPoint } from './nav-mesh.ts';
import { turn } from './outline.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

export interface MeshSearchOptions extends FindOptions {
  /** How far a goal may be from the mesh, as seen from above, and still count as reached. 1 unless given. */
  snap?: number;
  /** Boxes to keep the route out of. Make them wider by the width of the body. */
  boxes?: readonly MeshBox[];
  /** It gives up on routes that cost more than this. */
  longest?: number;
}

const SET_UP_WORK = 12;
const POLYGON_WORK = 2;
/** The most points on walls, at the rim of a range, that are tried as goals. */
const MOST_WALL_ENTRIES = 8;
/** Of places that are this close to being the nearest, the cheapest to reach is taken. */
const AS_NEAR = 0.05;

/** One search of a navmesh. A link's leg has its index as `edge`. */
export class MeshSearch extends BudgetedSearch {
  private readonly graph: VisibilityGraph;
  private readonly spare: MeshFrontier[];
  private readonly linkCosts: Float64Array | null;
  private readonly target: Point3;
  private readonly options: MeshSearchOptions;
  protected readonly course: Sliced<RouteResult>;

  /** It takes a frontier from `spare` if it needs one, and puts it back at the end. */
  constructor(
    graph: VisibilityGraph,
    spare: MeshFrontier[],
    linkCosts: Float64Array | null,
    from: Point3,
    to: Point3,
    options: MeshSearchOptions,
  ) {
    super();
    this.graph = graph;
    this.spare = spare;
    this.linkCosts = linkCosts;
    this.target = { x: to.x, y: to.y, z: to.z };
    this.options = options;
    this.course = this.run(graph.mesh.nearest(from));
  }

  private *run(start: MeshPoint | null): Sliced<RouteResult> {
    const { graph, target, linkCosts } = this;
    const { mesh, surface } = graph;
    const { within = 0, nearest = false, snap = 1, boxes = [] } = this.options;
    this.work += SET_UP_WORK;
    if (!start) return { status: 'none', reason: 'start-blocked' };
    if (within > 0 && separation(start, target) <= within) return straightRoute(start, start);
    const avoided = boxes.length > 0 ? new Avoided(surface, boxes, start) : null;
    let goal = mesh.nearest(target);
    if (goal && norm(goal.x - target.x, goal.y - target.y) > Math.max(snap, within)) goal = null;
    const ceiling = this.ceiling();
    const end = within > 0 ? entryTowards(surface, start, target, within) : goal;
    if (end && (ceiling === Infinity || separation(start, end) <= ceiling - within) && surface.reaches(start, end))
      if (!avoided || avoided.blocking(start.polygon, start.x, start.y, end.x, end.y) < 0)
        return straightRoute(start, end);

    const own = mesh.region[start.polygon];
    let regions: Set<number> | undefined;
    const isJoined = ({ polygon }: Pick<MeshPoint, 'polygon'>): boolean =>
      mesh.region[polygon] === own || (regions ??= graph.regionsFrom(own, linkCosts)).has(mesh.region[polygon]);
    const frontier = this.spare.pop() ?? new MeshFrontier(graph);
    frontier.begin(start, avoided, linkCosts);
    const goals = within > 0 ? nearestOf(wallEntries(mesh, target, within).filter(isJoined), start) : [];
    if (goal && isJoined(goal)) goals.push(goal);
    if (within > 0)
      frontier.onExpand = (node): void => {
        const entry = entryTowards(surface, frontier.pointOf(node), target, within);
        frontier.work += POLYGON_WORK * surface.visited;
        if (entry) frontier.addGoal(entry, node);
      };
    let node = goals.length > 0 ? yield* this.seek(frontier, goals, within > 0 || !goal ? target : goal) : EXHAUSTED;
    let fallsShort = false;
    if (node === EXHAUSTED && (nearest || within > 0)) {
      node = yield* this.seekNearest(frontier, avoided, isJoined, nearest ? Infinity : within);
      fallsShort = node >= 0 && separation(frontier.pointOf(node), target) > within;
    }
    this.work += Math.ceil(frontier.work);
    const route = node === EXHAUSTED ? null : this.routeTo(frontier, node === PAUSED ? frontier.closest : node);
    this.spare.push(frontier);
    if (!route)
      return { status: 'none', reason: goal && (avoided?.holding(goal) ?? -1) < 0 ? 'disconnected' : 'goal-blocked' };
    if (node === PAUSED) return { status: 'partial', reason: 'budget', ...route };
    return fallsShort
      ? { status: 'partial', reason: 'nearest', ...route }
      : { status: 'found', points: route.points, legs: route.legs, length: route.length };
  }

  /** The least cost from the start of a link that is cheaper than its span, such as a teleport, to the target. */
  private ceiling(): number {
    const { linkCosts, target } = this;
    const { links } = this.graph;
    let least = Infinity;
    for (let link = 0; linkCosts && link < links.length; link++) {
      const { from, to, length, oneWay } = links[link];
      if (linkCosts[link] < length)
        least = Math.min(
          least,
          linkCosts[link] + Math.min(separation(to, target), oneWay ? Infinity : separation(from, target)),
        );
    }
    return least;
  }

  /** Gives what `MeshFrontier.run` does, with PAUSED only at the request's own budget. */
  private *seek(frontier: MeshFrontier, goals: readonly MeshPoint[], centre: Point3): Sliced<number> {
    const { budget = Infinity, within = 0, longest = Infinity } = this.options;
    let range = within;
    for (const goal of goals) if (goal !== centre) range = Math.max(range, separation(goal, centre));
    const ceiling = this.ceiling();
    frontier.aim(centre, range, ceiling === Infinity ? ceiling : ceiling - range - separation(centre, this.target));
    for (const goal of goals) frontier.addGoal(goal);
    if (within === 0 && ceiling === Infinity && !this.options.boxes?.length) frontier.useLandmarks();
    for (;;) {
      const node = frontier.run(this.granted - this.work, budget, longest);
      if (node !== PAUSED || frontier.expansions >= budget) return node;
      // Whole units are handed over, and the rest kept, so that the total is the same however it was sliced.
      const done = Math.floor(frontier.work);
      frontier.work -= done;
      yield done;
    }
  }

  /** Tries places ever further from the target, up to a limit, until one can be reached. */
  private *seekNearest(
    frontier: MeshFrontier,
    avoided: Avoided | null,
    isJoined: (point: Pick<MeshPoint, 'polygon'>) => boolean,
    limit: number,
  ): Sliced<number> {
    const { target } = this;
    const { mesh } = this.graph;
    const start = frontier.pointOf(this.graph.waypoints.count);
    // Only a box that has been in the way can bound the floor in reach, so all of that floor is searched first.
    if (avoided) {
      const node = yield* this.seek(frontier, [], target);
      if (node !== EXHAUSTED) return node;
    }
    const furthest = Math.min(limit, separation(start, target) + AS_NEAR);
    for (
      let tried = -1, reach = Math.min(2, furthest);
      tried < furthest;
      tried = reach, reach = Math.min(2 * reach, furthest)
    ) {
      const near = mesh.grid.within(target.x - reach, target.y - reach, target.x + reach, target.y + reach);
      const places = near
        .filter((polygon) => isJoined({ polygon }))
        .flatMap((polygon) => [
          mesh.nearestOn(polygon, target.x, target.y),
          ...frontier.met.flatMap((box) => avoided?.sidesOn(box, polygon, target) ?? []),
        ])
        .concat(start)
        .map((point) => ({ point, gap: separation(point, target) }))
        .filter(({ gap }) => gap > tried && gap <= reach)
        .sort((a, b) => a.gap - b.gap);
      yield POLYGON_WORK * near.length * (1 + frontier.met.length);
      for (let first = 0, last = 0; first < places.length; first = last) {
        while (last < places.length && last < first + 4 && places[last].gap <= places[first].gap + AS_NEAR) last++;
        const node = yield* this.seek(
          frontier,
          places.slice(first, last).map(({ point }) => point),
          target,
        );
        if (node !== EXHAUSTED) return node;
        yield 0;
      }
    }
    return EXHAUSTED;
  }

  private routeTo(frontier: MeshFrontier, end: number): Route {
    const { links, waypoints } = this.graph;
    const chain = frontier.trace(end);
    const route: Route = { points: [copyOf(frontier.pointOf(chain[0]))], legs: [], length: 0 };
    const { points, legs } = route;
    for (let at = 1; at < chain.length; at++) {
      const point = copyOf(frontier.pointOf(chain[at]));
      if (frontier.cameByLink(chain[at])) {
        const place = chain[at] - waypoints.cornerCount;
        const { via, type, index } = links[place >> 1];
        for (const bend of [...(place % 2 === 1 ? via : [...via].reverse()), point]) {
          points.push(copyOf(bend));
          legs.push({ type, edge: index });
        }
        route.length += (this.linkCosts as Float64Array)[place >> 1];
        continue;
      }
      const last = points[points.length - 1];
      if (
        at + 1 < chain.length &&
        !frontier.cameByLink(chain[at + 1]) &&
        isOnWay(last, point, frontier.pointOf(chain[at + 1]))
      )
        continue;
      const length = separation(last, point);
      if (length === 0) continue;
      points.push(point);
      legs.push({ type: 'walk', edge: -1 });
      route.length += length;
    }
    return route;
  }
}

function nearestOf(points: MeshPoint[], start: Point3): MeshPoint[] {
  return points.sort((a, b) => separation(start, a) - separation(start, b)).slice(0, MOST_WALL_ENTRIES);
}

function copyOf({ x, y, z }: Point3): Point3 {
  return { x, y, z };
}

/** Whether the middle one of three points is no corner, as seen from above. */
function isOnWay(a: Point3, b: Point3, c: Point3): boolean {
  return Math.abs(turn(a, b, c)) < 1e-9 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) >= 0;
}

function straightRoute(from: Point3, to: Point3): RouteResult {
  const length = separation(from, to);
  return length === 0
    ? { status: 'found', points: [copyOf(from)], legs: [], length }
    : { status: 'found', points: [copyOf(from), copyOf(to)], legs: [{ type: 'walk', edge: -1 }], length };
}
