import type { Point } from '../../core/geometry.ts';
import { flock as flockWith } from '../../nav/steering/flock.ts';
import * as steering from '../../nav/steering/targets.ts';
import type { Character } from './character.ts';
import { strideLength, strideTo } from '../locomotion/stride.ts';
import { type Ask, kindName, number, place, speed, thing, word, type WordHooks } from './word.ts';

/** Moves by a velocity that is worked out on each tick, with no route: walls only make it slide. */
function steerBy<Subject>(
  subject: Ask<Subject | null>,
  speed: Ask<number>,
  velocity: (character: Character, subject: Subject, speed: number) => Point,
): WordHooks {
  return {
    available: (character) => subject(character) !== null,
    tick(character) {
      const { self, view } = character;
      const given = subject(character);
      if (given === null) return 'failure';
      const { x, y } = velocity(character, given, strideLength(character, speed(character)) * view.hz);
      if (x !== 0 || y !== 0) strideTo(character, { x: self.x + x / view.hz, y: self.y + y / view.hz });
      return 'running';
    },
  };
}

const amount = (value: number): number => (value > 0 && value < Infinity ? value : 0);

export const arrive = word(
  'Heads straight for a place and slows to a stop on it. It never ends.',
  { to: place, slowWithin: number(2), speed },
  ({ to, slowWithin, speed }) =>
    steerBy(to, speed, (character, goal, top) =>
      steering.arrive(character.self, goal, top, Math.max(amount(slowWithin(character)), top / character.view.hz)),
    ),
);

export const pursue = word(
  'Heads straight for where a moving thing will be.',
  { target: thing, speed },
  ({ target, speed }) => steerBy(target, speed, ({ self }, quarry, top) => steering.pursue(self, quarry, top)),
);

export const evade = word(
  'Heads straight away from where a moving thing will be.',
  { from: thing, speed },
  ({ from, speed }) => steerBy(from, speed, ({ self }, threat, top) => steering.evade(self, threat, top)),
);

export const flock = word(
  'Keeps with those of a kind that it sees: not too near, heading their way, and towards their middle.',
  { with: kindName, spacing: number(1.5), speed },
  ({ with: kind, spacing, speed }) =>
    steerBy(
      (character) => character.self,
      speed,
      (character, self, top) => {
        const { memory, view, walls } = character;
        const mates = memory.ofKind(kind, self).filter(({ seenAt }) => seenAt === view.tick);
        // One that has met a wall, or is yet to move, sets off the way that it faces, or back.
        const { x, y } = self.facing;
        const turn = (dx: number, dy: number): number =>
          walls.isSolid(Math.floor(self.x + dx), Math.floor(self.y + dy)) ? -1 : 1;
        const velocity = { x: x * turn(Math.sign(x) * self.w, 0), y: y * turn(0, Math.sign(y) * self.h) };
        const alignment = velocity.x === x && velocity.y === y ? 1 : 0;
        return flockWith({ ...self, velocity }, mates, top, {
          range: character.kind.sight.range,
          spacing: amount(spacing(character)),
          alignment,
        });
      },
    ),
);
