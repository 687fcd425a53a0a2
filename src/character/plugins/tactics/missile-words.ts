import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import { findThrow } from '../../../tactics/throws.ts';
import type { Character } from '../../tasks/character.ts';
import { moveTo, turnTo } from '../../tasks/moving.ts';
import { amount, expression, kindName, number, place, speed, word } from '../../tasks/word.ts';
import { caution, fieldOf, mayChoose, walkWarily, watchThreats, WORK } from './parameters.ts';

const REASONS = {
  'friend-in-blast': 'a friend would be in the blast',
  'no-arc': 'no arc leads there from anywhere',
  unreachable: 'it cannot get to any place that has a throw',
};

export const lob = word(
  'Throws a missile over whatever is in the way, first moving if it must. It never throws where the blast would reach it or a friend.',
  { missile: kindName, at: place, within: number(1.5), unseen: expression('boolean', () => false), caution, speed },
  (given, key) => ({
    available: (character) => given.at(character) !== null,
    tick(character) {
      const { self, runtime, intents, space } = character;
      const [field, aim] = [fieldOf(character), given.at(character)];
      if (!aim) return 'failure';
      if (!field.missiles.kinds.has(given.missile)) return character.fail(`a ${given.missile} has no "missile"`);
      const stint = field.stint(character, key);
      if (watchThreats(character, stint, [aim])) stint.spot = null;
      const walk = (to: Point): Status =>
        walkWarily(character, stint, to, given.caution(character), { speed: given.speed(character) });
      const status = stint.spot ? walk(stint.spot) : 'success';
      if (status === 'failure') stint.spot = null;
      if (status !== 'success') return status;

      if (!mayChoose(character, stint)) return 'running';
      const situation = field.situation(character, [aim]);
      const wishes = { within: amount(given.within(character), 20), unseen: given.unseen(character) };
      const found = findThrow(field.tactics, given.missile, situation.from, space.clamp(aim), {
        ...situation,
        ...wishes,
      });
      const { range } = field.tactics.throwsOf(given.missile).ballistics.missile;
      const stands = found.status === 'here' ? 0 : field.tactics.pointsNear(space.clamp(aim), range).length;
      space.budget.spend(WORK.throw + WORK.stand * stands);
      if (found.status === 'none') return character.fail(`it has no throw: ${REASONS[found.reason]}`);
      const { arc, stand, safe } = found;
      stint.spot = space.spotOf(stand);
      stint.why = `${character.space.nameOf(stand)} is the nearest place${safe ? ' out of sight' : ''} with an arc to ${character.space.nameOf(arc.to)}`;
      // An arc is proven from its point alone.
      const last = walk(stint.spot);
      if (last !== 'success') return last;
      turnTo(character, arc.to);
      const { frame } = runtime.world.scenario;
      intents.push({
        type: 'throw',
        id: self.id,
        missile: given.missile,
        from: frame.toGame(arc.from),
        to: frame.toGame(arc.to),
        arc,
      });
      return 'success';
    },
  }),
);

/** It waits this far outside a blast, in cells, so that nothing else that it wants walks it back in. */
const BERTH = 1.5;
const FURTHEST_DASH = 12;

/** How far a body at a place is outside the nearest blast. */
export function roomFromBlasts(character: Character, at: Point): number {
  const { w, h } = character.self;
  const gaps = fieldOf(character)
    .missiles.dangers()
    .map((danger) => distance(at, danger) - danger.blast);
  return Math.min(...gaps) - Math.max(w, h);
}

export const dodge = word(
  'Runs out of the blast of any live missile, and waits there until it has gone off. It fails when none is near.',
  { speed },
  (given, key) => ({
    available: (character) =>
      roomFromBlasts(character, character.self) < BERTH || character.decline('it knows of no live missile near it'),
    tick(character) {
      const { self, locomotion } = character;
      const stint = fieldOf(character).stint(character, key);
      const roomAt = (at: Point): number => roomFromBlasts(character, at);
      if (roomAt(self) >= BERTH) return 'success';
      if (roomAt(stint.spot ?? self) < 0) {
        const places = locomotion.places(self, self, FURTHEST_DASH);
        stint.spot = placeOf(
          places.find((one) => roomAt(one) >= 0) ??
            places.reduce<Point>((a, b) => (roomAt(b) > roomAt(a) ? b : a), self),
        );
      }
      stint.why = 'a live missile is near';
      stint.crouches = !stint.spot || moveTo(character, stint.spot, { speed: given.speed(character) }) !== 'running';
      return 'running';
    },
  }),
);
