import { type Box, distance, type Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import { clamp } from '../../core/maths.ts';
import { BLOCKS_WALKING, cellsUnder, type Level } from '../../level/level.ts';
import { findRooms, type Rooms } from '../../level/rooms.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { CROSSINGS } from '../../nav/graph/ground.ts';
import type { RouteSearch } from '../../nav/graph/route-search.ts';
import { findAway } from '../../nav/queries/away.ts';
import { Frontier } from '../../nav/search/frontier.ts';
import type { Network } from '../../nav/search/space.ts';
import { canSweep, fits, slide, type Walls } from '../../nav/sweep.ts';
import { soundDistance } from '../../sense/hearing.ts';
import type { CompiledScenario } from '../scenario/compiled.ts';
import type { Travel } from '../scenario/travel.ts';
import { Barriers, groundOf } from './barriers.ts';
import { accessOf, type QueryFilter, travellerOf } from './query-filter.ts';
import type { Reached, SearchOptions, Space } from './space.ts';
import { nearestStandable, standingPointsAround } from './standing.ts';
import { WorkBudget } from './work-budget.ts';

/** What a query costs before it searches anything, in the budget's units. */
const QUERY_WORK = 40;

const fingerprints = new WeakMap<Level, string>();

/** A flat level of square cells. */
export class SquareSpace implements Space {
  readonly graph: Graph;
  readonly budget: WorkBudget;
  readonly barriers: Barriers;
  private readonly scenario: CompiledScenario;
  private readonly frontier = new Frontier();
  /** The rooms, with the graph's revision and the walls that had been built or felled when they were found. */
  private known: { rooms: Rooms; revision: number; edits: string } | null = null;

  constructor(scenario: CompiledScenario, graph: Graph) {
    this.scenario = scenario;
    this.graph = graph;
    this.budget = new WorkBudget(scenario.budget);
    this.barriers = new Barriers(
      graph,
      [...scenario.rules.kinds.values()].some(({ blocks }) => blocks),
    );
  }

  get fingerprint(): string {
    const { level } = this.scenario;
    if (!fingerprints.has(level)) fingerprints.set(level, hash([level.width, level.terrain]));
    return fingerprints.get(level) as string;
  }

  toGame(point: Point): Point {
    return this.scenario.frame.toGame(point);
  }

  fromGame(point: Point): Point {
    return this.scenario.frame.toCells(point);
  }

  clamp({ x, y }: Point, out: Point = { x: 0.5, y: 0.5 }): Point {
    const { width, height } = this.scenario.level;
    out.x = clamp(x, 0, width - 1e-6);
    out.y = clamp(y, 0, height - 1e-6);
    return out;
  }

  distance(from: Point, to: Point): number {
    return distance(from, to);
  }

  lineOfSight(from: Point, to: Point): boolean {
    return this.barriers.clearLine(from, to);
  }

  soundDistance(from: Point, to: Point, most: number): number {
    return soundDistance(this.barriers.toSight, from, to, most);
  }

  hasTerrain(place: Point, terrain: string): boolean {
    const bit = this.scenario.level.terrainNames.indexOf(terrain);
    return bit >= 0 && (this.barriers.terrainAt(place) & (1 << bit)) !== 0;
  }

  rooms(): Rooms {
    const { graph, scenario, known } = this;
    if (known?.revision === graph.revision) return known.rooms;
    const { changed, terrain, plan } = groundOf(graph);
    const isFlipped = (cell: number): boolean =>
      !(terrain[cell] & BLOCKS_WALKING) !== !(plan.terrain[cell] & BLOCKS_WALKING);
    const edits = [...changed].filter(isFlipped).join();
    const doors = scenario.navigation.doors?.map(({ box }) => box);
    const rooms =
      edits === ''
        ? scenario.rooms()
        : edits === known?.edits
          ? known.rooms
          : findRooms({ ...scenario.level, terrain }, doors);
    this.known = { rooms, revision: graph.revision, edits };
    return rooms;
  }

  isClear(body: Box, to: Point, mask: number): boolean {
    return canSweep(this.barriers.against(mask), body, to);
  }

  sweep(body: Box, { x, y }: Point, mask: number): Point {
    return slide(this.barriers.against(mask), body, x, y);
  }

  nearestStandable(body: Box, mask: number): Point | null {
    return nearestStandable(this.barriers.against(mask), this.scenario.level, body);
  }

  isUniform({ mask, mindsTerrain }: Travel): boolean {
    const { plan, presentTerrains } = groundOf(this.graph);

    return (
      plan.costs === null &&
      !mindsTerrain &&
      (presentTerrains & CROSSINGS & ~mask) === 0 &&
      this.graph.data.closed.size === 0
    );
  }

  findRoute(
    filter: QueryFilter,
    from: Point,
    to: Point,
    { costMultiplier, ...options }: SearchOptions = {},
  ): RouteSearch {
    const access = { ...accessOf(filter), toll: costMultiplier };
    return filter.graph.search(this.clamp(from), this.clamp(to), travellerOf(filter), access, options);
  }

  reachable(filter: QueryFilter, from: Point, to: Point, within?: number): boolean {
    this.budget.spend(QUERY_WORK + filter.graph.data.doors.size);
    return filter.graph.connects(this.clamp(from), this.clamp(to), travellerOf(filter), {
      ...accessOf(filter),
      within,
    });
  }

  explain(filter: QueryFilter, from: Point, to: Point): string | undefined {
    return filter.graph.explain(this.clamp(from), this.clamp(to), travellerOf(filter), accessOf(filter))?.text;
  }

  /** Steps go along the four axes. A body that stands partly on a blocked cell starts from the nearest point beside it. */
  flood(
    filter: QueryFilter,
    from: Point,
    visit: (place: Reached) => boolean,
    shuns?: (cell: Point) => boolean,
  ): Reached | null {
    const { frontier } = this;
    const { width, cellCount } = groundOf(filter.graph);
    const walls = knownWalls(filter, shuns);
    const size = Math.ceil(filter.size);
    const half = size / 2;
    const isOpen = (left: number, top: number): boolean =>
      !walls.isSolid(left, top) && (size === 1 || fits(walls, { x: left + half, y: top + half, w: size, h: size }));
    const cells: Network = {
      nodeCount: cellCount,
      offerSteps(cell, _, steps) {
        const left = cell % width;
        const top = (cell - left) / width;
        if (isOpen(left + 1, top)) steps.add(cell + 1, 1);
        if (isOpen(left, top + 1)) steps.add(cell + width, 1);
        if (isOpen(left - 1, top)) steps.add(cell - 1, 1);
        if (isOpen(left, top - 1)) steps.add(cell - width, 1);
      },
    };
    const start = standingPointsAround(from, size).find(({ x, y }) => isOpen(x - half, y - half));
    if (!start) return null;
    const placeOf = (cell: number): Reached => ({
      x: (cell % width) + half,
      y: Math.floor(cell / width) + half,
      steps: frontier.costOf(cell),
    });
    frontier.begin(cells, [(start.y - half) * width + start.x - half], {
      estimate: () => 0,
      isGoal: (cell) => visit(placeOf(cell)),
    });
    const slot = frontier.run(cells);
    this.budget.spend(QUERY_WORK + frontier.work);
    return slot < 0 ? null : placeOf(frontier.nodes[slot]);
  }

  refuge(filter: QueryFilter, from: Point, threat: Point, steps: number): Point | null {
    const finder = filter.graph.finderFor(travellerOf(filter), accessOf(filter));
    const way = findAway(finder, this.clamp(from), this.clamp(threat), steps);
    this.budget.spend(QUERY_WORK + 8 * finder.space.frontier.work);
    const end = way.status === 'none' ? undefined : way.points.at(-1);
    return end ? { x: end.x, y: end.y } : null;
  }
}

/** The cells that a body cannot simply move onto, even after opening a door. */
function knownWalls({ graph, travel: { mask }, doors, boxes }: QueryFilter, shuns?: (cell: Point) => boolean): Walls {
  const ground = groundOf(graph);
  const { terrain, width, height } = ground;
  const barred = new Set(boxes.flatMap(cellsUnder).map(({ x, y }) => y * width + x));
  const isBarred = (cell: number): boolean =>
    (barred.size > 0 && barred.has(cell)) ||
    (doors.length > 0 && ground.doorsUnder(cell, 1).some((id) => doors.includes(id)));
  return {
    isSolid: (x, y) =>
      x < 0 ||
      y < 0 ||
      x >= width ||
      y >= height ||
      (terrain[y * width + x] & mask) !== 0 ||
      isBarred(y * width + x) ||
      (shuns !== undefined && shuns({ x: x + 0.5, y: y + 0.5 })),
  };
}
