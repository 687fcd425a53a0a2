import { doorAhead, tryDoor } from '../plugins/doors.ts';
import { pointTowards, strideLength, strideTo } from '../locomotion/stride.ts';
import { speed, word } from './word.ts';

export const steer = word(
  'Moves by the keys up, down, left and right, and tries any door that it pushes against. It succeeds at once.',
  { speed },
  ({ speed }, key) =>
    (character) => {
      const { self, state, notes } = character;
      const axis = (less: string, more: string): number =>
        Number(state.keys.includes(more)) - Number(state.keys.includes(less));
      const far = { x: self.x + axis('left', 'right') * 1e3, y: self.y + axis('up', 'down') * 1e3 };
      const to = pointTowards(self, far, strideLength(character, speed(character)));
      // One push is one attempt, however long the keys are held.
      const door = doorAhead(character, to);
      if (!door) notes[key] = null;
      else if (notes[key] !== door.id && tryDoor(character, door)) notes[key] = door.id;
      if (to.x !== self.x || to.y !== self.y) strideTo(character, to, 'stop');
      return 'success';
    },
);
