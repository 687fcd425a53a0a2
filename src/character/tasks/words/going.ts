import type { Point } from '../../../core/geometry.ts';
import { placesWithin } from '../../space/space.ts';
import type { Character } from '../character.ts';
import { canGoStraight, maySearch, moveTo, turnTo } from '../moving.ts';
import { type Ask, forgetNote, noteOf, number, place, sleeping, speed, thing, word, type WordHooks } from '../word.ts';

export const goTo = sleeping(
  word(
    'Takes the shortest way to a place. It fails when there is none.',
    { to: place, within: number(0), speed },
    ({ to, within, speed }) => ({
      available: (character) => to(character) !== null,
      tick(character) {
        const goal = to(character);
        return goal ? moveTo(character, goal, { within: within(character), speed: speed(character) }) : 'failure';
      },
    }),
  ),
);

export const chase = sleeping(
  word(
    'Keeps after a thing, to where it was last seen, and gets as near as it can. It ends only when the thing is forgotten.',
    { target: thing, within: number(0), speed },
    ({ target, within, speed }) => ({
      available: (character) => target(character) !== null,
      tick(character) {
        const quarry = target(character);
        if (!quarry) return 'failure';
        const range = within(character);
        const options = {
          within: range > 0 && character.view.clearLine(character.self, quarry) ? range : 0,
          speed: speed(character),
          touch: true,
          nearest: true,
        };
        if (moveTo(character, quarry, options) !== 'running') turnTo(character, quarry);
        return 'running';
      },
    }),
  ),
);

/** One seen from the side keeps to the ground, so a clear line will do. */
function canSeek(character: Character, to: Point | null): to is Point {
  const { locomotion, view, self } = character;
  return locomotion.isFromAbove ? canGoStraight(character, to) : to !== null && view.clearLine(self, to);
}

export const seek = word(
  'Goes to a place in a straight line. It fails when a wall is in the way.',
  { to: place, speed },
  ({ to, speed }) => ({
    available(character) {
      const goal = to(character);
      return canSeek(character, goal) || (goal !== null && character.decline('it has no straight way there'));
    },
    tick(character) {
      const goal = to(character);
      if (!canSeek(character, goal)) return character.fail('it has no straight way there');
      return moveTo(character, goal, { speed: speed(character), straight: true });
    },
  }),
);

/** Walks to a place that is picked once, when the word starts. */
function walkToPicked(
  key: string,
  from: Ask<Point | null>,
  speed: Ask<number>,
  pick: (character: Character, from: Point) => Point | null,
): WordHooks {
  return {
    available: (character) => from(character) !== null,
    start: forgetNote(key),
    tick(character) {
      if (!character.notes[key] && !maySearch(character)) return 'running';
      const goal = noteOf(character, key, () => pick(character, from(character) ?? character.self));
      return goal ? moveTo(character, goal, { speed: speed(character) }) : character.fail('it has nowhere to go');
    },
  };
}

/** The safest place within so many steps. Only one who is cornered runs past the threat. */
function refuge(character: Character, threat: Point, steps: number): Point | null {
  const { self, space, locomotion } = character;
  const from = (point: Point): number => space.distance(point, threat);
  const isPressed = locomotion.isFromAbove && from(self) < steps && steps < Infinity;
  const safest = isPressed ? space.refuge(character.filter, self, threat, steps) : null;
  if (safest && from(safest) > from(self) + steps / 4) return safest;
  const furthest = locomotion
    .places(self, self, steps)
    .reduce<Point | null>((best, next) => (!best || from(next) > from(best) ? next : best), null);
  if (furthest && space.distance(furthest, self) < 1)
    character.justify(() => `no place within ${steps} steps is further away`);
  return furthest;
}

export const flee = word(
  'Runs to the place within so many steps that is furthest from something.',
  { from: place, steps: number(10), speed },
  ({ from, steps, speed }, key) =>
    walkToPicked(key, from, speed, (character, threat) => refuge(character, threat, steps(character))),
);

/** In steps. Beyond it a room counts as having no way out, which spares a search of a whole open map. */
const FURTHEST_EXIT = 200;

export const leave = word(
  'Goes some steps beyond the nearest way out of the room that holds a place. With no way out, it flees from the place.',
  { room: place, steps: number(3), speed },
  ({ room, steps, speed }, key) =>
    walkToPicked(key, room, speed, (character, inside) => {
      const { self, space, view, filter } = character;
      const isInside = (point: Point): boolean => view.inRoom(point, inside);
      const exit = space.flood(filter, self, (point) => point.steps > FURTHEST_EXIT || !isInside(point));
      if (!exit || isInside(exit)) return refuge(character, inside, 4 * steps(character));
      return placesWithin(space, filter, exit, steps(character), isInside).at(-1) ?? exit;
    }),
);
