import { distance, gap, type Point } from '../../../core/geometry.ts';
import { closeIn, type Stop } from '../../../nav/platform/closing.ts';
import { boxOf, type PlatformGoal } from '../../../nav/platform/goals.ts';
import { keyTowards, sideOf } from '../../../nav/platform/keys.ts';
import { goRound, type Pilot } from '../../../nav/platform/pilot.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import { type PlatformBody, SLIVER } from '../../../nav/platform/scene.ts';
import { isMoving, type Thing } from '../../../rules/thing.ts';
import { TOUCHING } from '../../../rules/vocabulary.ts';
import type { MoveOptions, MoveStatus } from '../../locomotion/locomotion.ts';
import type { Character } from '../../tasks/character.ts';
import { isLevelWith, type Obstacle } from './obstacles.ts';
import type { Passing } from './passing.ts';

/** What a body stands for, and from which tick to which. */
export interface HoldUp {
  by: string;
  first: number;
  last: number;
}

/** What a trip needs of `PlatformerLocomotion`. */
interface Runner {
  readonly character: Character;
  readonly body: PlatformBody;
  readonly platforms: PlatformGraph;
  readonly time: number;
  readonly facing: number;
  readonly isExact: boolean;
  pilot: Pilot | null;
  heldUp: HoldUp | null;
  passing(): Passing | null;
  pilotKeys(goal: PlatformGoal, passing: Passing | null, nearest: boolean): number;
  press(keys: number, stop?: Stop): void;
}

/** In cells: how near a point is near enough, and how far inside its reach it keeps of a thing that moves or stands. */
const NEAR_ENOUGH = 0.1;
const INSIDE = { moving: 0.2, standing: 0.01 };
/** In seconds: how long it waits with no way past, and how often it looks for one. */
const PATIENCE = 3;
const RETRY_EVERY = 0.5;

const STATUSES: Record<Pilot['status'], MoveStatus> = {
  going: 'moving',
  waiting: 'waiting',
  arrived: 'arrived',
  nearest: 'failed',
};

/** One tick of going to a place: presses the keys, and says how that stands. */
export function goTo(runner: Runner, place: Point | Thing, options: MoveOptions): MoveStatus {
  const { body, platforms, isExact } = runner;
  const { within = 0, nearest = false } = options;
  const { rig } = platforms;
  const goal = goalOf(place);
  const touch = options.touch === true && 'id' in place;
  const isNear = body.onSurface && (distance(body, goal) <= within || (touch && gap(body, boxOf(goal)) <= TOUCHING));
  const vx = 'id' in place ? place.velocity.x : 0;
  const full = Math.max(
    touch && isLevelWith(body, boxOf(goal)) ? (body.w + boxOf(goal).w) / 2 : 0,
    Math.sqrt(Math.max(0, within * within - (goal.y - body.y) * (goal.y - body.y))),
  );
  const reach = full - Math.min(full / 2, vx === 0 ? INSIDE.standing : INSIDE.moving);
  const off = Math.abs(goal.x + vx * rig.dt - body.x);
  if (isNear && (vx === 0 || off <= reach) && body.vx === 0) return 'arrived';

  const passing = runner.passing();
  const flew = runner.pilot?.flight;
  const support = passing?.support;
  let keys = runner.pilotKeys(goal, passing, nearest);
  const pilot = runner.pilot as Pilot;
  const { plan } = pilot;
  let [status, stop]: [MoveStatus, Stop?] = [STATUSES[pilot.status]];
  if (passing && support) {
    if (isNear || gap(body, boxOf(goal)) < 0 || passing.isTaken(goal, support)) return 'arrived';
    // From on top of something, it goes on until it drops off.
    keys = keyTowards(
      Math.abs(goal.x - body.x) > support.w + body.w && body.vx === 0 ? goal.x - body.x : runner.facing,
    );
  } else if (body.onSurface && !body.climbing && !pilot.flight && plan?.found && !plan.link) {
    const stride = rig.gait.speed * rig.dt;
    const isOnFoot = rig.footing.ledges[plan.ledge].kind !== 'ladder' && goal.onSurface !== false;
    // Whole ticks of a key will do for what stands, unless they are long.
    const isCoarse = stride / 2 > Math.min(NEAR_ENOUGH, full || Infinity);
    if (isOnFoot && (isExact ? vx !== 0 || isCoarse : vx !== 0 && full > 0)) {
      const last = closeIn(rig, body, plan.ledge, { x: goal.x, vx, reach }, rig.sceneAt(runner.time), isExact);
      const isThere = last.isThere || (full === 0 && Math.abs(goal.x - body.x) <= SLIVER);
      [keys, stop, status] = [last.keys, last.stop, isThere ? 'arrived' : 'moving'];
    }
  }
  if (isNear && !stop && (vx === 0 || off <= reach)) return ((runner.pilot = null), 'arrived');
  runner.press(keys, isExact ? stop : undefined);
  const held = passing && body.onSurface && (!flew || flew !== pilot.flight) && getPast(runner, passing, place, keys);
  return isNear ? 'arrived' : held || status;
}

