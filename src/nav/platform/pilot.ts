import { type Box, gap } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { checkPosition } from '../checks.ts';
import { ROOMY, searchFlights, TIGHT } from './flight-search.ts';
import { NOWHERE } from './footing.ts';
import { landingOf, type PlatformGoal, spotsTouching } from './goals.ts';
import { Key, type Press, sideOf, SIDEWAYS } from './keys.ts';
import type { PlatformGraph, PlatformRoute } from './platform-graph.ts';
import type { Rig } from './rig.ts';
import { copyBody, cycleOf, type PlatformBody, type Scene } from './scene.ts';

type Link = PlatformRoute['links'][number];

/** All that one body's follower keeps between ticks. Plain data. */
export interface Pilot {
  /** `nearest` is as near as it can get to a goal that it cannot reach. */
  status: 'going' | 'waiting' | 'arrived' | 'nearest';
  /** What it means to do next. It holds while the body is on `ledge` and the goal stays at `aim`. */
  plan: { aim: string; ledge: number; link: Link | null; found: boolean; end: number; waited: number } | null;
  /** The presses that are left of the way to the ledge `to`. `link` is null when it is saving itself. */
  flight: { link: Link | null; presses: Press[]; leaving: number; to: number; prize: Box | null } | null;
  /** The edges of the latest links that did not take it where they should. */
  misses: number[];
  /** The edges on which it has found something in its way, and the time until which it keeps off them. @internal */
  barred?: { edges: number[]; until: number };
}

export interface PilotOptions {
  /** Seconds since the lifts set off. */
  time?: number;
  /** For a controller that takes a tick to turn on the ground: -1 for left, 1 for right. */
  facing?: number;
  /** Whether to go as near as possible when there is no way. True unless given. */
  nearest?: boolean;
  /** What it rehearses with, in place of the graph's own. @internal */
  rig?: Rig;
}

/** A link that has failed this often, among so many latest failures, is avoided. */
const MISSES = { enough: 3, kept: 24 };

/** Seconds for which it keeps off an edge that was blocked. */
const BARRED_FOR = 20;

/** The state of one platformer body that follows jump links, as plain data. Pass it to `pilotKeys` on each tick. */
export function createPilot(): Pilot {
  return { status: 'going', plan: null, flight: null, misses: [] };
}

/**
 * The keys to hold for this tick, as bits of `Key`. It rehearses each link from where the body really is, before it
 * sets off and all the way through. With no goal, it only lands safely.
 */
export function pilotKeys(
  pilot: Pilot,
  platforms: PlatformGraph,
  body: PlatformBody,
  goal: PlatformGoal | null,
  options: PilotOptions = {},
): number {
  checkPosition('body', body);
  if (goal) checkPosition('goal', goal);
  const { rig = platforms.rig } = options;
  const scene = rig.sceneAt(options.time ?? 0);
  const spot = rig.footing.locate(body, scene);
  const target = goal && landingOf(rig, goal, scene.time);
  pilot.status = 'going';
  if (pilot.barred && scene.time > pilot.barred.until) pilot.barred = undefined;
  checkFlight(pilot, rig, body, spot, scene);
  if (!pilot.flight && !body.onSurface) pilot.flight = rescue(pilot, platforms, body, target, scene);
  if (pilot.flight) return nextKeys(pilot.flight);
  if (!target || !body.onSurface) return 0;
  // On ground that the bake does not know, such as a crate, it heads for the goal until it falls off.
  if (spot === NOWHERE) return target.x < body.x ? Key.left : Key.right;

  const plan = updatePlan(pilot, platforms, spot, target, options);
  if (plan.link) return takeLink(pilot, plan, plan.link, rig, body, scene, options.facing ?? 0);
  const { footing } = rig;
  const end = plan.found ? target : (footing.spots[plan.end] ?? body);
  const keys = approach(rig, body, plan.ledge, footing.placeOn(plan.ledge, end, scene.time), scene);
  const isSliding = rig.gait.hasMomentum && Math.abs(body.vx) > 0.01;
  if (keys === 0 && !isSliding) pilot.status = plan.found ? 'arrived' : 'nearest';
  if (pilot.status === 'arrived') [pilot.misses, pilot.barred] = [[], undefined];
  return keys;
}

