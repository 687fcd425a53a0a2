import { Key, sideOf } from '../../../nav/platform/keys.ts';
import type { FunctionWord } from '../../../rules/terms.ts';
import type { Character } from '../../tasks/character.ts';
import { expression, type Parameter, word } from '../../tasks/word.ts';
import { checkNames } from '../../../rules/lists.ts';

const NO_LEGS = 'its kind has no "physics"';

const drive = word(
  'Gives the physics the keys that are down, and never ends. With `turning`, it faces the way that it goes.',
  { turning: expression('boolean', () => true) },
  ({ turning }) => ({
    tick(character) {
      const { legs } = character;
      if (!legs) return character.fail(NO_LEGS);
      legs.drive = legs.keys;
      if (sideOf(legs.drive) !== 0 && turning(character)) legs.facing = sideOf(legs.drive);
      return 'running';
    },
  }),
);

const turn = word('Faces the other way, at once. In the air, the keys still steer.', {}, () => (character) => {
  const { legs } = character;
  if (!legs) return character.fail(NO_LEGS);
  legs.facing = -legs.facing;
  legs.drive = legs.body.onSurface ? 0 : legs.keys;
  return 'success';
});

const keys: Parameter<string[]> = {
  required: true,
  compile: (written, _, at) => checkNames(String(written).split(/[\s,]+/), Object.keys(Key), 'a key', at).sort(),
};

const press = word('Holds some keys down, such as `right jump`, and never ends.', { keys }, ({ keys: held }) => ({
  tick(character) {
    if (!character.legs) return character.fail(NO_LEGS);
    character.state.keys = held;
    character.legs.pressed = true;
    return 'running';
  },
}));

export const SIDE_VIEW_WORDS = { drive, turn, press };

export const SIDE_VIEW_QUESTIONS: Record<string, FunctionWord<Character>> = {
  rising: { takes: [], gives: 'boolean', call: ({ legs }) => legs !== null && legs.motion.vy < 0 },
  climbing: { takes: [], gives: 'boolean', call: ({ legs }) => legs?.motion.climbing === true },
};
