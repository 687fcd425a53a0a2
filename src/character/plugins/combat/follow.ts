import { distance, gap, norm, type Point } from '../../../core/geometry.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch, moveTo, paceOf, turnTo } from '../../tasks/moving.ts';
import {
  type Ask,
  forgetNote,
  measure,
  noteOf,
  type Parameter,
  speed,
  thing,
  type Word,
  word,
} from '../../tasks/word.ts';
import { along, distanceToSegment, radiusOf, sane, sayCells, shareAlong, towards } from './geometry.ts';
import { charactersNear } from './neighbours.ts';
import { combatOf } from './system.ts';

/** It lets its leader get so many cells further before it sets off again, and looks so much further for a place to wait. */
const SLACK = 1;
const WAITS_BEYOND = 2.5;
/** A gap narrower than this, in cells, is a doorway or a passage. */
const DOORWAY = 2.5;
/** The leader's way is where it will be within so many seconds. */
const FORESIGHT = 1;
const LOOK_SECONDS = 0.5;
/** What counts against a place to wait, beside each cell that it is too far from the leader. */
const COST = { step: 0.25, hurried: 4, unseen: 3 };
const AXES = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
];

interface Following {
  /** Where it waits, if it could not wait where it had got to. */
  spot: Point | null;
  isGoing: boolean;
  lookAt: number;
}

/** A companion is in touch with its leader, so it needs no sight of one. */
const leaderParameter: Parameter<Ask<Thing | null>> = {
  ...thing,
  compile(written, scope, at) {
    const ask = thing.compile(written, scope, at);
    const name = String(written);
    return (character) => {
      const { world } = character.runtime;
      const known = ask(character);
      if (known) return world.thing(known.id);
      return world.rules.declared.things.has(name) ? world.thing(name) : world.nearest(name, character.self);
    };
  },
};

export const follow: Word<'leader' | 'distance' | 'warp' | 'speed'> = {
  ...word(
    "Keeps near a leader, and runs when it is left behind. It waits out of doorways and the leader's way, and never ends.",
    { leader: leaderParameter, distance: measure(2, 'above 0'), warp: measure(Infinity, 'above 0'), speed },
    (given, key) => ({
      available: (character) => given.leader(character) !== null,
      start: forgetNote(key),
      halt: forgetNote(key),
      tick(character) {
        const leader = given.leader(character);
        if (!leader) return 'failure';
        const { self, view } = character;
        const near = Math.max(sane(given.distance(character)), radiusOf(self) + radiusOf(leader) + 0.2);
        const note = noteOf<Following>(character, key, () => ({ spot: null, isGoing: false, lookAt: 0 }));
        const [away, hasLine] = [distance(self, leader), view.clearLine(self, leader)];
        const top = paceOf(character, given.speed(character));
        const remark = (why: string): void => {
          const { spot } = note;
          combatOf(character).remark(character, {
            why: () => `${leader.id} is ${sayCells(away)} away${why}`,
            shapes: () => (spot ? [{ type: 'circle', role: 'spot', ...spot, radius: self.w / 2 }] : []),
          });
        };
        if (away > given.warp(character) && warp(character, leader, near))
          return (remark(', so it jumps there'), 'running');

        if (note.spot && !isGoodWait(character, leader, note.spot, near + WAITS_BEYOND + SLACK / 2)) note.spot = null;
        const leaderPace = norm(leader.velocity.x, leader.velocity.y);
        const isLeaving = (leader.x - self.x) * leader.velocity.x + (leader.y - self.y) * leader.velocity.y > 0;
        if (isLeaving && away > near + SLACK) note.spot = null;
        note.isGoing = !note.spot && (!hasLine || away > near + SLACK || (note.isGoing && (away > near || isLeaving)));
        const isFromAbove = character.locomotion === character.runtime.ground;
        const obstructs = isFromAbove && !note.spot && !note.isGoing && obstructionAt(character, leader, self);
        if (obstructs && view.tick >= note.lookAt && maySearch(character)) {
          note.spot = placeToWait(character, leader, near);
          note.lookAt = note.spot ? 0 : view.tick + Math.ceil(LOOK_SECONDS * view.hz);
        }

        // It matches its leader's pace, and goes faster the further behind it is.
        const pace = hasLine ? Math.min(top, Math.max(leaderPace + 2 * (away - near), top / 2)) : top;
        const status = note.spot
          ? moveTo(character, note.spot, { speed: top })
          : note.isGoing && moveTo(character, leader, { within: hasLine ? near : 0, speed: pace, nearest: true });
        if (status === 'failure') Object.assign(note, { spot: null, lookAt: view.tick + view.hz });
        // Another got there first.
        if (status === 'success' && note.spot && (distance(self, note.spot) > radiusOf(self) || isOnAnother(character)))
          note.spot = null;
        if (status === 'success' && !note.spot && leaderPace === 0) note.isGoing = false;
        if (status !== 'running') turnTo(character, leader);
        remark(note.spot ? ', and it keeps out of the way' : away > near + 2 * SLACK ? ', so it is catching up' : '');
        return 'running';
      },
    }),
  ),
  isWork: false,
};

