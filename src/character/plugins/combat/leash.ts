import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import { moveTo } from '../../tasks/moving.ts';
import { expression, measure, speed, word } from '../../tasks/word.ts';
import { sayCells } from './geometry.ts';
import { combatOf } from './system.ts';

export const leash = word(
  'Once it is further than a radius from home, goes all the way back. Until then it fails, so put it first in a priority.',
  {
    radius: measure(10, 'above 0'),
    home: expression<Point | null>('place', ({ self }) => self.home),
    within: measure(0, 'from 0'),
    speed,
  },
  (given) => ({
    available(character) {
      const home = given.home(character);
      if (home === null) return character.decline('it has no home');
      const [away, radius] = [distance(character.self, home), given.radius(character)];
      return (
        away > radius || character.decline(() => `it is ${sayCells(away)} from home, within its ${sayCells(radius)}`)
      );
    },
    tick(character) {
      const [home, radius] = [given.home(character), given.radius(character)];
      if (!home) return 'failure';
      const centre = placeOf(home);
      combatOf(character).remark(character, {
        why: () => `it went more than ${sayCells(radius)} from ${character.space.nameOf(centre)}, and is going back`,
        shapes: () => [{ type: 'circle', role: 'range', ...centre, radius }],
      });
      return moveTo(character, home, { within: given.within(character), speed: given.speed(character) });
    },
  }),
);
