import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import { maySearch, moveTo, paceOf } from '../../tasks/moving.ts';
import { amount, forgetNote, measure, noteOf, place, speed, word } from '../../tasks/word.ts';
import { approach, circle, FAR, openStretch, standBy, STUCK } from './circling.ts';
import { sayCells } from './geometry.ts';
import { elbowRoom, LAYERS, type Ring } from './rings.ts';
import { combatOf } from './system.ts';

/** It circles on for so many seconds behind something that hides its target. */
const BLIND_SECONDS = 1.5;
/** While nothing does, it checks only so often. */
const GLANCE_SECONDS = 0.25;
const NO_BERTH = [0, 0];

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
      const [radius, top] = [amount(given.radius(character)), paceOf(character, given.speed(character))];
      const note = noteOf(character, key, () => ({
        blindFor: Math.ceil(BLIND_SECONDS * view.hz),
        x: self.x,
        y: self.y,
        since: view.tick,
        detour: null as Point | null,
      }));
      const every = note.blindFor > 0 ? 1 : Math.ceil(GLANCE_SECONDS * view.hz);
      if (view.tick % every === 0)
        note.blindFor = view.clearLine(self, target)
          ? 0
          : Math.min(note.blindFor + 1, Math.ceil(BLIND_SECONDS * view.hz));
      const name = 'id' in target ? String(target.id) : `${character.space.nameOf(target)}`;
      if (note.blindFor >= BLIND_SECONDS * view.hz && !note.detour) return approach(character, target, 0, top);

      const centre = placeOf(target);
      const ring = combat.rings.join(character, name, centre, radius);
      const [layer, room] = ring.berths.get(self.id) ?? NO_BERTH;
      const own = radius + layer * elbowRoom(self);
      combat.remark(character, {
        why: () =>
          `${layer === LAYERS ? 'waiting for room to circle' : 'circling'} ${name} at ${sayCells(own)}${company(ring)}` +
          (ring.turnedAt !== null && view.tick - ring.turnedAt < view.hz ? ', and has turned round at a wall' : ''),
        shapes: () => [{ type: 'circle', role: 'range', ...centre, radius: own }],
      });
      const here = placeOf(self);
      const away = distance(here, centre);
      if (layer === LAYERS) return standBy(character, ring, target, { radius: own, top, away });
      if (distance(here, note) > STUCK.cells) Object.assign(note, here, { since: view.tick });
      if (view.tick - note.since > STUCK.seconds * view.hz && top > 0 && maySearch(character))
        Object.assign(note, { since: view.tick, detour: openStretch(character, centre, own, ring.way) });
      if (
        note.detour &&
        Math.abs(distance(note.detour, centre) - own) < FAR &&
        moveTo(character, note.detour, { speed: top, within: 0.3 }) === 'running'
      ) {
        combat.strafe(character, centre);
        return 'running';
      }
      note.detour = null;
      if (away > own + FAR) return approach(character, target, own, top);
      circle(character, ring, centre, { radius: own, top, room });
      return 'running';
    },
  }),
);

function company({ berths: { size: count } }: Ring): string {
  return count > 1 ? `, with ${count - 1} more` : '';
}
