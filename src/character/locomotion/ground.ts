import type { Point } from '../../core/geometry.ts';
import { clone } from '../../core/plain-data.ts';
import type { Turns } from '../../nav/follow/turns.ts';
import type { Thing } from '../../rules/thing.ts';
import { placesWithin, type Reached } from '../space/space.ts';
import type { Row } from '../world/row.ts';
import type { World } from '../world/world.ts';
import { canCloseIn, closeIn, isThere } from './arrival.ts';
import { isCornered, keepCourse } from './course.ts';
import { AS_SENT, HostMoves } from './host-moves.ts';
import { cross, endCrossing } from './links.ts';
import { LocalAvoidance, stopAtBodies } from './local-avoidance.ts';
import type { Locomotion, MoveOptions, MoveStatus, SteeringManner, Surroundings } from './locomotion.ts';
import { ARRIVED, Driver, Manner, Move, Safety, TRIM } from './move-table.ts';
import { Movers } from './movers.ts';
import { type LongSearch, PathRequests } from './path-requests.ts';
import { MoveRequests, STATUSES } from './requests.ts';
import { type KnownCost, RouteCosts } from './route-costs.ts';
import { noteTurns } from './steadiness.ts';
import { goAside, makeWayFor, stepOut } from './step-aside.ts';
import { isStrideClear, walk } from './walking.ts';

/** All that ground locomotion keeps besides its columns. It is plain data, and is never changed once it is given out. */
export interface GroundState {
  lag: number;
  turns: Turns;
  search: LongSearch | null;
  costs?: KnownCost[];
  /** Whether the level has changed since the last step. */
  isEdited: boolean;
}

/** Locomotion for bodies that are seen from above: routes, corridors, links and local avoidance, for all at once. */
export class GroundLocomotion implements Locomotion {
  readonly isFromAbove = true;
  readonly movers: Movers;
  readonly requests: MoveRequests;
  /** What the host should play on foot. */
  readonly walking: string;
  private readonly paths: PathRequests;
  private readonly costs: RouteCosts;
  private readonly avoidance: LocalAvoidance;
  private readonly host: HostMoves;
  /** The barriers' revision when the latest step began, and when the latest moves were found to be safe. */
  private reviewedAt: number;
  private safeAt = -1;
  private readonly chasers: number[] = [];
  private readonly players: number[] = [];

  constructor(world: World, surroundings: Surroundings) {
    this.movers = new Movers(world, surroundings);
    this.paths = new PathRequests(this.movers);
    this.requests = new MoveRequests(this.movers, this.paths);
    this.costs = new RouteCosts(this.movers);
    this.avoidance = new LocalAvoidance(this.movers);
    this.host = new HostMoves(this.movers);
    this.walking = world.space.graph.edgeType('walk').animation;
    this.reviewedAt = world.space.barriers.revision;
  }

  get state(): GroundState {
    const { lag, turns, world } = this.movers;
    return {
      lag,
      turns: clone(turns),
      search: this.paths.long,
      costs: this.costs.state,
      isEdited: this.reviewedAt !== world.space.barriers.revision,
    };
  }

  /** Set it once the level and the columns are as they were. */
  set state({ lag, turns, search, costs, isEdited }: GroundState) {
    this.costs.state = costs;
    Object.assign(this.movers, { lag, turns: clone(turns) });
    this.paths.long = search && { ...search };
    this.reviewedAt = isEdited ? -1 : this.movers.world.space.barriers.revision;
    this.safeAt = -1;
    this.avoidance.trust();
  }

  request(body: Row, goal: Point | Thing, options: MoveOptions): MoveStatus {
    return this.requests.request(body, goal, options);
  }

  steer(body: Row, velocity: Point, manner: SteeringManner = 'exact'): void {
    this.requests.steer(body, velocity, manner);
  }

  cancel({ index }: Row): void {
    this.requests.cancel(index);
  }

  /** Leaves a body to be moved by others. */
  release({ index }: Row): void {
    endCrossing(this.movers, index, false);
    this.requests.cancel(index);
    this.movers.moves.aside[index] = null;
  }

  status({ index }: Row): MoveStatus {
    return isCornered(this.movers, index) ? 'idle' : STATUSES[this.movers.moves.state[index]];
  }

  approaching({ index }: Row): string | null {
    return this.movers.table.approaching[index];
  }

  paceOf({ index }: Row): number {
    return this.movers.moves.pace[index];
  }

  topSpeedOf({ index }: Row): number {
    return this.movers.speedOf(index);
  }

  reroute({ index }: Row): void {
    const { table, moves } = this.movers;
    if (moves.state[index] === Move.moving) moves.needsRoute[index] = 1;
    table.cruisesUntil[index] = 0;
  }

