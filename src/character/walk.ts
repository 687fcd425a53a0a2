import { distance, gap, type Point } from '../core/geometry.ts';
import type { Status } from '../decide/nodes.ts';
import { cellsUnder } from '../level/level.ts';
import type { PathResult } from '../nav/path-result.ts';
import { canSweep, runsInto } from '../nav/sweep.ts';
import type { Thing } from '../rules/thing.ts';
import type { Character } from './character.ts';
import { barredCells, canOpen, doorAhead, tryDoor } from './doors.ts';
import { pointTowards, strideLength, strideTo } from './stride.ts';

/** A walk that is under way. */
export interface Journey {
  goal: Point;
  /** The points still to be reached. */
  points: Point[];
  /** Why the points stop short of the goal, if they do. */
  shortfall: string | null;
  plannedAt: number;
  /** The tick on which it was last walked. */
  walkedAt: number;
  /** Where the latest stride began, and how long it was meant to be. */
  lastStride: (Point & { length: number }) | null;
  /** Where other bodies first held it up, and for how many ticks they have since. */
  heldUp: (Point & { ticks: number }) | null;
}

export interface WalkOptions {
  speed?: number;
  /** It has arrived once its centre is this near. */
  within?: number;
  /** With no way to the goal, go as near as possible before failing. */
  nearest?: boolean;
}

/** Distances in cells, and times in seconds. */
export const ARRIVED = 0.02;
const CORNER_CUT = 0.25;
const CLEAR_OF_JAM = 2;
const BODY_RANGE = 6;
const CROWDING_GOAL = 3;
const PATIENCE = 1.5;
const RETRY = 1;

/** A goal that has moved by this share of the distance to it needs a new path. */
const GOAL_DRIFT = 0.15;

const SHORTFALLS = {
  'start-blocked': 'it stands in a wall',
  'goal-blocked': 'that place is blocked',
  disconnected: 'no way leads there',
  nearest: 'no way leads there',
  budget: 'it is too far',
};

/** One tick of walking to a goal, which may move. It opens doors, and goes round, waits for or squeezes past bodies. */
export function walkTo(character: Character, goal: Point, options: WalkOptions = {}): Status {
  const { self, state, view } = character;
  if (distance(self, goal) <= Math.max(options.within ?? 0, ARRIVED)) return 'success';
  const ongoing = state.journey !== null && state.journey.walkedAt >= view.tick - 1 ? state.journey : null;
  const heldUp = ongoing && holdUp(character, ongoing);
  const journey =
    ongoing && !isStale(character, ongoing, goal, heldUp) ? ongoing : plan(character, goal, options, heldUp !== null);
  state.journey = Object.assign(journey, { heldUp, walkedAt: view.tick, lastStride: null });

  const { points } = journey;
  while (points.length > 0 && hasPassed(character, points)) points.shift();
  if (points.length === 0) {
    if (journey.shortfall === null) return 'success';
    return character.fail(`it cannot get to ${Math.floor(goal.x)},${Math.floor(goal.y)}: ${journey.shortfall}`);
  }

  const to = pointTowards(self, points[0], strideLength(character, options.speed));
  const door = doorAhead(character, to);
  if (door && !canOpen(character.stage.world, self, door)) state.journey = null;
  else if (door) tryDoor(character, door);
  else journey.lastStride = { x: self.x, y: self.y, length: distance(self, to) };
  strideTo(character, to, heldUp !== null && heldUp.ticks > PATIENCE * view.hz && !isCrowding(character, goal));
  return 'running';
}

function hasPassed({ self, stage }: Character, [point, next]: Point[]): boolean {
  const away = distance(self, point);
  if (!next) return away <= ARRIVED;
  return away < 1e-9 || (away <= CORNER_CUT && canSweep(stage.world.barriers.toBodies, self, next));
}

function fellShort({ self }: Character, { lastStride }: Journey): boolean {
  return lastStride !== null && distance(self, lastStride) < lastStride.length / 2;
}

function holdUp(character: Character, journey: Journey): Journey['heldUp'] {
  const { self } = character;
  const { heldUp } = journey;
  const earlier = heldUp !== null && distance(self, heldUp) < CLEAR_OF_JAM ? heldUp : null;
  return fellShort(character, journey)
    ? { x: self.x, y: self.y, ...earlier, ticks: (earlier?.ticks ?? 0) + 1 }
    : earlier;
}

function isStale(character: Character, journey: Journey, goal: Point, heldUp: Journey['heldUp']): boolean {
  const { self, view } = character;
  const drift = distance(goal, journey.goal);
  if (drift > GOAL_DRIFT * distance(self, goal)) return true;
  if (journey.shortfall !== null) return view.tick - journey.plannedAt >= RETRY * view.hz;
  if (drift > 0 && journey.points.length <= 1) return true;
  // Two who meet head on must not both step aside at once, so luck decides when each does.
  return heldUp !== null && fellShort(character, journey) && character.random() < 0.4;
}

/** Near a goal that is itself a body, squeezing past the others gains nothing. */
function isCrowding({ self, stage }: Character, goal: Point): boolean {
  return (
    distance(self, goal) < CROWDING_GOAL &&
    stage.world.bodiesNear(self, CROWDING_GOAL).some((body) => covers(body, goal))
  );
}

function covers(body: Thing, { x, y }: Point): boolean {
  return gap(body, { x, y, w: 0, h: 0 }) < 0;
}

function plan(character: Character, goal: Point, options: WalkOptions, roundBodies: boolean): Journey {
  const { self, stage, view, wayfinder } = character;
  const barred = barredCells(stage.world, self);
  const detour = roundBodies ? findDetour(character, goal, barred) : undefined;
  const path = detour?.status === 'found' ? detour : wayfinder.find(self, goal, barred, options);
  return {
    goal: { x: goal.x, y: goal.y },
    points: path.status === 'none' ? [] : path.points.slice(1),
    shortfall: path.status === 'found' ? null : SHORTFALLS[path.reason],
    plannedAt: view.tick,
    walkedAt: view.tick,
    lastStride: null,
    heldUp: null,
  };
}

function findDetour({ self, stage, wayfinder }: Character, goal: Point, barred: Point[]): PathResult {
  const bodies = stage.world
    .bodiesNear(self, BODY_RANGE)
    .filter((body) => gap(self, body) < BODY_RANGE && !covers(body, goal));
  const kept = [...cellsUnder(self), ...cellsUnder({ ...self, x: goal.x, y: goal.y })];
  const taken = bodies.flatMap(cellsUnder).filter(({ x, y }) => !kept.some((cell) => cell.x === x && cell.y === y));
  const canCut = (from: Point, to: Point): boolean => !bodies.some((body) => runsInto({ ...self, ...from }, to, body));
  return wayfinder.find(self, goal, [...barred, ...taken], { canCut });
}
