import { turnTo } from '../moving.ts';
import { forgetNote, noteOf, place, seconds, sleeping, word } from '../word.ts';

export const idle = sleeping(
  word('Stands still, and never ends.', {}, () => ({ tick: () => 'running', returns: ['running'] })),
);

const waiting = word('Stands still for a time.', { time: seconds() }, ({ time }, key) => ({
  start: forgetNote(key),
  tick(character) {
    const { view } = character;
    const until = noteOf(character, key, () => view.tick + Math.round(time(character) * view.hz));
    return character.waitsFor(until) ? 'running' : 'success';
  },
}));

export const wait: typeof waiting = { ...sleeping(waiting), commits: true };

export const face = word('Turns to a place, at once.', { to: place }, ({ to }) => (character) => {
  const point = to(character);
  if (point) turnTo(character, point);
  return point ? 'success' : 'failure';
});
