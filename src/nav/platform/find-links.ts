import { type Box, gap, type Point } from '../../core/geometry.ts';
import { type Care, type FlightRequest, ROOMY, searchFlights, STEERED_FALL, TIGHT } from './flight-search.ts';
import { mayReach, rangeAt } from './gait.ts';
import type { KeptLinks } from './kept-links.ts';
import { boxRound, type PlatformLink, prove, startsOn, type Stretch, stretchesOf } from './link.ts';
import type { Rig } from './rig.ts';
import { cycleOf, type Lift, liftAt, type Scene, sweepOf } from './scene.ts';
import { labelSpaces } from './spaces.ts';

/** A link is left out when another between the same ledges, with the walks to and from it, is at most this many seconds slower. */
const DETOUR = 0.5;

/** How many ledges are looked through for a roomy way round, before a tight jump is sought. */
const WAY_ROUND = 200;

/** Among outlines, a floor shorter than this is a nick in a wall, and worth no tight jump. In cells. */
const NICK = 0.25;

/** How many moments of a lift's cycle are tried for getting on and off. */
const PHASES = 16;

/**
 * Every link between ledges: those with room for error, and tight ones only to where nothing else leads. With `kept`,
 * it searches only where the level has changed.
 */
export function findLinks(rig: Rig, kept?: KeptLinks): PlatformLink[] {
  const { footing } = rig;
  const links = footing.ledges.map((): PlatformLink[] => []);
  const stretches = stretchesOf(rig);
  const still = rig.sceneAt(0, []);
  const unchanged = new Set<Stretch>();
  for (const stretch of stretches) {
    const same = kept && !kept.isNear(stretch.box) && kept.from(stretch.spots ?? [], ({ timing }) => !timing);
    if (!same) addLinks(rig, links, stretch, { scene: still, care: ROOMY }, () => true);
    else {
      links[stretch.ledge].push(...same);
      unchanged.add(stretch);
    }
  }

  const spaces = labelSpaces(rig);
  for (const stretch of stretches) {
    const reached = ledgesReached(rig, links, stretch.ledge);
    const home = spaces[footing.ledges[stretch.ledge].spots[0]];
    let missed = spotsInRange(rig, stretch.box).filter(
      (spot) => spaces[spot] === home && !reached.has(footing.ledgeOf(spot)),
    );
    if (kept && unchanged.has(stretch) && missed.length > 0) missed = newlyMissed(kept, stretch, missed);
    if (missed.length === 0) continue;
    const request = { scene: still, care: TIGHT, towards: boxesRound(rig, missed) };
    addLinks(rig, links, stretch, request, (ledge) => !reached.has(ledge));
  }

  const isSpared = kept && rig.model.lifts.every((lift) => !kept.isNear(reachOfLift(rig, lift)));
  const rides = isSpared && kept.from([...footing.spots.keys()], ({ timing }) => timing !== undefined);
  if (rides) return [...links.flat(), ...rides];
  footing.ledges.forEach(({ lift }, ledge) => lift && addRides(rig, links, stretches, ledge, lift));
  return links.flat();
}

/** Those that could be reached before, and so were never sought with a tight jump. */
function newlyMissed(kept: KeptLinks, { spots = [] }: Stretch, missed: number[]): number[] {
  const ledge = kept.oldLedgeOf(spots[0]);
  if (ledge < 0) return missed;
  const reached = ledgesReached(
    kept.old,
    kept.before.map((own) => own.filter(({ timing }) => !timing)),
    ledge,
  );
  return missed.filter((spot) => reached.has(kept.oldLedgeOf(spot)));
}

function reachOfLift({ model }: Rig, lift: Lift): Box {
  const track = sweepOf(lift);
  return { ...track, h: track.h + 2 * model.h };
}

/** Gives whether it found any. */
function addLinks(
  rig: Rig,
  links: PlatformLink[][],
  stretch: Stretch,
  request: { scene: Scene; care: Care; towards?: FlightRequest['towards'] },
  isWanted: (ledge: number) => boolean,
  timing?: PlatformLink['timing'],
): boolean {
  const { footing, gait } = rig;
  const { scene, care } = request;
  const own = links[stretch.ledge];
  const before = own.length;
  const walk = (a: { x: number; y: number }, b: number): number =>
    Math.abs(a.x - footing.spots[b].x) / gait.speed +
    (footing.ledges[footing.ledgeOf(b)].profile ? 0 : Math.abs(a.y - footing.spots[b].y) / gait.climbSpeed);
  // Flights come quickest first, so those kept are no slower.
  const byLedge = new Map<number, PlatformLink[]>();
  for (const link of timing ? own : []) byLedge.set(footing.ledgeOf(link.to), [link]);
  for (const flight of searchFlights(rig, { ...request, starts: startsOn(rig, stretch, care, scene.time) })) {
    const ledge = footing.ledgeOf(flight.to);
    if (ledge === stretch.ledge || !isWanted(ledge)) continue;
    const kept = byLedge.get(ledge) ?? [];
    const landing = footing.spots[flight.to];
    const direct = Math.abs(landing.x - flight.start.x) / gait.speed;
    const serves = ({ from, to }: PlatformLink): boolean =>
      walk(flight.start, from) + walk(landing, to) <= DETOUR + direct;
    if (kept.length > 0 && (timing !== undefined || kept.some(serves))) continue;
    const link = prove(rig, flight, care, scene);
    if (!link) continue;
    own.push(timing ? { ...link, timing } : link);
    byLedge.set(ledge, [...kept, link]);
  }
  return own.length > before;
}

