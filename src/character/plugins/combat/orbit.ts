import { distance, type Point } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';
import type { Character } from '../../tasks/character.ts';
import { moveTo, paceOf, turnTo } from '../../tasks/moving.ts';
import { forgetNote, measure, noteOf, place, speed, word } from '../../tasks/word.ts';
import { along, sane, sayCells, towards } from './geometry.ts';
import { berthOf, elbowRoom, type Ring } from './rings.ts';
import { combatOf } from './system.ts';

/** Further outside its circle than so many cells, it takes a route there. */
const FAR = 2;
/** It circles on for so many seconds behind something that hides its target. */
const BLIND_SECONDS = 1.5;
/** A ring turns round no more often than this, in seconds. */
const TURN_SECONDS = 1;
/** How far ahead it looks for a wall, in cells. */
const FEELER = 0.5;
/** Its speed towards the circle, for each cell that it is off. */
const PULL = 3;
/** In company it keeps some speed in hand, to close a gap. */
const CRUISE = 0.7;
/** One who waits in an outer layer stands while it is within this many cells of its place, and this share of even. */
const NEAR_ENOUGH = { cells: 0.35, room: 0.25 };

export const orbit = word(
  'Circles a target, facing it, evenly spread with the others who do. It turns round at walls, and never ends.',
  { target: place, radius: measure(3, 'above 0'), speed },
  (given, key) => ({
    available: (character) => given.target(character) !== null,
    start: forgetNote(key),
    halt: forgetNote(key),
    tick(character) {
      const target = given.target(character);
      if (!target) return 'failure';
      const { self, view } = character;
      const combat = combatOf(character);
      const [radius, top] = [sane(given.radius(character)), paceOf(character, given.speed(character))];
      const note = noteOf(character, key, () => ({ blindFor: Math.ceil(BLIND_SECONDS * view.hz) }));
      note.blindFor = view.clearLine(self, target)
        ? 0
        : Math.min(note.blindFor + 1, Math.ceil(BLIND_SECONDS * view.hz));
      const name = 'id' in target ? String(target.id) : `${Math.floor(target.x)},${Math.floor(target.y)}`;
      if (note.blindFor >= BLIND_SECONDS * view.hz) return approach(character, target, 0, top);

      const ring = combat.rings.join(character, `${name} ${Math.round(2 * radius)}`, target, radius);
      const [layer, room] = berthOf(ring, self.id) ?? [0, 0];
      const own = radius + layer * elbowRoom(self);
      const centre = { x: target.x, y: target.y };
      combat.remark(character, {
        why: () =>
          `${layer > 0 ? 'waiting for room to circle' : 'circling'} ${name} at ${sayCells(own)}${company(ring)}` +
          (ring.turnedAt !== null && view.tick - ring.turnedAt < view.hz ? ', and has turned round at a wall' : ''),
        shapes: () => [{ type: 'circle', role: 'range', ...centre, radius: own }],
      });
      if (distance(self, centre) > own + FAR) return approach(character, target, own, top);
      circle(character, ring, centre, { radius: own, top, room, isWaiting: layer > 0 });
      return 'running';
    },
  }),
);

function company({ count }: Ring): string {
  return count > 1 ? `, with ${count - 1} more` : '';
}

function approach(character: Character, target: Point, within: number, speed: number): 'running' {
  if (moveTo(character, target, { within, speed, nearest: true }) !== 'running') turnTo(character, target);
  return 'running';
}

function circle(
  character: Character,
  ring: Ring,
  centre: Point,
  { radius, top, room, isWaiting }: { radius: number; top: number; room: number; isWaiting: boolean },
): void {
  const { self, space, kind, view, locomotion } = character;
  const here = { x: self.x, y: self.y, w: self.w, h: self.h };
  const out = towards(centre, here, self.facing);
  const clockwise = { x: -out.y, y: out.x };
  const off = radius - distance(here, centre);
  if (isWaiting && Math.abs(off) < NEAR_ENOUGH.cells && Math.abs(room) < NEAR_ENOUGH.room)
    return turnTo(character, centre);
  const isOpen = (way: Point, length: number): boolean =>
    space.isClear(here, along(here, way, length), kind.travel.mask);
  const cruise = isWaiting ? 0 : ring.count > 1 ? CRUISE : 1;
  let round =
    top * clamp(ring.way * cruise + room, ring.way > 0 && !isWaiting ? 0 : -1, ring.way < 0 && !isWaiting ? 0 : 1);
  if (round !== 0 && !isOpen(clockwise, Math.sign(round) * FEELER)) {
    round = 0;
    const mayTurn = !isWaiting && (ring.turnedAt === null || view.tick - ring.turnedAt >= TURN_SECONDS * view.hz);
    if (mayTurn) Object.assign(ring, { way: -ring.way, turnedAt: view.tick });
  }
  const pull = clamp(off * Math.min(PULL, view.hz), -top, top);
  const radial = Math.abs(off) < 0.02 || isOpen(out, pull / view.hz) ? pull : 0;
  const velocity = { x: out.x * radial + clockwise.x * round, y: out.y * radial + clockwise.y * round };
  const share = Math.min(1, top / (distance(velocity, { x: 0, y: 0 }) || 1));
  if (round === 0 && Math.abs(radial) < 0.1) return turnTo(character, centre);
  locomotion.steer(self, { x: velocity.x * share, y: velocity.y * share }, 'smooth');
  combatOf(character).strafe(character, centre);
}
