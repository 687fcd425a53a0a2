import type { Box } from '../../core/geometry.ts';
import { Heap } from '../../core/heap.ts';
import { clamp } from '../../core/maths.ts';
import { Terrain } from '../../level/level.ts';
import { NOWHERE } from './footing.ts';
import { mayReach } from './gait.ts';
import { Key, type Press, sideOf, SIDEWAYS } from './keys.ts';
import { LOST, type Rig, type Trial, UNDER_WAY } from './rig.ts';
import { atLadder, copyBody, type PlatformBody, type Scene, terrainUnder } from './scene.ts';
import { isBorne } from './slope-moves.ts';
import { isInWall } from './surfaces.ts';

/** How much room for error a search leaves, and how finely it looks. */
export interface Care {
  /** The same keys must work for two bodies, this far to either side of the start. */
  margin: number;
  /** The share of its jump that the hindmost of the two has. */
  strength: number;
  /** Seconds between changes of keys. */
  beat: number;
  /** Bodies that differ by less than this in height, in cells, count as one. */
  grain: number;
  /** The most times that the keys change. */
  changes: number;
}

export const ROOMY: Care = { margin: 0.25, strength: 0.95, beat: 0.1, grain: 0.5, changes: 2 };
export const TIGHT: Care = { margin: 0, strength: 1, beat: 1 / 30, grain: 0.1, changes: 3 };

export interface FlightRequest {
  /** Where it may set off. */
  starts: readonly PlatformBody[];
  scene: Scene;
  care: Care;
  /** Whether the starts are known exactly. Otherwise the margin is at least the rig's slack. */
  exact?: boolean;
  /** Flights that can no longer bring the body's centre into one of these are given up. */
  towards?: readonly Box[];
  /** What it must touch on the way. */
  prize?: Box | null;
}

export interface Flight {
  start: PlatformBody;
  /** The spot at which it lands. */
  to: number;
  presses(): Press[];
}

/** Two bodies after some beats of the same keys. They are one and the same when there is no margin. */
interface Moment {
  hind: Trial;
  fore: Trial;
  start: PlatformBody;
  keys: number;
  beats: number;
  changes: number;
  before: Moment | null;
}

/** In seconds: what a change of keys is taken to cost; the longest run-up; the longest flight. */
const CHANGE = 0.06;
const RUN_UP = 1.5;
const LONGEST = 60;

/** Once it has fallen this many cells it holds its keys, so that a deep level costs no more than a wide one. */
export const STEERED_FALL = 24;

/** Another engine's body may stand this far off its floor, in cells. */
const OFF_FLOOR = 0.2;

const SIDES = [Key.left, Key.right, 0];

/**
 * Searches over key presses, and gives each way of landing, quickest first and with the fewest changes of keys. What
 * it gives has worked for the two outer bodies; rehearse it for the one between.
 */
