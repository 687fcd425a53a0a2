import type { Box, Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { Terrain } from '../../level/level.ts';
import { bears, type PlatformStep, type Scene, SLIVER, terrainUnder } from './scene.ts';
import { run, settle, STEP, STRIDE } from './slope-moves.ts';
import { CONTACT, type Surfaces, surfacesOf, topOf } from './surfaces.ts';

/** A floor in a level with slopes: one that a body can walk along both ways. */
export interface Profile {
  /** The x of the first of `heights`. The rest follow a STRIDE apart. */
  first: number;
  /** The y of the body's centre. */
  heights: number[];
  /** The furthest x at which the body is safe. */
  low: number;
  high: number;
}

interface Walker {
  level: Scene['level'];
  w: number;
  h: number;
  step: PlatformStep;
  hz: number;
  steepest: number;
}

/** Heights nearer than this are one, in cells. */
const SAME = 1e-3;
/** A game's physics may move a body at rest this far, in cells. */
const SETTLING = 0.05;
/** How many places a game's step is tried at, to see whether it minds outlines. */
const PROBES = 64;

function isSafe({ level }: Walker, { x, y, w, h }: Box): boolean {
  return !(terrainUnder(level, x, y, w, h) & Terrain.hazard);
}

/** Whether the body's own physics leaves it standing where it is. */
function stays({ level, w, h, step, hz }: Walker, { x, y }: Point): boolean {
  const body = { x, y, w, h, vx: 0, vy: 0, onSurface: true, climbing: false, extra: undefined };
  step(body, 0, 1 / hz, { level, lifts: [], time: 0 });
  return body.onSurface && Math.abs(body.x - x) + Math.abs(body.y - y) < SETTLING;
}

/** The y of each place where a body fits on top of something, with its centre at some x. From the top down. */
function restsAt({ level, w, h, steepest }: Walker, surfaces: Surfaces, x: number): number[] {
  const [left, right] = [x - w / 2 + SLIVER, x + w / 2 - SLIVER];
  const tops = surfaces.near(left, 0, right, level.height).map((edge) => topOf(edge, left, right));
  for (let row = 1, wasFloor = false; row <= level.height; row++) {
    const box = { x, y: 0, w, h };
    if (!wasFloor && bears(surfaces.whole, box, row)) tops.push(row);
    wasFloor = bears(surfaces.whole, box, row, true);
  }
  const rests: number[] = [];
  for (const top of tops.filter(Number.isFinite).sort((a, b) => a - b)) {
    const body = { x, y: top - h / 2, w, h };
    if (body.y - (rests.at(-1) ?? -Infinity) < SAME || surfaces.overlaps(body)) continue;
    if (settle(body, CONTACT, surfaces, steepest)) rests.push(body.y);
  }
  return rests;
}

/** The y at which a walk sideways ends. NaN if it is stopped, falls or is hurt. */
function walk(walker: Walker, surfaces: Surfaces, { x, y }: Point, toX: number): number {
  const { w, h, steepest } = walker;
  const body = { x, y, w, h };
  const arrives = run(body, toX - x, surfaces, steepest, true, false) && settle(body, CONTACT, surfaces, steepest);
  return arrives && isSafe(walker, body) ? body.y : NaN;
}

/** How far past its last height a floor goes on, by halving. */
function endOf(walker: Walker, surfaces: Surfaces, from: Point, way: number): number {
  let out = 0;
  for (let more = STRIDE / 2; more > SLIVER; more /= 2) {
    const x = from.x + way * (out + more);
    const y = walk(walker, surfaces, from, x);
    if (Math.abs(walk(walker, surfaces, { x, y: y || from.y }, from.x) - from.y) < SAME && !Number.isNaN(y))
      out += more;
  }
  return from.x + way * out;
}

/** Every floor of a level with slopes. */
export function findProfiles(walker: Walker, surfaces: Surfaces): Profile[] {
  const { level, w, h } = walker;
  const profiles: Profile[] = [];
  let open: Profile[] = [];
  for (let x = STRIDE; x < level.width; x += STRIDE) {
    const lastOf = ({ heights }: Profile): Point => ({ x: x - STRIDE, y: heights[heights.length - 1] });
    const arrivals = open.map((profile) => ({ profile, y: walk(walker, surfaces, lastOf(profile), x) }));
    const rests = restsAt(walker, surfaces, x).filter((y) => isSafe(walker, { x, y, w, h }) && stays(walker, { x, y }));
    open = rests.map((y) => {
      const back = walk(walker, surfaces, { x, y }, x - STRIDE);
      const joined = arrivals.find(
        (one) => Math.abs(one.y - y) < SAME && Math.abs(lastOf(one.profile).y - back) < SAME,
      );
      const profile = joined?.profile ?? { first: x, heights: [], low: x, high: x };
      if (!joined) profiles.push(profile);
      arrivals.splice(joined ? arrivals.indexOf(joined) : arrivals.length, 1);
      profile.heights.push(y);
      profile.high = x;
      return profile;
    });
  }
  for (const profile of profiles) {
    const { low, high, heights } = profile;
    profile.low = endOf(walker, surfaces, { x: low, y: heights[0] }, -1);
    profile.high = endOf(walker, surfaces, { x: high, y: heights[heights.length - 1] }, 1);
  }
  return profiles;
}

/** The y of a body's centre on a floor, to within a STEP. */
export function roughCentreOn({ first, heights }: Profile, x: number): number {
  const place = clamp((x - first) / STRIDE, 0, heights.length - 1);
  const before = heights[Math.floor(place)];
  return before + (heights[Math.ceil(place)] - before) * (place % 1);
}

export function centreOn(
  { first, heights }: Profile,
  x: number,
  { w, h, steepest }: Walker,
  surfaces: Surfaces,
): number {
  const index = clamp(Math.round((x - first) / STRIDE), 0, heights.length - 1);
  const body = { x: first + index * STRIDE, y: heights[index], w, h };
  run(body, clamp(x - body.x, -STEP, STEP), surfaces, steepest, true, false);
  return body.y;
}

/** Where a floor passes the middle of each column, or else its own middle. */
export function placesOn({ first, heights }: Profile): Point[] {
  const all = heights.map((y, index) => ({ x: first + index * STRIDE, y }));
  const middles = all.filter(({ x }) => x % 1 === 0.5);
  return middles.length > 0 ? middles : [all[all.length >> 1]];
}

/** The x at which a floor changes its slope. */
export function bendsOf({ first, heights }: Profile): number[] {
  return heights.flatMap((y, index) =>
    Math.abs(heights[index - 1] + heights[index + 1] - 2 * y) > SAME ? [first + index * STRIDE] : [],
  );
}

/** Whether a game's step stands a body on a level's outlines. Otherwise it knows only whole cells. */
export function mindsOutlines(walker: Walker): boolean {
  const surfaces = surfacesOf(walker.level);
  if (!surfaces) return true;
  const { level, h } = walker;
  const places: Point[] = [];
  for (let x = 0.5; x < level.width; x++) {
    const isOffGrid = (y: number): boolean => Math.abs(y + h / 2 - Math.round(y + h / 2)) > 2 * SETTLING;
    places.push(...restsAt(walker, surfaces, x).flatMap((y) => (isOffGrid(y) ? [{ x, y }] : [])));
  }
  const tried = places.filter((_, index) => index % Math.ceil(places.length / PROBES) === 0);
  return 2 * tried.filter((place) => stays(walker, place)).length > tried.length;
}
