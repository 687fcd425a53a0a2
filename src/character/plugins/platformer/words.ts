import { Key, sideOf } from '../../../nav/platform/keys.ts';
import { checkNames } from '../../../rules/lists.ts';
import { type Condition, expression, type Parameter, word } from '../../tasks/word.ts';
import { platformerOf } from './lookup.ts';

const NO_PHYSICS = 'its kind has no "physics"';

const drive = word(
  'Gives the physics the keys that are down, and never ends. With `turning`, it faces the way that it goes.',
  { turning: expression('boolean', () => true) },
  ({ turning }) => ({
    tick(character) {
      const platformer = platformerOf(character);
      if (!platformer) return character.fail(NO_PHYSICS);
      platformer.drive = platformer.keys;
      if (sideOf(platformer.drive) !== 0 && turning(character)) platformer.facing = sideOf(platformer.drive);
      return 'running';
    },
  }),
);

const turn = word('Faces the other way, at once. In the air, the keys still steer.', {}, () => (character) => {
  const platformer = platformerOf(character);
  if (!platformer) return character.fail(NO_PHYSICS);
  platformer.facing = -platformer.facing;
  platformer.drive = platformer.body.onSurface ? 0 : platformer.keys;
  return 'success';
});

const keys: Parameter<string[]> = {
  required: true,
  compile: (written, _, at) => checkNames(String(written).split(/[\s,]+/), Object.keys(Key), 'a key', at).sort(),
};

const press = word('Holds some keys down, such as `right jump`, and never ends.', { keys }, ({ keys: held }) => ({
  tick(character) {
    const platformer = platformerOf(character);
    if (!platformer) return character.fail(NO_PHYSICS);
    character.state.keys = held;
    platformer.pressed = true;
    return 'running';
  },
}));

export const SIDE_VIEW_WORDS = { drive, turn, press };

export const SIDE_VIEW_CONDITIONS: Record<string, Condition> = {
  rising: { takes: [], gives: 'boolean', call: (character) => (platformerOf(character)?.motion.vy ?? 0) < 0 },
  climbing: { takes: [], gives: 'boolean', call: (character) => platformerOf(character)?.motion.climbing === true },
};