  trouble(body: Row, place: Point): string {
    const { index } = body;
    const { moves, world } = this.movers;
    const goal = world.space.clamp(place, undefined, body);
    const blocker =
      this.paths.recall(index, goal)?.blocker ?? (moves.state[index] === Move.failed ? moves.blocker[index] : null);
    return `it cannot get to ${world.space.nameOf(goal)}${blocker ? `: ${blocker.id} is in the way` : ''}`;
  }

  /** For when what it can get past may have changed, as by a key that it has picked up. */
  forgetFailures({ index }: Row): void {
    const { failures } = this.movers.moves;
    if (failures[index]) failures[index] = failures[index].filter(({ blocker }) => blocker !== null);
  }

  canReach(body: Row, goal: Point): boolean {
    return this.paths.isReachable(body.index, goal, 0, this.movers.surroundings.filterOf(body));
  }

  costTo(body: Row, goal: Point): number {
    return this.costs.costTo(body, goal);
  }

  places(body: Row, from: Point, steps: number): Reached[] {
    return placesWithin(this.movers.world.space, this.movers.surroundings.filterOf(body), from, steps);
  }

  /** What the host should play, unless it is on foot. */
  animationOf(row: number): string | null {
    const { moves, world } = this.movers;
    const section = moves.section[row];
    const isTaken = section !== null && (section.isLink ? moves.state[row] === Move.crossing : section.way !== 'walk');
    return isTaken ? world.space.graph.edgeType(section.way).animation : null;
  }

  /** Whether the level is as it was when this tick's moves were found to be safe. */
  get isLevelSame(): boolean {
    return this.safeAt === this.movers.world.space.barriers.revision;
  }

  /** Before brains think: takes in what the host has done, and settles who has arrived. */
  review(): void {
    const { movers, host } = this;
    const { table, moves, world } = movers;
    const { count, x, y, displaced, movedX, movedY, velocityX, velocityY, cruisesUntil } = table;
    const { driver, state, isSwept, fits, movedAt, goalX, goalY, within, manner } = moves;
    const { tick } = world;
    const { revision } = world.space.barriers;
    if (revision !== this.reviewedAt) this.noteEdit();
    this.reviewedAt = revision;
    if (movers.speeds.isUsed) this.slowDown();
    let isExact = false;
    for (let row = 0; row < count; row++) {
      const hasMoved = movedX[row] !== 0 || movedY[row] !== 0;
      if (hasMoved) movedAt[row] = tick;
      if (displaced[row] !== 0) {
        this.avoidance.noteDisplaced(row);
        displaced[row] = isSwept[row] = fits[row] = 0;
      }
      if (driver[row] === Driver.other) continue;
      const isAsSent = Math.abs(movedX[row] - velocityX[row]) + Math.abs(movedY[row] - velocityY[row]) < AS_SENT;
      if (hasMoved && isAsSent && state[row] !== Move.crossing) isExact = true;
      else if (hasMoved && state[row] !== Move.crossing) host.note(row);
      if (!isAsSent) cruisesUntil[row] = 0;
      if (fits[row] === 0 && !stepOut(movers, row)) fits[row] = 1;
      if (cruisesUntil[row] > tick) continue;
      if (state[row] >= Move.blocked) this.requests.reconsider(row);
      if (state[row] !== Move.moving) continue;
      // Most are nowhere near, which this shows at less cost.
      const isFar = Math.abs(goalX[row] - x[row]) + Math.abs(goalY[row] - y[row]) > 2 * (within[row] + ARRIVED);
      if ((!isFar || manner[row] & Manner.touch) && isThere(movers, row)) movers.rest(row, Move.arrived);
    }
    host.settleLag(isExact);
  }

  advance(): void {
    const { movers, paths, chasers, players } = this;
    const { table, moves } = movers;
    const { driver, state } = moves;
    this.prefer();
    paths.tidy();
    this.costs.endTick();
    for (const row of chasers) {
      const isGoing = state[row] === Move.moving && table.corridor[row] !== null && moves.section[row] === null;
      const isOnLastLeg = isGoing && table.aimX[row] === moves.goalX[row] && table.aimY[row] === moves.goalY[row];
      // Where its body could not stand on the target's place, it can still touch the target.
      if (isGoing && !isOnLastLeg && canCloseIn(movers, row)) closeIn(movers, row, true);
      else if (isOnLastLeg || (state[row] === Move.arrived && isThere(movers, row))) closeIn(movers, row, false);
    }
    for (const row of players) {
      makeWayFor(movers, row);
      if (driver[row] !== Driver.other) stopAtBodies(movers, row);
    }
    this.avoidance.steer();
    this.settleVelocities();
    this.safeAt = movers.world.space.barriers.revision;
  }