/** Whether walls stand close on two opposite sides of a place. */
function isNarrow({ space, kind }: Character, place: Point): boolean {
  const probe = { x: place.x, y: place.y, w: 0.1, h: 0.1 };
  const reach = (way: Point, length: number): number =>
    distance(probe, space.sweep(probe, { x: way.x * length, y: way.y * length }, kind.travel.mask));
  return AXES.some((way) => reach(way, DOORWAY) + reach(way, -DOORWAY) + probe.w < DOORWAY);
}

/** In a doorway, or in front of one. */
function isAtDoorway(character: Character, place: Point): boolean {
  const { self, space } = character;
  const around = AXES.flatMap((way) => [1, -1].map((side) => along(place, way, side * (0.6 + radiusOf(self)))));
  return [place, ...around].some((one) => space.lineOfSight(place, one) && isNarrow(character, one));
}

function isInWay({ self }: Character, leader: Thing, place: Point): boolean {
  const ahead = along(leader, leader.velocity, FORESIGHT);
  const room = Math.SQRT2 * (radiusOf(self) + radiusOf(leader));
  return shareAlong(leader, ahead, place) > 0 && distanceToSegment(leader, ahead, place) < room;
}

/** Of two who are not solid and stand in one place, the younger moves. */
function isOnAnother(character: Character): boolean {
  const { self } = character;
  return charactersNear(character, 2 * radiusOf(self)).some(
    (other) => other.index < self.index && gap(self, other) < -0.1,
  );
}

function obstructionAt(character: Character, leader: Thing, place: Point): boolean {
  return isInWay(character, leader, place) || isAtDoorway(character, place) || isOnAnother(character);
}

function isGoodWait(character: Character, leader: Thing, place: Point, most: number): boolean {
  return distance(place, leader) <= most && !isInWay(character, leader, place);
}

/** The best place by its leader that is in nobody's way: near the leader, in its sight, and not far to go. */
function placeToWait(character: Character, leader: Thing, near: number, from: Point = character.self): Point | null {
  const { self, space, filter } = character;
  const most = near + WAITS_BEYOND;
  const bodies = [leader, ...charactersNear(character, 2 * most)];
  // With its leader coming at it, the nearest place will do.
  const perStep = isInWay(character, leader, from) ? COST.hurried : COST.step;
  let best: { spot: Point; cost: number } | null = null;
  const weigh = (place: Point & { steps: number }): boolean => {
    if (place.steps > 3 * most || (best !== null && perStep * place.steps >= best.cost)) return true;
    const body = { x: place.x, y: place.y, w: self.w, h: self.h };
    if (!isGoodWait(character, leader, place, most) || bodies.some((other) => gap(body, other) <= 0.15)) return false;
    const beyond = Math.max(0, distance(place, leader) - near);
    const cost = perStep * place.steps + beyond + (space.lineOfSight(place, leader) ? 0 : COST.unseen);
    if ((best === null || cost < best.cost) && !isAtDoorway(character, place))
      best = { spot: { x: place.x, y: place.y }, cost };
    return false;
  };
  const isLeaders = ({ x, y }: Point): boolean =>
    Math.floor(x) === Math.floor(leader.x) && Math.floor(y) === Math.floor(leader.y);
  space.flood(filter, from, weigh, from === self ? isLeaders : undefined);
  return (best as { spot: Point } | null)?.spot ?? null;
}

/** Asks the host to put it behind its leader at once. Says whether there was room. */
function warp(character: Character, leader: Thing, near: number): boolean {
  const { self, runtime, space, kind } = character;
  const behind = along(leader, towards({ x: 0, y: 0 }, leader.facing), -near);
  const isOpen = space.isClear({ x: leader.x, y: leader.y, w: self.w, h: self.h }, behind, kind.travel.mask);
  const to = maySearch(character) && placeToWait(character, leader, near, isOpen ? behind : leader);
  if (!to) return false;
  const { frame } = runtime.world;
  const [way, from] = ['warp', frame.toGame(self)];
  character.intents.push({
    type: 'cross',
    id: self.id,
    begins: true,
    way,
    animation: way,
    from,
    to: frame.toGame(to),
    instant: true,
  });
  return true;
}
