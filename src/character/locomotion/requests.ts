import { distance, MutableBox, norm, type Point, STOREY } from '../../core/geometry.ts';
import { FAR_SIGHT } from '../../nav/crowd/path-follower.ts';
import type { Thing } from '../../rules/thing.ts';
import { capSpeed } from '../scenario/character-kind.ts';
import type { Row } from '../world/row.ts';
import { canCloseIn, isThere } from './arrival.ts';
import { waitForRoom } from './blockage.ts';
import type { MoveOptions, MoveStatus, SteeringManner } from './locomotion.ts';
import { ARRIVED, Manner, Move } from './move-table.ts';
import { type Movers, RETRY_EVERY } from './movers.ts';
import type { PathRequests } from './path-requests.ts';

/** A goal that has moved by this share of the distance to it needs a new route. */
const GOAL_DRIFT = 0.15;
/** A goal that is within this many cells of the last is the same one, which has moved. */
const SAME_GOAL = 1;
/** One who rests short of its goal sets off again when that, or it, has moved this many cells. */
const DISTURBED = 0.5;

export const STATUSES: readonly MoveStatus[] = [
  'idle',
  'moving',
  'moving',
  'moving',
  'waiting',
  'waiting',
  'arrived',
  'failed',
];

/** Takes in what brains ask for. */
export class MoveRequests {
  /** Whether the brain that is thinking has asked for a move. */
  isPosted = false;
  private readonly movers: Movers;
  private readonly paths: PathRequests;
  private readonly goal = new MutableBox();

  constructor(movers: Movers, paths: PathRequests) {
    this.movers = movers;
    this.paths = paths;
  }

  request({ index: row, id }: Row, place: Point | Thing, options: MoveOptions): MoveStatus {
    const { movers, paths } = this;
    const { table, moves, world } = movers;
    const { speed, within = 0, touch, nearest, straight, costMultiplier } = options;
    const target = 'id' in place && place.id !== id ? place.id : null;
    const manner =
      (touch && target !== null ? Manner.touch : 0) |
      (nearest ? Manner.nearest : 0) |
      (straight ? Manner.straight : 0) |
      (costMultiplier ? Manner.costed : 0);
    const range = within > 0 ? Math.min(within, Number.MAX_SAFE_INTEGER) : 0;
    const { goal } = this;
    world.space.clamp(place, goal, table.boxOf(row));
    const isOnOtherStorey = table.hasHeight && Math.abs((goal.z as number) - moves.goalZ[row]) >= STOREY;
    const isAlike = moves.state[row] > Move.steering && table.approaching[row] === target && !isOnOtherStorey;
    const drift = norm(goal.x - moves.goalX[row], goal.y - moves.goalY[row]);
    if (
      moves.state[row] !== Move.crossing &&
      !(isAlike && drift === 0 && moves.within[row] === range && moves.manner[row] === manner)
    ) {
      table.isRestless = true;
      const isOngoing =
        isAlike &&
        ((moves.manner[row] ^ manner) & (Manner.straight | Manner.costed)) === 0 &&
        (target !== null || drift <= Math.max(SAME_GOAL, GOAL_DRIFT * movers.distanceToGoal(row)));
      // What is settled at once leaves alone any other request, which a later word of the same brain may repeat.
      const isNear = distance(goal, table.boxOf(row)) <= Math.max(range, ARRIVED);
      if (!isOngoing && isNear && target === null) return 'arrived';
      if (!isOngoing && !isNear && this.isHopeless(row, goal, range, manner)) return 'failed';
      if (!isOngoing) this.cancel(row);
      table.cruisesUntil[row] = 0;
      moves.goalX[row] = goal.x;
      moves.goalY[row] = goal.y;
      if (table.hasHeight) moves.goalZ[row] = goal.z as number;
      moves.within[row] = range;
      moves.manner[row] = manner;
      table.approaching[row] = target;
      if (isThere(movers, row)) movers.rest(row, Move.arrived);
      else if (isOngoing) this.shiftGoal(row, drift);
      else movers.resume(row);
    }
    this.isPosted = true;
    const pace = this.paceOf(row, speed);
    if (pace !== moves.pace[row]) table.cruisesUntil[row] = 0;
    moves.pace[row] = pace;
    if (costMultiplier) paths.multipliers.set(id, costMultiplier);
    return STATUSES[moves.state[row]];
  }