  /**
   * Sets each body's preferred velocity, and lists the chasers and players. Nothing may follow the loop: an engine that
   * compiles a long loop in mid-run knows nothing of the code after it, and can fall out there on every tick.
   */
  private prefer(): void {
    const { movers, paths, chasers, players } = this;
    const { table, moves } = movers;
    const { count, preferredX, preferredY, velocityX, velocityY, cruisesUntil, approaching, isGhost } = table;
    const { driver, state, aside, isSafe, isSwept } = moves;
    const { tick } = movers.world;
    chasers.length = players.length = 0;
    for (let row = 0; row < count; row++) {
      const cruises = cruisesUntil[row] > tick;
      preferredX[row] = cruises ? velocityX[row] : 0;
      preferredY[row] = cruises ? velocityY[row] : 0;
      isSafe[row] = cruises && isSwept[row] ? Safety.onCourse : Safety.unknown;
      if (cruises) continue;
      const own = state[row];
      if (driver[row] === Driver.other || own === Move.crossing) this.host.predict(row);
      if (own === Move.crossing) cross(movers, row);
      else if (driver[row] === Driver.other) {
        if (!isGhost[row] && (preferredX[row] !== 0 || preferredY[row] !== 0) && movers.world.archetypeAt(row).traits)
          players.push(row);
      } else if (aside[row] !== null) goAside(movers, row);
      else if (own === Move.moving || own === Move.queuing) walk(movers, paths, row);
      else if (own === Move.steering) keepCourse(movers, row);
      if (moves.manner[row] & Manner.players && !isGhost[row] && (preferredX[row] !== 0 || preferredY[row] !== 0))
        players.push(row);
      if (approaching[row] !== null && aside[row] === null) chasers.push(row);
    }
  }

  /** A request may outlast the tick in which its brain last made it, and the top speed that it then had. */
  private slowDown(): void {
    const { moves, table, speeds } = this.movers;
    for (let row = 0; row < table.count; row++) {
      const top = speeds.at(row) ?? Infinity;
      if (moves.pace[row] <= top) continue;
      moves.pace[row] = top;
      table.cruisesUntil[row] = 0;
    }
  }

  private noteEdit(): void {
    const { moves, table, world } = this.movers;
    for (let row = 0; row < table.count; row++) {
      moves.isSwept[row] = moves.fits[row] = table.cruisesUntil[row] = 0;
      if (table.corridor[row] !== null) moves.isStale[row] = 1;
      if (moves.state[row] === Move.failed) moves.retryAt[row] = world.tick;
    }
  }

  /** Those whom the solver has not steered go as they prefer, as far as the walls let them. */
  private settleVelocities(): void {
    const { table, moves, world } = this.movers;
    const { count, steered, steeredCount, preferredX, preferredY, velocityX, velocityY, cruisesUntil } = table;
    const { driver, isSafe, steadyUntil } = moves;
    const { tick } = world;
    for (let row = 0, next = 0; row < count; row++) {
      const isSteered = next < steeredCount && steered[next] === row;
      if (isSteered) next++;
      if (cruisesUntil[row] > tick && velocityX[row] === preferredX[row] && velocityY[row] === preferredY[row])
        continue;
      if (driver[row] !== Driver.other && (isSteered || isSafe[row] === Safety.unknown)) {
        this.settle(row, isSteered);
      } else {
        velocityX[row] = preferredX[row];
        velocityY[row] = preferredY[row];
      }
      if (steadyUntil[row] > tick) noteTurns(this.movers, row);
    }
  }

  private settle(row: number, isSteered: boolean): void {
    const { table, moves, world, dt } = this.movers;
    const { walls } = world.archetypeAt(row);
    const isFree = moves.state[row] !== Move.crossing && moves.fits[row] === 1;
    const isSolved = isSteered && isFree && !table.holdsCourse[row];
    let x = isSolved ? table.velocityX[row] : table.preferredX[row];
    let y = isSolved ? table.velocityY[row] : table.preferredY[row];
    if (!isFree || (x === 0 && y === 0)) {
      moves.isSafe[row] = Safety.unknown;
    } else if (
      isSolved
        ? x !== table.preferredX[row] || y !== table.preferredY[row] || !moves.isSafe[row]
        : isStrideClear(this.movers, row)
    ) {
      moves.isSafe[row] = Safety.clear;
    } else if (!isSolved) {
      const end = walls.slide(table.boxOf(row), x * dt, y * dt);
      x = (end.x - table.x[row]) / dt;
      y = (end.y - table.y[row]) / dt;
    }
    const top = this.movers.speedOf(row) * (x !== 0 && y !== 0 ? TRIM : 1);
    const share = x * x + y * y > top * top ? top / Math.sqrt(x * x + y * y) : 1;
    table.velocityX[row] = x * share;
    table.velocityY[row] = y * share;
  }
}