/** Keeps off a link, or else off the next step of its route, if there is another way to the goal. Says whether there is. */
export function goRound(
  pilot: Pilot,
  platforms: PlatformGraph,
  body: PlatformBody,
  goal: PlatformGoal,
  time: number,
  link?: Link | null,
): boolean {
  const find = (more: number[]): PlatformRoute | undefined => {
    const route = platforms.find(body, goal, { time, avoid: [...avoided(pilot), ...more] });
    return route.status === 'found' ? route : undefined;
  };
  const edge = link?.edge ?? find([])?.legs[0]?.edge ?? -1;
  if (edge < 0 || !find([edge])) return false;
  pilot.barred = { edges: [...(pilot.barred?.edges ?? []), edge], until: time + BARRED_FOR };
  pilot.plan = null;
  return true;
}

/** Ends a flight that has landed, or that would no longer land where it should. */
function checkFlight(pilot: Pilot, rig: Rig, body: PlatformBody, spot: number, scene: Scene): void {
  const { flight } = pilot;
  if (!flight) return;
  const { footing } = rig;
  if (flight.prize && gap(body, flight.prize) < 0) [flight.prize, pilot.status] = [null, 'arrived'];
  if (!body.onSurface) flight.leaving = NOWHERE;
  const landed = body.onSurface && (spot === NOWHERE || footing.ledgeOf(spot) !== flight.leaving);
  const end = landed ? spot : rig.rehearse(body, flight.presses, scene, flight.prize);
  const astray = footing.ledgeOf(end) !== flight.to;
  if (!landed && !astray) return;
  const presses = landed
    ? null
    : findPresses(rig, body, scene, (to) => footing.ledgeOf(to) === flight.to, flight.prize);
  if (presses) flight.presses = presses;
  else pilot.flight = null;
  if (!presses && astray && flight.link) noteMisses(pilot, flight.link, 1);
}

function noteMisses(pilot: Pilot, { edge }: Link, count: number): void {
  if (edge >= 0) pilot.misses = [...pilot.misses, ...Array<number>(count).fill(edge)].slice(-MISSES.kept);
  pilot.plan = null;
}

export function nextKeys({ presses }: NonNullable<Pilot['flight']>): number {
  const [keys, ticks] = presses[0];
  if (ticks > 1) presses[0] = [keys, ticks - 1];
  else if (presses.length > 1) presses.shift();
  return keys;
}

/** Presses that land the body, from exactly where it is, at a spot that will do. */
export function findPresses(
  rig: Rig,
  body: PlatformBody,
  scene: Scene,
  willDo: (spot: number) => boolean,
  prize: Box | null = null,
): Press[] | null {
  for (const care of [ROOMY, TIGHT]) {
    for (const flight of searchFlights(rig, { starts: [body], scene, care, exact: true, prize })) {
      if (!willDo(flight.to)) continue;
      const presses = flight.presses();
      const end = rig.rehearse(body, presses, scene, prize);
      if (rig.footing.ledgeOf(end) === rig.footing.ledgeOf(flight.to)) return presses;
    }
  }
  return null;
}

/** For a body in the air with no plan: a flight to the ledge that leaves the least way to go. */
function rescue(
  pilot: Pilot,
  platforms: PlatformGraph,
  body: PlatformBody,
  goal: PlatformGoal | null,
  scene: Scene,
): Pilot['flight'] {
  const { rig } = platforms;
  const { footing } = rig;
  let best: { presses: Press[]; to: number; cost: number } | undefined;
  const consider = (presses: Press[]): boolean => {
    const end = rig.rehearse(body, presses, scene);
    if (end < 0) return false;
    const route = goal && platforms.findFrom(end, goal, { time: scene.time, avoid: avoided(pilot) });
    const cost = route?.status === 'found' ? route.length + rig.secondsOf(presses) * rig.gait.speed : Infinity;
    if (!best || cost < best.cost) best = { presses, to: footing.ledgeOf(end), cost };
    return true;
  };
  consider([[0, 1]]);
  for (const care of [ROOMY, TIGHT]) {
    if (best && (!goal || care === TIGHT)) break;
    const seen = new Set<number>();
    for (const flight of searchFlights(rig, { starts: [body], scene, care, exact: true })) {
      const ledge = footing.ledgeOf(flight.to);
      if (!seen.has(ledge) && consider(flight.presses())) seen.add(ledge);
    }
  }
  return best ? { link: null, presses: best.presses, leaving: NOWHERE, to: best.to, prize: null } : null;
}

function avoided({ misses, barred }: Pilot): number[] {
  const failed = [...new Set(misses)].filter((edge) => misses.filter((one) => one === edge).length >= MISSES.enough);
  return [...new Set([...failed, ...(barred?.edges ?? [])])];
}