export function* searchFlights(rig: Rig, request: FlightRequest): Generator<Flight> {
  const { starts, care, towards, prize = null } = request;
  const { gait, footing, dt } = rig;
  const scene = rig.sceneAt(request.scene.time, request.scene.lifts);
  const beat = Math.max(1, Math.round(care.beat / dt));
  const moments: Moment[] = [];
  const open = new Heap();
  const costs = new Map<number, number>();
  const scale = {
    x: 1 / (gait.speed * beat * dt),
    y: 1 / care.grain,
    vx: gait.hasMomentum ? 0.1 / care.beat / (gait.speed / 3) : 0,
    vy: gait.rise > 0.5 ? (gait.riseTime * gait.riseTime) / (2 * gait.rise * beat * dt) : 0.5,
  };

  const run = (before: Trial, keys: number, beats: number, strength: number): Trial => {
    if (before.end !== UNDER_WAY) return before;
    const trial = { body: copyBody(before.body), leaving: before.leaving, end: UNDER_WAY, prize: before.prize };
    scene.time = request.scene.time + beats * beat * dt;
    rig.advance(trial, keys, 1, scene);
    if (before.leaving !== NOWHERE && trial.body.vy < 0) trial.body.vy *= strength;
    rig.advance(trial, keys, beat - 1, scene);
    return trial;
  };

  const extend = (before: Moment, keys: number, changes = before.changes): void => {
    const hind = run(before.hind, keys, before.beats, care.strength);
    if (hind.end === LOST || (hind.end >= 0 && hind.prize !== null)) return;
    const fore = before.fore === before.hind ? hind : run(before.fore, keys, before.beats, 1);
    if (fore.end === LOST || (fore.end >= 0 && fore.prize !== null)) return;
    const beats = before.beats + 1;
    const cost = beats * beat * dt + changes * CHANGE;
    const flier = hind.end === UNDER_WAY ? hind : fore;
    if (flier.end !== UNDER_WAY) {
      if (footing.ledgeOf(hind.end) !== footing.ledgeOf(fore.end)) return;
    } else if (isSettingOff(hind) || isSettingOff(fore)) {
      if (cost > RUN_UP) return;
    } else {
      const { body } = flier;
      const sought = towards && (prize === null || flier.prize !== null);
      if (cost > LONGEST || (sought && !towards.some((box) => mayReach(gait, body, box)))) return;
      const flags =
        (keys & Key.jump) + Number(flier.prize === null) + 32 * footing.ledgeOf(Math.max(hind.end, fore.end));
      let mark = mix(mix(mix(flags, hind.body.x * scale.x), fore.body.x * scale.x), body.y * scale.y);
      mark = mix(mix(mark, body.vy * scale.vy), body.vx * scale.vx) >> 2;
      if ((costs.get(mark) ?? Infinity) <= cost + 1e-9) return;
      costs.set(mark, cost);
    }
    open.push(moments.push({ hind, fore, start: before.start, keys, beats, changes, before }) - 1, cost);
  };

  for (const start of starts) {
    const middle = rig.begin(start, request.scene, prize);
    const margin = request.exact ? care.margin : Math.max(care.margin, rig.slackOn(middle.leaving));
    const [low, high] = [-margin, margin].map((by) => (by === 0 ? middle : shifted(rig, middle, by, request.scene)));
    for (const keys of firstKeys(rig, middle, request)) {
      const [hind, fore] = sideOf(keys) < 0 ? [high, low] : [low, high];
      extend({ hind, fore, start, keys, beats: 0, changes: 0, before: null }, keys);
    }
  }

  while (open.size > 0) {
    const moment = moments[open.pop()];
    const { hind, fore, keys, start, changes } = moment;
    const { body, end } = hind.end === UNDER_WAY ? hind : fore;
    if (end !== UNDER_WAY) {
      yield { start, to: fore.end, presses: () => pressesOf(moment, beat) };
    } else if (isSettingOff(hind) || isSettingOff(fore)) {
      // It never turns on the ground, where a controller may take a tick to do so.
      extend(moment, keys);
      if (gait.hasMomentum && keys & SIDEWAYS) extend(moment, keys | Key.jump);
    } else {
      const held = body.vy < 0 ? keys : keys & ~Key.jump;
      extend(moment, held);
      if (changes >= care.changes || body.y > start.y + STEERED_FALL) continue;
      for (const side of SIDES) {
        if (held & Key.jump && (side | Key.jump) !== held) extend(moment, side | Key.jump, changes + 1);
        if (side !== held) extend(moment, side, changes + 1);
      }
      if (held !== Key.up && atLadder(scene.level, body)) extend(moment, Key.up, changes + 1);
    }
  }
}

function isSettingOff({ leaving, end }: Trial): boolean {
  return leaving !== NOWHERE && end === UNDER_WAY;
}

function mix(mark: number, value: number): number {
  const mixed = Math.imul(mark ^ (mark >>> 15), 0x9e3779b1) + Math.floor(value + 0.01);
  return Math.imul(mixed ^ (mixed >>> 13), 0x85ebca77);
}

/** The same trial, from a little further along its ledge, or to one side in the air. */
function shifted({ footing }: Rig, { body: middle, leaving, end, prize }: Trial, by: number, scene: Scene): Trial {
  const body = copyBody(middle);
  if (leaving !== NOWHERE) {
    const { low, high } = footing.ledges[leaving];
    const place = clamp(footing.placeOn(leaving, body, scene.time) + by, low, high);
    ({ x: body.x, y: body.y } = footing.bodyAt(leaving, place, scene.time));
  } else {
    body.x += by;
    if (isInWall(scene.level, body) || terrainUnder(scene.level, body.x, body.y, body.w, body.h) & Terrain.hazard)
      body.x = middle.x;
  }
  return { body, leaving, end, prize };
}

/** The ways of setting off that may lead anywhere. */
function firstKeys({ footing, gait }: Rig, { body, leaving }: Trial, { scene, exact }: FlightRequest): number[] {
  const leaps = SIDES.map((side) => side | Key.jump);
  if (leaving === NOWHERE) return [...SIDES, ...(body.vy < 0 ? leaps : []), Key.up];
  const { kind, low, high } = footing.ledges[leaving];
  const place = footing.placeOn(leaving, body, scene.time);
  const [nearLow, nearHigh] = [place - low, high - place].map((room) => exact || room < 1.2);
  const when = (useful: boolean, keys: number): number[] => (useful ? [keys] : []);
  if (kind === 'ladder') return [...when(nearLow, Key.up), ...when(nearHigh, Key.down), Key.left, Key.right, ...leaps];
  return [
    ...when(nearLow || gait.hasMomentum, Key.left),
    ...when(nearHigh || gait.hasMomentum, Key.right),
    ...when(atLadder(scene.level, body), Key.up),
    ...when(kind === 'lift' || !isBorne(scene.level, body, true, OFF_FLOOR), Key.down),
    ...leaps,
  ];
}

function pressesOf(last: Moment, beat: number): Press[] {
  const presses: Press[] = [];
  for (let moment = last; moment.before !== null; moment = moment.before) {
    if (presses[0]?.[0] === moment.keys) presses[0][1] += beat;
    else presses.unshift([moment.keys, beat]);
  }
  return presses;
}
