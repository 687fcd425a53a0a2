import * as steering from '../../../nav/steering/targets.ts';
import { gap, norm, placeOf, type Point } from '../../../core/geometry.ts';
import { flock as flockWith } from '../../../nav/steering/flock.ts';
import { isMoving } from '../../../rules/thing.ts';
import type { Character } from '../character.ts';
import { moveTo, paceOf, sightOf } from '../moving.ts';
import { amount, type Ask, kindName, number, place, speed, thing, word, type WordHooks } from '../word.ts';

/** Moves by a velocity that is worked out on each tick, with no route: walls only make it slide. */
function steerBy<Subject>(
  subject: Ask<Subject | null>,
  speed: Ask<number>,
  velocity: (character: Character, subject: Subject, speed: number) => Point,
): WordHooks {
  return headFor(subject, (character, given) => {
    const { x, y } = velocity(character, given, paceOf(character, speed(character)));
    if (x !== 0 || y !== 0) character.locomotion.steer(character.self, { x, y }, 'smooth');
  });
}

/** Goes on for as long as it has a subject. */
function headFor<Subject>(
  subject: Ask<Subject | null>,
  move: (character: Character, subject: Subject) => void,
): WordHooks {
  return {
    available: (character) => subject(character) !== null,
    tick(character) {
      const given = subject(character);
      if (given !== null) move(character, given);
      return given === null ? 'failure' : 'running';
    },
  };
}

const CLOSING_SECONDS = 0.5;
/** The size, in cells, of a body that stands for a point. */
const SPECK = 1e-6;

export const arrive = word(
  'Heads straight for a place and slows to a stop on it. It never ends.',
  { to: place, slowWithin: number(2), speed },
  ({ to, slowWithin, speed }) =>
    headFor(to, (character, goal) => {
      const { self, view } = character;
      const top = paceOf(character, speed(character));
      const { x, y } = steering.arrive(self, goal, top, Math.max(amount(slowWithin(character)), top / view.hz));
      moveTo(character, goal, { speed: norm(x, y), straight: true });
    }),
);

export const pursue = word(
  'Heads straight for where a moving thing will be.',
  { target: thing, speed },
  ({ target, speed }) =>
    headFor(target, (character, quarry) => {
      const { self, locomotion, runtime } = character;
      const top = paceOf(character, speed(character));
      // The last of the way is a chase, which knows when to stop.
      if (isMoving(quarry) && gap(self, quarry) > top * CLOSING_SECONDS)
        locomotion.steer(self, steering.pursue(self, quarry, top), 'smooth');
      else
        moveTo(character, quarry, {
          speed: top,
          straight: true,
          touch: [self, quarry].every((one) => runtime.world.kindOf(one).solid),
        });
    }),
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
        const { memory, view, runtime } = character;
        const { walls } = runtime.world.archetypeOf(self);
        const mates = memory.ofKind(kind, self).filter(({ seenAt }) => seenAt === view.tick);
        // One that has met a wall, or is yet to move, sets off the way that it faces, or back.
        const { x, y } = self.facing;
        const turn = (dx: number, dy: number): number => {
          const ahead = { ...placeOf(self), x: self.x + dx, y: self.y + dy, w: SPECK, h: SPECK };
          return walls.isClear(ahead, ahead) ? 1 : -1;
        };
        const velocity = { x: x * turn(Math.sign(x) * self.w, 0), y: y * turn(0, Math.sign(y) * self.h) };
        const alignment = velocity.x === x && velocity.y === y ? 1 : 0;
        return flockWith({ ...self, velocity }, mates, top, {
          range: sightOf(character).range,
          spacing: amount(spacing(character)),
          alignment,
        });
      },
    ),
);
