import { placeOf, type Point } from '../../../core/geometry.ts';
import { direction } from '../../../core/maths.ts';
import { randomItem } from '../../../core/random.ts';
import { setVector } from '../../../rules/thing.ts';
import type { Sighting } from '../../../sense/memory.ts';
import type { Character } from '../character.ts';
import { maySearch, moveTo } from '../moving.ts';
import { forgetNote, noteOf, number, speed, thing, word } from '../word.ts';

const SECONDS_TO_LOOK_ROUND = 1.5;
const REACHED = 0.5;

interface Note {
  /** Null while it is looking round. */
  goal: Point | null;
  lookUntil: number;
  placesTried: number;
}

export const search = word(
  'Goes to where a thing was last seen and looks round, tries some places nearby, then forgets the thing.',
  { target: thing, places: number(2), radius: number(5), speed },
  ({ target, places, radius, speed }, key) => ({
    available: (character) => target(character) !== null,
    start: forgetNote(key),
    tick(character) {
      const { self, view, memory } = character;
      const lost = memory.recall(target(character)?.id ?? '');
      if (!lost) return character.giveUp('it remembers nothing to search for');
      const note = noteOf<Note>(character, key, () => ({
        goal: placeOf(lost),
        lookUntil: 0,
        placesTried: 0,
      }));
      if (note.goal) {
        if (moveTo(character, note.goal, { speed: speed(character), within: REACHED, nearest: true }) === 'running')
          return 'running';
        note.goal = null;
        note.lookUntil = view.tick + SECONDS_TO_LOOK_ROUND * view.hz;
      }
      if (view.tick < note.lookUntil) {
        const { x, y } = self.facing;
        const turn = direction(360 / (SECONDS_TO_LOOK_ROUND * view.hz));
        setVector(self.facing, x * turn.x - y * turn.y, x * turn.y + y * turn.x);
        return 'running';
      }
      if (!maySearch(character)) return 'running';
      note.goal = note.placesTried++ < places(character) ? hidingPlace(character, lost, radius(character)) : null;
      if (note.goal) return 'running';
      memory.forget(lost.id);
      return 'success';
    },
  }),
);

/** A place near the last sighting; one that is out of sight from here, if there is one. */
function hidingPlace(character: Character, lost: Sighting, radius: number): Point | null {
  const { self, view, locomotion } = character;
  const near = locomotion.places(self, lost, radius);
  const hidden = near.filter((point) => !view.clearLine(self, point));
  return near.length > 0 ? randomItem(character.stream, hidden.length > 0 ? hidden : near) : null;
}