  steer({ index: row }: Row, { x, y }: Point, manner: SteeringManner): void {
    const { table, moves } = this.movers;
    this.isPosted = table.isRestless = true;
    if (moves.state[row] === Move.crossing) return;
    if (moves.state[row] !== Move.steering) this.cancel(row);
    const speed = norm(x, y);
    const share = speed > 0 ? this.paceOf(row, speed) / speed : 0;
    moves.state[row] = Move.steering;
    moves.manner[row] = Manner[manner];
    moves.pace[row] = speed * share;
    moves.goalX[row] = x * share + 0;
    moves.goalY[row] = y * share + 0;
  }

  /** A link that has begun is crossed to its end all the same. */
  cancel(row: number): void {
    const { movers } = this;
    const { table, moves } = movers;
    if (moves.state[row] === Move.none || moves.state[row] === Move.crossing) return;
    movers.dropRoute(row);
    table.isRestless = true;
    table.approaching[row] = moves.avoid[row] = moves.blocker[row] = null;
    moves.state[row] = moves.manner[row] = moves.needsRoute[row] = moves.stalled[row] = moves.retryAt[row] = 0;
    moves.goalX[row] =
      moves.goalY[row] =
      moves.routedX[row] =
      moves.routedY[row] =
      table.aimX[row] =
      table.aimY[row] =
        0;
    moves.goalZ[row] = table.aimZ[row] = moves.within[row] = moves.pace[row] = moves.least[row] = 0;
    if (this.paths.long?.id === table.id[row]) this.paths.long = null;
  }

  /** Before brains think: sets a body that has come to rest going again, if what it rested on has changed. */
  reconsider(row: number): void {
    const { movers, paths } = this;
    const { table, moves, world } = movers;
    const blocker = moves.blocker[row];
    if (moves.state[row] === Move.blocked) return waitForRoom(movers, paths, row);
    if (world.tick < moves.retryAt[row] || world.tick < moves.yieldsUntil[row] || moves.aside[row] !== null) return;
    if (moves.state[row] === Move.failed) {
      if (!blocker && world.space.budget.left <= 0) return;
      const goal = movers.goalOf(row);
      const hasWay = (): boolean =>
        moves.manner[row] & Manner.straight ? paths.isOpen(row) : paths.isReachable(row, goal, moves.within[row]);
      const isHopeless = blocker ? movers.isInPlace(blocker) : !hasWay();
      if (isHopeless) moves.retryAt[row] = movers.after(RETRY_EVERY);
      else movers.resume(row);
      return;
    }
    if (isThere(movers, row)) return;
    const isMoved =
      norm(table.x[row] - table.aimX[row], table.y[row] - table.aimY[row]) > (blocker ? DISTURBED : ARRIVED);
    if (!isMoved && blocker && movers.isInPlace(blocker) && !canCloseIn(movers, row))
      moves.retryAt[row] = movers.after(RETRY_EVERY);
    else if (isMoved || blocker) movers.resume(row);
  }

  private isHopeless(row: number, goal: MutableBox, within: number, manner: number): boolean {
    const { movers, paths } = this;
    const { space, rows } = movers.world;
    const failure = paths.recall(row, goal);
    if (manner & (Manner.nearest | Manner.straight)) return false;
    if (failure) return true;
    if (!movers.moves.fits[row] || space.budget.left <= 0 || paths.isStraight(row, goal, manner)) return false;
    if (paths.isReachable(row, goal, within, movers.surroundings.filterOf(rows[row]))) return false;
    paths.remember(row, goal);
    return true;
  }

  private shiftGoal(row: number, drift: number): void {
    const { movers, paths } = this;
    const { table, moves, world } = movers;
    const state = moves.state[row];
    const strayed = norm(moves.goalX[row] - moves.routedX[row], moves.goalY[row] - moves.routedY[row]);
    const least = moves.least[row];
    const isShort = moves.blocker[row] !== null || state === Move.failed;
    if (isShort && strayed < Math.max(DISTURBED, GOAL_DRIFT * movers.distanceToGoal(row))) return;
    if (state >= Move.blocked) return movers.resume(row);
    if (table.corridor[row]?.length === 0 && drift <= SAME_GOAL) {
      // It was heading straight there, and goes on doing so until its next look.
      table.aimX[row] = moves.routedX[row] = moves.goalX[row];
      table.aimY[row] = moves.routedY[row] = moves.goalY[row];
      table.aimZ[row] = moves.goalZ[row];
      moves.isSwept[row] = 0;
    } else if (
      !(moves.lookAt[row] <= world.tick && paths.goStraight(row, FAR_SIGHT)) &&
      strayed > GOAL_DRIFT * movers.distanceToGoal(row)
    ) {
      moves.needsRoute[row] = 1;
    }
    moves.least[row] = least < 0 ? least : least + drift;
  }

  private paceOf(row: number, speed?: number): number {
    return capSpeed(this.movers.speedOf(row), speed);
  }
}
