import { distance, gap, type Point } from '../../core/geometry.ts';
import { canSweep, type Walls } from '../../nav/sweep.ts';
import type { Character } from './character.ts';
import { placesWithin } from '../locomotion/places.ts';
import { face, pointTowards, strideLength, strideTo } from '../locomotion/stride.ts';
import { ARRIVED, walkTo } from '../locomotion/ground.ts';
import { type Ask, forgetNote, noteOf, number, place, speed, thing, word, type WordHooks } from './word.ts';

export const goTo = word(
  'Takes the shortest way to a place. It fails when there is none.',
  { to: place, within: number(0), speed },
  ({ to, within, speed }) => ({
    available: (character) => to(character) !== null,
    tick(character) {
      const goal = to(character);
      return goal ? walkTo(character, goal, { within: within(character), speed: speed(character) }) : 'failure';
    },
  }),
);

/** A chaser that is this near, in cells, has caught up. */
const AT_HEEL = 0.15;

export const chase = word(
  'Keeps after a thing, to where it was last seen, and gets as near as it can. It ends only when the thing is forgotten.',
  { target: thing, within: number(0), speed },
  ({ target, within, speed }) => ({
    available: (character) => target(character) !== null,
    tick(character) {
      const quarry = target(character);
      if (!quarry) return 'failure';
      const { self, view } = character;
      const near =
        gap(self, quarry) < AT_HEEL || (distance(self, quarry) <= within(character) && view.clearLine(self, quarry));
      if (
        near ||
        walkTo(character, quarry, { speed: speed(character), nearest: true, approaching: quarry.id }) !== 'running'
      )
        face(character, quarry);
      return 'running';
    },
  }),
);

export function canGoStraight({ self, walls }: Character, to: Point | null): to is Point {
  return to !== null && canSweep(walls, self, to);
}

export const seek = word(
  'Goes to a place in a straight line. It fails when a wall is in the way.',
  { to: place, speed },
  ({ to, speed }) => ({
    available: (character) => canGoStraight(character, to(character)),
    tick(character) {
      const goal = to(character);
      if (!canGoStraight(character, goal)) return character.fail('it has no straight way there');
      if (distance(character.self, goal) <= ARRIVED) return 'success';
      strideTo(character, pointTowards(character.self, goal, strideLength(character, speed(character))));
      return 'running';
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
      const goal = noteOf(character, key, () => pick(character, from(character) ?? character.self));
      return goal ? walkTo(character, goal, { speed: speed(character) }) : character.fail('it has nowhere to go');
    },
  };
}

/** The place within so many steps that is furthest from a threat. Only one who is cornered runs past the threat. */
function refuge(character: Character, threat: Point, steps: number): Point | null {
  const { self, stage, ways, legs } = character;
  const furthest = (places: Point[]): Point | null =>
    places.reduce<Point | null>(
      (best, next) => (!best || distance(next, threat) > distance(best, threat) ? next : best),
      null,
    );
  if (legs) return furthest(placesWithin(stage, ways, self, steps));
  const walls = ways.walls();
  const keepOff = Math.min(2, distance(self, threat));
  const wary: Walls = {
    isSolid: (x, y) => walls.isSolid(x, y) || distance({ x: x + 0.5, y: y + 0.5 }, threat) < keepOff,
  };
  const safest = furthest(stage.flood.within(wary, self, steps));
  return safest && distance(safest, threat) > distance(self, threat) + steps / 4
    ? safest
    : furthest(stage.flood.within(walls, self, steps));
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
      const { self, stage, view } = character;
      const walls = character.ways.walls();
      const exit = stage.flood.find(
        walls,
        self,
        (point, walked) => walked > FURTHEST_EXIT || !view.inRoom(point, inside),
      );
      if (!exit || view.inRoom(exit, inside)) return refuge(character, inside, 4 * steps(character));
      const outside = {
        isSolid: (x: number, y: number) => walls.isSolid(x, y) || view.inRoom({ x: x + 0.5, y: y + 0.5 }, inside),
      };
      return stage.flood.within(outside, { ...self, ...exit }, steps(character)).at(-1) ?? exit;
    }),
);