/** Links onto a lift from each ledge near its track, and off it to wherever it passes. */
function addRides(rig: Rig, links: PlatformLink[][], stretches: Stretch[], ledge: number, lift: Lift): void {
  const { footing, gait, model } = rig;
  const cycle = cycleOf(lift);
  const track = sweepOf(lift);
  const lifts = model.lifts.filter((other) => gap(sweepOf(other), track) < rangeAt(gait, STEERED_FALL, true));
  const phases = Array.from({ length: PHASES }, (_, index) => (index * cycle) / PHASES);
  const towards = [{ ...track, w: track.w + model.w, h: track.h + 2 * model.h }];
  const inTime = (other: number): boolean => cycleOf(footing.ledges[other].lift ?? lift) === cycle;

  for (const stretch of stretches) {
    if (gap(stretch.box, track) > rangeAt(gait, gait.rise, true)) continue;
    if (!startsOn(rig, stretch, ROOMY).some((body) => mayReach(gait, body, towards[0]))) continue;
    const apart = (phase: number): number => gap(stretch.box, { ...lift, ...liftAt(lift, phase + gait.riseTime) });
    const nearestFirst = [...phases].sort((a, b) => apart(a) - apart(b)).slice(0, PHASES / 4);
    nearestFirst.some((phase) => {
      const request = { scene: rig.sceneAt(phase, lifts), care: ROOMY, towards };
      return addLinks(rig, links, stretch, request, (other) => other === ledge, { phase, cycle });
    });
  }

  // Of the moments at which a ledge can be reached, the one with the shortest flight is kept.
  const quickest = new Map<number, PlatformLink>();
  for (const phase of phases.filter((_, index) => index % 2 === 0)) {
    const request = { scene: rig.sceneAt(phase, lifts), care: ROOMY };
    addLinks(rig, links, { ledge, box: track }, request, inTime, { phase, cycle });
    for (const link of links[ledge].splice(0)) {
      const known = quickest.get(footing.ledgeOf(link.to));
      if (!known || rig.secondsOf(link.presses) < rig.secondsOf(known.presses))
        quickest.set(footing.ledgeOf(link.to), link);
    }
  }
  links[ledge] = [...quickest.values()];
}

function ledgesReached({ footing }: Rig, links: PlatformLink[][], from: number): Set<number> {
  const reached = new Set([from]);
  for (const ledge of reached) {
    if (reached.size > WAY_ROUND) break;
    for (const { to } of links[ledge]) reached.add(footing.ledgeOf(to));
  }
  return reached;
}

/** The spots that a jump from a box might land at, were there no walls. */
function spotsInRange({ footing, gait, model }: Rig, { x, y, w, h }: Box): number[] {
  const rise = gait.rise + model.h + 1;
  const range = rangeAt(gait, STEERED_FALL / 2, true);
  const window = { x, y: y + (STEERED_FALL / 2 - rise) / 2, w: w + 2 * range, h: h + rise + STEERED_FALL / 2 };
  return footing.spotsUnder(window).filter((id) => {
    const spot = footing.spots[id];
    const { profile, low, high } = footing.ledges[spot.ledge];
    if (profile && high - low < NICK) return false;
    const above = footing.ledges[spot.ledge].kind === 'ladder' ? model.h + 1 : 0;
    const depth = spot.y + above - (y - h / 2 + 0.5) + gait.rise;
    return depth >= 0 && Math.abs(spot.x - x) <= w / 2 + model.w + rangeAt(gait, depth, true);
  });
}

/** For each ledge among some spots, where the body's centre is as it lands at one of them. */
function boxesRound({ footing, model }: Rig, spots: readonly number[]): Box[] {
  const byLedge = new Map<number, Point[]>(spots.map((spot) => [footing.ledgeOf(spot), []]));
  for (const spot of spots) byLedge.get(footing.ledgeOf(spot))?.push(footing.spots[spot]);
  return [...byLedge].map(([ledge, own]) => {
    const { x, y, w, h } = boxRound(own);
    const spare = footing.ledges[ledge].kind === 'ladder' ? 2 * model.h : h > 0 ? 0 : undefined;
    return { x, y, w: w + 1 + model.w, h: spare === undefined ? 0.01 : h + spare + 1 };
  });
}
