import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import type { Thing } from '../../../rules/thing.ts';
import { maySearch, moveTo, paceOf, turnTo } from '../../tasks/moving.ts';
import { amount, forgetNote, measure, noteOf, place, speed, word } from '../../tasks/word.ts';
import { friendInLine } from './aim.ts';
import { sayCells, towards } from './geometry.ts';
import { type Band, bestPlace, bestRun } from './retreat.ts';
import { combatOf } from './system.ts';

/** Seconds between its looks for a better place. */
const LOOK_SECONDS = { pressed: 0.3, safe: 1.5 };
/** A target that comes on at more than so many cells a second is giving chase. */
const CHASES = 0.5;

/** In cells. */
const [USUAL_WIDTH, NARROWEST] = [3, 0.3];

const keeping = word(
  'Stays between two distances from a target, with a line of fire, and faces it. It backs off into open ground, and never ends.',
  { target: place, min: measure(NaN, 'from 0'), max: measure(Infinity, 'above 0'), speed },
  (given, key) => ({
    available: (character) => given.target(character) !== null,
    start: forgetNote(key),
    halt: forgetNote(key),
    tick(character) {
      const target = given.target(character);
      if (!target) return 'failure';
      const { self, view } = character;
      const band = bandOf(given.min(character), given.max(character));
      const { least, most } = band;
      const note = noteOf(character, key, () => ({
        spot: null as Point | null,
        lookAt: 0,
        isClosing: false,
        wasSafe: true,
      }));
      const [away, isInSight] = [distance(self, target), view.clearLine(self, target)];
      const friend = isInSight && away <= most ? friendInLine(character, combatOf(character).teams, target) : null;
      const hasLine = isInSight && (!friend || ('id' in target && friend.id === target.id));
      const speed = given.speed(character);

      if (away < least && note.wasSafe) note.lookAt = 0;
      note.wasSafe = away >= least;
      const isSettled = hasLine && away >= least + (note.spot ? band.margin : 0) && away <= most;
      if (isSettled || away > most + 2) note.spot = null;
      else if (
        (view.tick >= note.lookAt ||
          (note.spot && distance(self, note.spot) < 0.5 && closingSpeed(self, target) > CHASES)) &&
        (away < least || note.spot || !hasLine) &&
        maySearch(character)
      ) {
        const pursuit = away < least + band.margin && character.locomotion.isFromAbove ? closingSpeed(self, target) : 0;
        const pace = paceOf(character, speed);
        note.spot =
          (pursuit > CHASES && pace > 0 ? bestRun(character, target, band, pace, pursuit) : null) ??
          bestPlace(character, target, band, note.spot, away >= least && !note.spot);
        // One who only lacks a line of fire is in no hurry, and in a crowd would search without end.
        note.lookAt =
          view.tick + Math.ceil((away < least + band.margin ? LOOK_SECONDS.pressed : LOOK_SECONDS.safe) * view.hz);
      }
      note.isClosing = !note.spot && (!isInSight || away > most - (note.isClosing ? band.margin : 0));

      const { spot, isClosing } = note;
      const goal = spot ?? (isClosing ? target : null);
      const within = spot || !isInSight ? 0 : most - band.margin;
      const isMoving = goal !== null && moveTo(character, goal, { speed, within, nearest: true }) === 'running';
      if (isMoving && spot) combatOf(character).strafe(character, target);
      if (!isMoving) turnTo(character, target);
      if (!isMoving && spot && away >= least) note.spot = null;
      const [name, centre] = ['id' in target ? String(target.id) : 'its target', placeOf(target)];
      combatOf(character).remark(character, {
        why: () =>
          `${name} is ${sayCells(away)} away, ${friend && !hasLine ? `with ${friend.id} in its line of fire` : sayChoice(away, band, hasLine, isMoving)}`,
        shapes: () => [
          ...[least, most].map((radius) => ({ type: 'circle' as const, role: 'range', ...centre, radius })),
          ...(spot ? [{ type: 'circle' as const, role: 'spot', ...spot, radius: self.w / 2 }] : []),
        ],
      });
      return 'running';
    },
  }),
  ({ min, max }, at) => {
    if (typeof min === 'number' && typeof max === 'number' && min > max)
      at.at('min').report(`"min" is ${min}, which is above "max".`);
  },
);

/** One who stands in its band steps aside for others. */
export const keepRange: typeof keeping = { ...keeping, isWork: false };

/** A limit that was not given is NaN or Infinity, and follows from the other. No band is too narrow to stop in. */
function bandOf(min: number, max: number): Band {
  const asked = Number.isNaN(min) ? Math.min(USUAL_WIDTH, max / 2) : amount(min);
  const limit = max === Infinity ? asked + USUAL_WIDTH : amount(max);
  const spare = Math.max(0, NARROWEST - (limit - Math.min(asked, limit))) / 2;
  const [least, most] = [Math.min(asked, limit) - spare, limit + spare];
  return { least, most, margin: Math.min(1, (most - least) / 3) };
}

/** How fast a thing is coming at a character. A place stands still. */
function closingSpeed(self: Point, target: Point | Thing): number {
  if (!('velocity' in target)) return 0;
  const [{ x, y }, way] = [target.velocity, towards(target, self)];
  return x * way.x + y * way.y;
}

function sayChoice(away: number, { least, most }: Band, hasLine: boolean, isMoving: boolean): string {
  if (away < least) return `nearer than ${sayCells(least)}, ${isMoving ? 'so it backs off' : 'and it is cornered'}`;
  if (!hasLine) return 'with no line of fire';
  return away > most ? `further than ${sayCells(most)}` : `between ${sayCells(least)} and ${sayCells(most)}`;
}
