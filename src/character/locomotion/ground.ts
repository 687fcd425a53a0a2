import { type Box, distance, gap, norm, type Point } from '../../core/geometry.ts';
import type { Status } from '../../decide/tree.ts';
import {
  createFollower,
  follow,
  type Follower,
  type FollowOptions,
  type FollowStep,
  isOnStretch,
  QUEUE_DISTANCE,
} from '../../nav/follow/follower.ts';
import { giveUpTurn } from '../../nav/follow/turns.ts';
import type { Leg } from '../../nav/graph/types.ts';
import { canSweep } from '../../nav/sweep.ts';
import type { Thing } from '../../rules/thing.ts';
import { groundOf } from '../space/barriers.ts';
import type { Character } from '../tasks/character.ts';
import { doorAhead, tryDoor } from '../plugins/doors.ts';
import { pointTowards, strideLength, strideTo } from './stride.ts';

/** A walk that is under way. */
export interface Journey {
  follower: Follower;
  /** The tick on which it was last walked, and what the follower then said. */
  walkedAt: number;
  step: FollowStep | null;
  /** Whether that was to walk a plain stretch, along which the follower need not be asked. */
  isOnStretch: boolean;
  /** Where it last got anywhere, and how many ticks it has tried to move since. */
  progress: Point & { ticks: number };
}

export interface WalkOptions {
  speed?: number;
  /** It has arrived once its centre is this near. */
  within?: number;
  /** With no way to the goal, go as near as possible before failing. */
  nearest?: boolean;
  /** The id of the body at the goal, which it walks up to rather than round, and never squeezes into. */
  approaching?: string;
  /** What entering each point is multiplied by. With it, no corner is cut. */
  toll?: FollowOptions['toll'];
}

/** Distances are in cells. */
export const ARRIVED = 0.02;
const PROGRESS = 1;
const BODY_RANGE = 6;
const CROWDING = 3;

/** After so many seconds beyond what the distance needs, it looks for another way, and at last squeezes through. */
const RETHINK_AFTER = 0.5;
const SQUEEZE_PAST_STANDING = 3;
const SQUEEZE_PAST_ANYONE = 12;

/** A goal that has moved by this share of the distance to it needs a new route. */
const GOAL_DRIFT = 0.15;

/**
 * One tick of walking to a goal, which may move. It opens doors, and goes round, waits for or squeezes past bodies.
 * Distances are spelt out on this path: `distance` meets too many shapes of object to be compiled well.
 */
export function walkTo(character: Character, place: Point, options: WalkOptions = {}): Status {
  const { self, state, view, ways, legs } = character;
  if (legs) return legs.walkTo(place, options);
  if (state.journey?.follower.crossing) return 'running';
  if (norm(self.x - place.x, self.y - place.y) <= Math.max(options.within ?? 0, ARRIVED)) return 'success';
  const known = state.journey?.follower.goal;
  const goal = known?.x === place.x && known.y === place.y ? known : ways.onLevel(place);
  const journey = (state.journey = journeyTo(character, goal));
  const length = strideLength(character, options.speed);
  const late = journey.progress.ticks - PROGRESS / length;
  if (late > 0 && journey.progress.ticks % Math.ceil(RETHINK_AFTER * view.hz) === 0)
    rethink(character, journey, options);

  const step = stepOf(character, journey, options);
  if (step.type === 'arrived') return 'success';
  if (step.type === 'stuck') return character.fail(`it cannot get to ${Math.floor(goal.x)},${Math.floor(goal.y)}`);
  if (step.type !== 'move') return 'running';

  const to = pointTowards(self, step.to, length, character.stage.strideEnd);
  const door = doorAhead(character, to);
  if (door && ways.mayOpen(door)) tryDoor(character, door);
  else if (door || !character.presence.canGo(to.x, to.y)) rethink(character, journey, options);
  journey.progress.ticks++;
  const manner = late > 0 && mustSqueeze(character, goal, late / view.hz, options) ? 'squeeze' : 'avoid';
  strideTo(character, to, manner, step.animation, options.approaching);
  return 'running';
}

/** Asks the follower what to do in this tick. */
export function stepOf(character: Character, journey: Journey, options: WalkOptions = {}): FollowStep {
  const { self, ways, stage, view } = character;
  const { follower, step } = journey;
  journey.walkedAt = view.tick;
  const isGood = journey.isOnStretch && follower.route !== null && follower.version === ways.graph.version;
  if (isGood && step?.type === 'move' && norm(self.x - step.to.x, self.y - step.to.y) > QUEUE_DISTANCE) {
    giveUpTurn(stage.turns, self.id);
    return step;
  }
  return askFollower(character, journey, options);
}