/** Deals with whatever is in the way of some keys: it rests beside it, opens it, hops over it, goes round or waits. Null if nothing is. */
function getPast(runner: Runner, passing: Passing, place: Point | Thing, keys: number): MoveStatus | null {
  const { character, body, isExact } = runner;
  const { self, runtime, view } = character;
  const pilot = runner.pilot as Pilot;
  const { flight, plan } = pilot;
  const isGoal = ({ id }: Obstacle): boolean => 'id' in place && place.id === id;
  let blocker = flight
    ? passing.spoils({ ...flight, presses: [[keys, 1], ...flight.presses] }, true)
    : passing.ahead(keys, !isExact);
  if (blocker && !flight && isGoal(blocker)) return gap(body, blocker) <= TOUCHING ? 'arrived' : null;
  // One that is going the same way is only followed.
  if (!flight && (blocker?.thing?.velocity.x ?? 0) * sideOf(keys) > 0) blocker = undefined;
  if (!blocker) return null;

  pilot.flight = null;
  runner.press(0);
  const first = runner.heldUp?.first ?? view.tick;
  runner.heldUp = { by: blocker.id, first, last: view.tick };
  if (passing.isTaken(place, blocker)) return 'arrived';
  const { surroundings } = runtime.ground.movers;
  const other = runtime.characters.get(blocker.id)?.locomotion as Partial<Runner> | undefined;
  if (blocker.door && gap(body, blocker) < 1 && surroundings.mayPass(self, blocker.door)) {
    runner.press(keyTowards(blocker.x - body.x));
    surroundings.knock(self, blocker.door);
  } else if ((view.tick - first) % Math.ceil(RETRY_EVERY * view.hz) === 0 && !other?.pilot?.flight) {
    const { footing } = passing.rig;
    const link = flight?.link ?? plan?.link;
    const next =
      link && plan
        ? footing.bodyAt(plan.ledge, link.start, runner.time)
        : plan?.found
          ? place
          : footing.spots[plan?.end ?? -1];
    const isBeyond = !flight && next && (next.x - blocker.x) * sideOf(keys) > 0 && !passing.isTaken(next, blocker);
    const onward = link && { link, to: footing.ledgeOf(link.to), prize: link.prize ?? null };
    const presses = isBeyond ? passing.hopOver(blocker, true) : onward && passing.wayTo(onward.to, onward.prize);
    if (presses) {
      runner.press(passing.launch(pilot, presses, isBeyond ? null : onward));
      return 'moving';
    }
    const stays = !blocker.thing || (view.tick > first && !isMoving(blocker.thing));
    if (stays && goRound(pilot, runner.platforms, body, goalOf(place), runner.time, flight?.link)) return 'moving';
  }
  return view.tick - first > PATIENCE * view.hz ? 'failed' : 'waiting';
}

/** Another body is met where it will land. */
export function goalOf(place: Point | Thing): PlatformGoal {
  if (!('attributes' in place)) return { x: place.x, y: place.y };
  const { x, y, w, h, velocity, attributes } = place;
  const { onSurface } = attributes;
  return typeof onSurface === 'boolean' ? { x, y, w, h, vx: velocity.x, vy: velocity.y, onSurface } : { x, y, w, h };
}
