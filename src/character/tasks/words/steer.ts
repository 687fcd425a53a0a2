import { norm } from '../../../core/geometry.ts';
import { paceOf } from '../moving.ts';
import { speed, word } from '../word.ts';

export const steer = word(
  'Moves by the keys up, down, left and right, and tries any door that it pushes against. It succeeds at once.',
  { speed },
  ({ speed }, key) =>
    (character) => {
      const { self, state, notes, view, space, runtime, locomotion } = character;
      const axis = (less: string, more: string): number =>
        Number(state.keys.includes(more)) - Number(state.keys.includes(less));
      const way = runtime.world.frame.keysToCells({ x: axis('left', 'right'), y: axis('up', 'down') });
      const pace = paceOf(character, speed(character)) / (norm(way.x, way.y) || 1);
      const velocity = { x: way.x * pace, y: way.y * pace };
      // One push is one attempt, however long the keys are held.
      const [door] = space.barriers.shutOnWay(self, {
        x: self.x + velocity.x / view.hz,
        y: self.y + velocity.y / view.hz,
      });
      if (!door) notes[key] = null;
      else if (
        notes[key] !== door.id &&
        [...runtime.systems.values()].some((system) => system.knocked?.(character, door))
      )
        notes[key] = door.id;
      if (velocity.x !== 0 || velocity.y !== 0) locomotion.steer(self, velocity, 'players');
      return 'success';
    },
);