function updatePlan(
  pilot: Pilot,
  platforms: PlatformGraph,
  spot: number,
  goal: PlatformGoal,
  { time = 0, nearest = true }: PilotOptions,
): NonNullable<Pilot['plan']> {
  const { rig, graph } = platforms;
  const ledge = rig.footing.ledgeOf(spot);
  const aim = `${spotsTouching(rig, goal, time)[0] ?? [Math.floor(goal.x), Math.floor(goal.y)]} ${nearest}`;
  const { plan } = pilot;
  if (plan?.aim === aim && plan.ledge === ledge && !graph.data.closed.has(plan.link?.edge ?? -1)) return plan;
  const route = platforms.findFrom(spot, goal, { time, nearest, avoid: avoided(pilot) });
  if (route.status !== 'found' && pilot.barred) {
    // The goal has moved, and the blocked way is now the only one.
    pilot.barred = undefined;
    return updatePlan(pilot, platforms, spot, goal, { time, nearest });
  }
  const last = route.status === 'partial' ? graph.pointAt(route.points[route.points.length - 1]) : undefined;
  const link = route.status === 'none' ? null : (route.links[0] ?? null);
  return (pilot.plan = { aim, ledge, link, found: route.status === 'found', end: last ?? NOWHERE, waited: 0 });
}

/** Goes to a link's start, waits for its moment, and sets off once a rehearsal works. */
function takeLink(
  pilot: Pilot,
  plan: NonNullable<Pilot['plan']>,
  link: Link,
  rig: Rig,
  body: PlatformBody,
  scene: Scene,
  facing: number,
): number {
  const { footing, dt } = rig;
  const { ledge } = plan;
  const { timing, prize = null } = link;
  const to = footing.ledgeOf(link.to);
  const keys = approach(rig, body, ledge, link.start, scene);
  const near = Math.abs(footing.placeOn(ledge, body, scene.time) - link.start) <= rig.slackOn(ledge);
  if (keys !== 0 && (!near || timing)) return keys;
  const mustTurn = (presses: readonly Press[]): boolean => sideOf(presses[0][0]) * facing < 0;
  if (timing && (scene.time + timing.cycle + dt / 2 - timing.phase) % timing.cycle >= dt) {
    pilot.status = 'waiting';
    return mustTurn(link.presses) ? link.presses[0][0] & SIDEWAYS : 0;
  }

  const end = rig.rehearse(body, link.presses, scene, prize);
  let presses: Press[] | null = [...link.presses];
  if (footing.ledgeOf(end) !== to) {
    const settling = rig.gait.hasMomentum ? Math.abs(body.vx) > 0.01 : isOffCentre(rig, body, link);
    if (keys !== 0 || settling) return keys;
    const inTheWay = footing.ledges[footing.ledgeOf(end)]?.lift;
    if (inTheWay && !timing && plan.waited++ * dt < cycleOf(inTheWay)) {
      pilot.status = 'waiting';
      return 0;
    }
    presses = findPresses(rig, body, scene, (spot) => footing.ledgeOf(spot) === to, prize);
  }
  if (!presses) {
    noteMisses(pilot, link, timing ? 1 : MISSES.enough);
    return 0;
  }
  if (mustTurn(presses)) return presses[0][0] & SIDEWAYS;
  pilot.flight = { link, presses, leaving: ledge, to, prize };
  pilot.plan = null;
  return nextKeys(pilot.flight);
}

/** Whether a climber is still drawing to its ladder's middle. */
function isOffCentre(rig: Rig, body: PlatformBody, { from }: Link): boolean {
  if (!body.climbing) return false;
  const after = copyBody(body);
  rig.model.step(after, 0, rig.dt, rig.sceneAt(0, []));
  return Math.abs(after.x - rig.footing.spots[from].x) < Math.abs(body.x - rig.footing.spots[from].x) - 1e-9;
}

/** The key that leaves the body at rest nearest a place on its ledge. */
function approach(rig: Rig, body: PlatformBody, ledge: number, place: number, scene: Scene): number {
  const { kind, low, high, profile } = rig.footing.ledges[ledge];
  let [best, least] = [0, Infinity];
  for (const keys of kind === 'ladder' ? [0, Key.up, Key.down] : [0, Key.left, Key.right]) {
    const miss = Math.abs((rig.restAfter(body, keys, scene) ?? Infinity) - clamp(place, low, high));
    if (miss < least - 1e-6) [best, least] = [keys, miss];
  }
  // Where floors cross, a step along one can seem to be a step onto the other.
  const isSliding = rig.gait.hasMomentum && Math.abs(body.vx) > 0.01;
  const isHeldBack = profile && best === 0 && !isSliding && least > 1 && least < Infinity;
  if (isHeldBack) return clamp(place, low, high) < body.x ? Key.left : Key.right;
  return least < Infinity || body.vx === 0 ? best : body.vx < 0 ? Key.right : Key.left;
}
