import { boxOf, distance, norm, type Point } from '../../../core/geometry.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch, moveTo, paceOf, turnTo } from '../../tasks/moving.ts';
import {
  amount,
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
import { along, radiusOf, sayCells, towards } from './geometry.ts';
import { combatOf } from './system.ts';
import { isGoodWait, isOnAnother, obstructionAt, placeToWait, WAITS_BEYOND } from './waiting-place.ts';

/** It lets its leader get so many cells further before it sets off again. */
const SLACK = 1;
const LOOK_SECONDS = 0.5;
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
        const near = Math.max(amount(given.distance(character)), radiusOf(self) + radiusOf(leader) + 0.2);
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
        const { isFromAbove } = character.locomotion;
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

/** Asks the host to put it behind its leader at once. Says whether there was room. */
function warp(character: Character, leader: Thing, near: number): boolean {
  const { self, runtime, space, kind } = character;
  const behind = along(leader, towards({ x: 0, y: 0 }, leader.facing), -near);
  const isOpen = space.isClear(boxOf(self, leader), behind, kind.travel.mask);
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
