import { norm, placeOf, type Point, STOREY } from '../../core/geometry.ts';
import { NOBODY } from '../../nav/crowd/bodies.ts';
import { giveUpTurn, type Turns } from '../../nav/follow/turns.ts';
import type { Obstacle } from '../space/query-filter.ts';
import { Due, type EntityTable } from '../world/entity-table.ts';
import { StatColumn } from '../world/stat-column.ts';
import type { World } from '../world/world.ts';
import type { Surroundings } from './locomotion.ts';
import { Driver, Move, MoveTable } from './move-table.ts';

/** Seconds between tries at whatever holds a body up. */
export const RETRY_EVERY = 0.5;
/** Seconds without a move after which a body counts as standing. */
const STILL_AFTER = 0.1;
/** A body that has moved this far, in cells, may have left room. */
const SHIFTED = 0.1;

/** The bodies that get about on the ground, with what all parts of that locomotion share. */
export class Movers {
  readonly world: World;
  readonly table: EntityTable;
  readonly moves: MoveTable;
  readonly surroundings: Surroundings;
  readonly speeds: StatColumn;
  /** How many ticks' worth of a velocity the host applies before it next reports a position. */
  lag = 1;
  /** Who holds each narrow link, and who waits for it. */
  turns: Turns = {};

  constructor(world: World, surroundings: Surroundings) {
    this.world = world;
    this.table = world.table;
    this.moves = world.attach(new MoveTable());
    this.surroundings = surroundings;
    this.speeds = new StatColumn(world, 'speed');
  }

  /** A body's top speed on this tick. */
  speedOf(row: number): number {
    return this.speeds.at(row) ?? this.world.archetypeAt(row).traits?.speed ?? 0;
  }

  /** The seconds for which a velocity must be safe. */
  get dt(): number {
    return this.lag / this.world.hz;
  }

  /** The tick that comes so many seconds from now, and at least one later. */
  after(seconds: number): number {
    return this.world.tick + Math.max(1, Math.round(seconds * this.world.hz));
  }

  /** A brain that sleeps on its request is woken by this. */
  setState(row: number, state: number): void {
    if (this.moves.state[row] === state) return;
    this.moves.state[row] = state;
    this.moves.stalled[row] = 0;
    this.table.due[row] |= Due.think;
  }

  /** Drops its route, and its place in any queue. */
  dropRoute(row: number): void {
    const { moves, table } = this;
    if (moves.section[row]) giveUpTurn(this.turns, table.id[row]);
    table.setCorridor(row, null);
    table.cruisesUntil[row] = 0;
    moves.section[row] = null;
    moves.isPartial[row] = moves.isExact[row] = moves.isStale[row] = moves.isSwept[row] = moves.lookAt[row] = 0;
  }

  /** Stops where it is: at its goal or, with a blocker, beside that. */
  rest(row: number, state: number, blocker: Obstacle | null = null): void {
    const { moves, table } = this;
    this.dropRoute(row);
    this.setState(row, state);
    moves.needsRoute[row] = 0;
    moves.blocker[row] = blocker;
    moves.routedX[row] = moves.goalX[row];
    moves.routedY[row] = moves.goalY[row];
    moves.retryAt[row] = this.after(RETRY_EVERY);
    table.aimX[row] = table.x[row];
    table.aimY[row] = table.y[row];
    table.preferredX[row] = table.preferredY[row] = 0;
  }

  /** Sets off afresh for the same goal. */
  resume(row: number): void {
    this.dropRoute(row);
    this.setState(row, Move.moving);
    this.moves.blocker[row] = null;
    this.moves.needsRoute[row] = 1;
  }

  goalOf(row: number): Point {
    const { goalX, goalY, goalZ } = this.moves;
    const [x, y] = [goalX[row], goalY[row]];
    return this.table.hasHeight ? { x, y, z: goalZ[row] } : { x, y };
  }

  positionOf(row: number): Point {
    return placeOf(this.table.boxOf(row));
  }

  obstacleAt(row: number): Obstacle {
    const { id, x, y, z, w, h, hasHeight } = this.table;
    return hasHeight
      ? { id: id[row], x: x[row], y: y[row], z: z[row], w: w[row], h: h[row] }
      : { id: id[row], x: x[row], y: y[row], w: w[row], h: h[row] };
  }

  /** How far a body's goal is above or below it, or another. 0 on the same storey. */
  riseToGoal(row: number, from = row): number {
    const height = this.table.hasHeight ? Math.abs(this.moves.goalZ[row] - this.table.z[from]) : 0;
    return height < STOREY ? 0 : height;
  }

  distanceToGoal(row: number, from = row): number {
    const inPlan = norm(this.moves.goalX[row] - this.table.x[from], this.moves.goalY[row] - this.table.y[from]);
    return this.table.hasHeight ? norm(inPlan, this.riseToGoal(row, from)) : inPlan;
  }

  /** The row of the thing that it is going to, or `NOBODY`. */
  targetOf(row: number): number {
    const id = this.table.approaching[row];
    return id === null ? NOBODY : (this.world.things.get(id)?.index ?? NOBODY);
  }

  /** Whether a body keeps still by choice, rather than for want of room. */
  isStanding(row: number): boolean {
    const state = this.moves.state[row];
    if (this.moves.aside[row] !== null || (state !== Move.none && state < Move.queuing)) return false;
    if (state === Move.none) return this.isStill(row);
    // One who has caught up with a thing may yet be keeping up with it.
    const target = this.targetOf(row);
    return target === NOBODY || this.isStill(target) || this.isStill(row);
  }

  /** Whether two bodies are going to the same place. */
  shareGoal(row: number, other: number): boolean {
    const { state, goalX, goalY, goalZ } = this.moves;
    return (
      state[other] > Move.steering &&
      Math.abs(goalZ[row] - goalZ[other]) < STOREY &&
      norm(goalX[row] - goalX[other], goalY[row] - goalY[other]) < SHIFTED
    );
  }

  /** Whether a body is still where it was, and solid. */
  isInPlace({ id, x, y }: Obstacle): boolean {
    const row = this.world.things.get(id)?.index ?? NOBODY;
    const { table } = this;
    return row !== NOBODY && !table.isGhost[row] && norm(table.x[row] - x, table.y[row] - y) < SHIFTED;
  }

  /** Whether it would step aside if it were asked. */
  isWilling(row: number): boolean {
    const { traits } = this.world.archetypeAt(row);
    return (
      this.moves.driver[row] === Driver.brain &&
      !this.moves.isBusy[row] &&
      traits !== null &&
      traits.givesWay &&
      this.speedOf(row) > 0
    );
  }

  private isStill(row: number): boolean {
    return (
      this.moves.movedAt[row] === 0 ||
      this.world.tick - this.moves.movedAt[row] >= Math.max(this.lag, STILL_AFTER * this.world.hz)
    );
  }
}
