import { isSamePlace, MutableBox, norm, placeOf, type Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import { giveUpTurn } from '../../nav/follow/turns.ts';
import type { Route } from '../../nav/graph/types.ts';
import type { FindOptions } from '../../nav/search/path-search.ts';
import { runsInto } from '../../nav/sweep.ts';
import { ON_FOOT } from '../scenario/travel.ts';
import type { Obstacle, QueryFilter } from '../space/query-filter.ts';
import type { SlicedRoute } from '../space/space.ts';
import { enter, NO_CORNERS, sectionsOf, walkAlong } from './corridor.ts';
import { startSection } from './links.ts';
import { type Failure, Manner, Move, type Section } from './move-table.ts';
import { type Movers, RETRY_EVERY } from './movers.ts';

/** The furthest, in cells, that it looks for a straight way before it searches; and where ground differs in cost. */
const STRAIGHT = { far: 32, near: 2 };
/** Seconds for which a failure is remembered: with no way there, and with a body in the way. */
const REMEMBERED = { unreachable: RETRY_EVERY, blocked: 30 };
const MOST_FAILURES = 8;
/** What it costs to set a search up and to take its route, in the budget's units. */
const ROUTE_WORK = 100;
const STRAIGHT_WALK = walkAlong(NO_CORNERS);
/** After waiting so many seconds for a route, it starts straight for the goal, if that is open for so many cells. */
const IMPATIENT = { seconds: 0.3, cells: [8, 4] };

/** A search that has outlasted a tick. It is plain data, from which the search can be run again up to where it was. */
export interface LongSearch extends Pick<QueryFilter, 'doors' | 'boxes'> {
  id: string;
  from: Point;
  to: Point;
  options: FindOptions;
  /** The work that it has been granted so far. */
  granted: number;
  /** The version of the graph, and how often a change to that has made it start again. */
  version: number;
  restarts: number;
}

/** Finds the routes that bodies need, as the budget allows, and remembers the goals that they cannot reach. */
export class PathRequests {
  long: LongSearch | null = null;
  /** The cost multipliers of this tick's requests, by id. */
  readonly multipliers = new Map<string, (point: number) => number>();
  private readonly movers: Movers;
  private readonly goal = new MutableBox();
  private running: { of: LongSearch; search: SlicedRoute } | null = null;

  constructor(movers: Movers) {
    this.movers = movers;
  }

  /** Gives a body a straight corridor, if its goal is within `range` and nothing is in between. */
  goStraight(row: number, range = STRAIGHT.far): boolean {
    const { movers } = this;
    const { table, moves, world } = movers;
    const { goal } = this;
    goal.x = moves.goalX[row];
    goal.y = moves.goalY[row];
    if (table.hasHeight) goal.z = moves.goalZ[row];
    const isForced = (moves.manner[row] & Manner.straight) !== 0;
    if (!isForced && !this.isStraight(row, goal, moves.manner[row], range)) return false;
    if (moves.avoid[row]?.some((body) => runsInto(table.boxOf(row), goal, body))) return false;
    this.take(row, STRAIGHT_WALK);
    table.aimX[row] = goal.x;
    table.aimY[row] = goal.y;
    table.aimZ[row] = moves.goalZ[row];
    moves.isSwept[row] = isForced ? 0 : 1;
    moves.lookAt[row] = world.tick;
    if (this.long?.id === world.rows[row].id) this.long = null;
    return true;
  }

  isStraight(row: number, goal: MutableBox, manner: number, range = STRAIGHT.far): boolean {
    const { table, moves, world } = this.movers;
    const { walls, travel, traits } = world.archetypeAt(row);
    const { space } = world;
    const off = norm(goal.x - table.x[row], goal.y - table.y[row]);
    if (off > range || manner & Manner.costed || (moves.section[row]?.way ?? 'walk') !== 'walk') return false;
    const isShortest = traits?.hasMap && !space.hasLinks && space.isUniform(travel);
    space.budget.spend(off >> 2);
    if (isShortest) return walls.isClearBox(table.boxOf(row), goal);
    const onFoot = space.barriers.against(ON_FOOT.mask);
    return off <= STRAIGHT.near && space.graph.data.closed.size === 0 && onFoot.isClear(table.boxOf(row), goal);
  }

  /** Whether no wall lies on the straight way to a body's goal. */
  isOpen(row: number): boolean {
    const { table, world } = this.movers;
    return world.archetypeAt(row).walls.isClear(table.boxOf(row), this.movers.goalOf(row));
  }

  /** One try at getting a body the route that it needs. */
  serve(row: number): void {
    const { movers } = this;
    const { moves, world, table } = movers;
    const { budget } = world.space;
    const id = table.id[row];
    if (this.long?.id !== id && this.goStraight(row)) return;
    if ((this.long && this.long.id !== id) || !budget.allows(id)) return this.wait(row);
    const costMultiplier = this.multipliers.get(id);
    const filter = this.filterOf(row);
    const job = this.jobFor(row, filter);
    const { graph, size, travel } = filter;
    const { from, to, doors, boxes } = job;
    const { within, nearest } = job.options;
    const search =
      this.running?.of === job
        ? this.running.search
        : world.space.findRoute({ graph, size, travel, doors, boxes }, from, to, { within, nearest, costMultiplier });
    if (this.running?.of !== job && job.granted > 0) search.advance(job.granted);
    const before = search.work;
    // A multiplier is not data, so its search cannot be kept. Each restart doubles the slice, so that a search ends.
    const grant = costMultiplier ? Infinity : budget.slice * (1 << Math.min(job.restarts, 16));
    search.advance(grant);
    budget.spend(ROUTE_WORK + search.work - before + filter.doors.length);
    this.long = search.result ? null : { ...job, granted: job.granted + grant };
    this.running = this.long && { of: this.long, search };
    if (!search.result) return;
    if (search.result.status === 'none') return this.fail(row);
    this.follow(row, search.result, filter);
    moves.routedX[row] = to.x;
    moves.routedY[row] = to.y;
  }

  /** Drops the long search if nobody is waiting for it any more. */
  tidy(): void {
    const row = this.long && this.movers.world.thing(this.long.id);
    const { moves } = this.movers;
    if (!row || !moves.needsRoute[row.index] || moves.state[row.index] !== Move.moving) this.long = null;
    if (this.multipliers.size > 0) this.multipliers.clear();
  }

  follow(row: number, route: Route & { status: string }, filter: QueryFilter): void {
    const { table, moves, world } = this.movers;
    const { travel, traits } = world.archetypeAt(row);
    const here = this.movers.positionOf(row);
    this.take(row, sectionsOf(this.movers, row, route, filter.graph) ?? walkAlong(table.corridorOf([here, here])));
    moves.isPartial[row] = route.status === 'found' ? 0 : 1;
    const isFree = traits?.hasMap && world.space.isUniform(travel) && !(moves.manner[row] & Manner.costed);
    moves.isExact[row] = isFree && !moves.avoid[row]?.length ? 0 : 1;
  }

  /** With the standing bodies that it has found in its way, as long as they stay. */
  filterOf(row: number, more: readonly Obstacle[] = []): QueryFilter {
    const { movers } = this;
    const filter = movers.surroundings.filterOf(movers.world.rows[row]);
    const bodies = [...(movers.moves.avoid[row] ?? []).filter((body) => movers.isInPlace(body)), ...more];
    return bodies.length === 0 ? filter : { ...filter, boxes: [...filter.boxes, ...bodies] };
  }

  isReachable(row: number, goal: Point, within: number, filter = this.filterOf(row)): boolean {
    return this.movers.world.space.reachable(filter, this.movers.positionOf(row), goal, searchRange(within));
  }

  /** Ends a request that cannot be met. */
  fail(row: number, blocker: Obstacle | null = null): void {
    this.movers.rest(row, Move.failed, blocker);
    this.remember(row, this.movers.goalOf(row), blocker);
  }

  remember(row: number, goal: Point, blocker: Obstacle | null = null): void {
    const { movers } = this;
    const { moves, world } = movers;
    const until = movers.after(blocker ? REMEMBERED.blocked : REMEMBERED.unreachable);
    const others = (moves.failures[row] ?? []).filter((one) => one.until > world.tick && !isSamePlace(one, goal));
    moves.failures[row] = [{ ...placeOf(goal), until, version: world.space.graph.version, blocker }, ...others].slice(
      0,
      MOST_FAILURES,
    );
  }

  /** The failure to reach a goal, if nothing has happened since that could mend it. */
  recall(row: number, goal: Point): Failure | undefined {
    const { movers } = this;
    const { tick, space } = movers.world;
    return movers.moves.failures[row]?.find(
      (one) =>
        isSamePlace(one, goal) &&
        one.until > tick &&
        (one.blocker ? movers.isInPlace(one.blocker) : one.version === space.graph.version),
    );
  }

  private jobFor(row: number, { graph: { version }, doors, boxes }: QueryFilter): LongSearch {
    const { movers, long } = this;
    const { moves, table } = movers;
    if (long?.version === version) return long;
    const within = moves.manner[row] & Manner.touch ? undefined : searchRange(moves.within[row]);
    const options = { within, nearest: (moves.manner[row] & Manner.nearest) !== 0 };
    const [from, to] = [movers.positionOf(row), movers.goalOf(row)];
    return {
      id: table.id[row],
      from,
      to,
      options,
      doors,
      boxes,
      granted: 0,
      version,
      restarts: long ? long.restarts + 1 : 0,
    };
  }

  private take(row: number, section: Section): void {
    const { movers } = this;
    const { moves } = movers;
    if (moves.section[row]) giveUpTurn(movers.turns, movers.table.id[row]);
    moves.needsRoute[row] = moves.isPartial[row] = moves.isExact[row] = moves.isStale[row] = 0;
    moves.routedX[row] = moves.goalX[row];
    moves.routedY[row] = moves.goalY[row];
    startSection(movers, row, section);
  }

  /** It keeps to its old route meanwhile. With none it faces the goal and, before long, starts towards it. */
  private wait(row: number): void {
    const { table, moves, world } = this.movers;
    if (table.corridor[row] || moves.section[row]) return;
    table.face(row, moves.goalX[row] - table.x[row], moves.goalY[row] - table.y[row]);
    if (++moves.stalled[row] !== Math.ceil(IMPATIENT.seconds * world.hz) || moves.manner[row] & Manner.costed) return;
    const here = this.movers.positionOf(row);
    const { x, y } = here;
    const onFoot = world.space.barriers.against(ON_FOOT.mask | Terrain.hazard);
    const ends = IMPATIENT.cells.map((cells) => Math.min(cells, this.movers.distanceToGoal(row)));
    const end = ends
      .map((cells) => ({ x: x + table.facingX[row] * cells, y: y + table.facingY[row] * cells }))
      .find((point) => onFoot.isClear(table.boxOf(row), point));
    if (end) enter(this.movers, row, walkAlong(table.corridorOf([here, world.space.clamp(end, undefined, here)])));
  }
}

/** Nearer than a cell, the goal's own cell is the only one sure to be in range. */
function searchRange(within: number): number | undefined {
  return within >= 1 ? within : undefined;
}
