import { type Box, distance, gap, type Point } from '../../core/geometry.ts';
import { ROOMY, searchFlights, STEERED_FALL, TIGHT } from './flight-search.ts';
import { NOWHERE } from './footing.ts';
import { mayReach, rangeAt } from './gait.ts';
import { Key } from './keys.ts';
import { type PlatformLink, prove, startsOn } from './link.ts';
import type { Rig } from './rig.ts';
import type { PlatformBody } from './scene.ts';

/** A place or a thing to touch. Give another body whole: if it is in the air, the goal is where it will land. */
export type PlatformGoal = Point & Partial<PlatformBody>;

/** The side of a goal that is only a point, in cells. */
const POINT_SIZE = 0.5;

/** How far ahead a falling body is followed, in seconds. */
const FORESIGHT = 3;

export function boxOf({ x, y, w, h }: PlatformGoal): Box {
  return { x, y, w: w || POINT_SIZE, h: h || POINT_SIZE };
}

/** Where a body in the air comes down if it goes on as it is, or else if it lets go. The body itself if neither is safe. */
export function landingOf(rig: Rig, goal: PlatformGoal, time: number): PlatformGoal {
  if (goal.onSurface !== false) return goal;
  const { vx = 0, vy = 0 } = goal;
  const body = { ...boxOf(goal), vx, vy, onSurface: false, climbing: false };
  for (const side of new Set([vx < 0 ? Key.left : vx > 0 ? Key.right : 0, 0])) {
    const scene = rig.sceneAt(time);
    const trial = rig.begin(body, scene);
    rig.advance(trial, side | Key.jump, FORESIGHT * rig.model.hz, scene);
    if (trial.end >= 0) return trial.body;
  }
  return goal;
}

/** The spots at which the body touches a goal, nearest first. */
export function spotsTouching({ footing, model }: Rig, goal: PlatformGoal, time: number): number[] {
  const box = boxOf(goal);
  const { w, h, lifts } = model;
  const rider = { ...box, vx: 0, vy: 0, onSurface: goal.onSurface === true, climbing: goal.climbing === true };
  const own = footing.locate(rider, { lifts, time });
  const near = footing
    .spotsUnder({ ...box, w: box.w + w + 2, h: box.h + 2 * h + 2 })
    .filter((id) => {
      const { x, y, ledge } = footing.spots[id];
      const { kind, low, high, profile } = footing.ledges[ledge];
      const lean = kind === 'floor' ? Math.max(low, x - 1, Math.min(high, x + 1, box.x)) : x;
      return id !== own && gap(profile ? footing.bodyAt(ledge, lean) : { x: lean, y, w, h }, box) < 0;
    })
    .sort((a, b) => distance(footing.spots[a], box) - distance(footing.spots[b], box));
  return own === NOWHERE ? near : [own, ...near];
}

/** For each ledge from which a flight might touch a box, its nearest spot; nearest first. */
export function spotsBelow({ footing, gait, model }: Rig, prize: Box): number[] {
  const target = reachOf(model, prize);
  const range = rangeAt(gait, STEERED_FALL / 2, true);
  const window = { ...target, w: target.w + 2 * range, h: target.h + STEERED_FALL + 2 * gait.rise };
  const nearest = new Map<number, number>();
  const byDistance = (a: number, b: number): number =>
    distance(footing.spots[a], prize) - distance(footing.spots[b], prize);
  for (const id of footing.spotsUnder(window).sort(byDistance)) {
    const spot = footing.spots[id];
    const body = footing.bodyAt(spot.ledge, footing.placeOn(spot.ledge, spot, 0));
    if (!nearest.has(spot.ledge) && mayReach(gait, body, { ...target, w: target.w + 2 })) nearest.set(spot.ledge, id);
  }
  return [...nearest.values()];
}

/** A flight from near a spot that touches a box and then lands safely. */
export function findLeap(rig: Rig, spot: number, prize: Box): PlatformLink | null {
  const { x, y, ledge } = rig.footing.spots[spot];
  const size = 2 * rangeAt(rig.gait, 0, true);
  const scene = rig.sceneAt(0, []);
  const towards = [reachOf(rig.model, prize)];
  for (const care of [ROOMY, TIGHT]) {
    const starts = startsOn(rig, { ledge, box: { x, y, w: size, h: size } }, care);
    for (const flight of searchFlights(rig, { starts, scene, care, towards, prize })) {
      const link = prove(rig, flight, care, scene, prize);
      if (link) return link;
    }
  }
  return null;
}

/** Where the body's centre is when it touches a box. */
function reachOf({ w, h }: { w: number; h: number }, box: Box): Box {
  return { x: box.x, y: box.y, w: box.w + w, h: box.h + h };
}