function askFollower(character: Character, journey: Journey, options: WalkOptions): FollowStep {
  const { self, ways, stage } = character;
  const { follower } = journey;
  const mayPlan = follower.route === null || follower.version !== ways.graph.version;
  const following: FollowOptions = {
    turns: stage.turns,
    tolerance: ARRIVED,
    canCut: (to) => !options.toll && canSweep(character.walls, self, to) && !ways.isDearerTowards(to),
    isPlain: (leg, from, to) => isPlain(character, leg, from, to),
  };
  if (mayPlan) Object.assign(following, routeOptions(character, options));
  journey.step = follow(ways.graph, follower, ways.onLevel(self), following);
  journey.isOnStretch = isOnStretch(ways.graph, follower);
  return journey.step;
}

/** A door on the ground is opened on the way. A link that was drawn across a wall is the host's to carry out. */
function isPlain({ self: { w, h }, ways, kind }: Character, { type, edge }: Leg, { x, y }: Point, to: Point): boolean {
  if (type !== 'walk' && type !== 'swim' && type !== 'fly' && type !== 'door') return false;
  if (edge < ways.graph.data.firstEdge) return true;
  const ground = groundOf(ways.graph);
  return canSweep(
    { isSolid: (column, row) => (ground.bitsAt(column, row) & kind.travel.stoppers) !== 0 },
    { x, y, w, h },
    to,
  );
}

function routeOptions(
  { ways }: Character,
  { within = 0, nearest, toll }: WalkOptions,
  bodies: Box[] = [],
): FollowOptions {
  // Nearer than this, the goal's own cell is the only one sure to be in range.
  return {
    traveller: ways.traveller(),
    ...ways.access(bodies),
    within: within >= 1 ? within : undefined,
    nearest,
    toll,
  };
}

/** The walk that is under way, if it was walked on the last tick and still leads near enough; or else a new one. */
function journeyTo({ self, state, view }: Character, goal: Point): Journey {
  const ongoing = state.journey !== null && state.journey.walkedAt >= view.tick - 1 ? state.journey : null;
  if (!ongoing) return newJourney(self, goal, view.tick);
  const { progress, follower } = ongoing;
  if (!(norm(self.x - progress.x, self.y - progress.y) < PROGRESS)) {
    progress.x = self.x;
    progress.y = self.y;
    progress.ticks = 0;
  }
  const drift = norm(goal.x - follower.goal.x, goal.y - follower.goal.y);
  const isStale = drift > 0 && (drift > GOAL_DRIFT * distance(self, goal) || ongoing.step?.type === 'arrived');
  return isStale ? newJourney(self, goal, view.tick, progress) : ongoing;
}

function newJourney({ id, x, y }: Thing, goal: Point, walkedAt: number, progress = { x, y, ticks: 0 }): Journey {
  return { follower: createFollower(id, goal), walkedAt, step: null, isOnStretch: false, progress };
}

/** Takes a route from where it now is: round the bodies that are standing near, if there is one. */
function rethink(character: Character, journey: Journey, options: WalkOptions): void {
  const { self, presence, stage, ways } = character;
  const { follower } = journey;
  const { goal } = follower;
  journey.isOnStretch = false;
  const standing = stage.world
    .bodiesNear(presence, BODY_RANGE)
    .filter((body) => stage.isStanding(body) && gap(body.thing, { x: goal.x, y: goal.y, w: self.w, h: self.h }) > 0)
    .map(({ thing }) => thing);
  const { traveller, ...rest } = routeOptions(
    character,
    { within: options.within, toll: options.toll },
    standing.sort((a, b) => (a.id < b.id ? -1 : 1)),
  );
  const detour = standing.length > 0 ? ways.graph.find(ways.onLevel(self), goal, traveller, rest) : null;
  Object.assign(follower, { route: detour?.status === 'found' ? detour : null, leg: 0, version: ways.graph.version });
}

function mustSqueeze(
  { self, presence, stage }: Character,
  goal: Point,
  secondsLate: number,
  { approaching }: WalkOptions,
): boolean {
  if (secondsLate < SQUEEZE_PAST_STANDING || (approaching !== undefined && distance(self, goal) < CROWDING))
    return false;
  return (
    secondsLate > SQUEEZE_PAST_ANYONE ||
    stage.world.bodiesNear(presence, PROGRESS / 2).some((body) => stage.isStanding(body))
  );
}
