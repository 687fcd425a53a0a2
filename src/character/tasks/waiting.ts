import { face as turnTo } from '../locomotion/stride.ts';
import { forgetNote, noteOf, place, seconds, word } from './word.ts';

export const idle = word('Stands still, and never ends.', {}, () => ({ tick: () => 'running', returns: ['running'] }));

export const wait = word('Stands still for a time.', { time: seconds() }, ({ time }, key) => ({
  start: forgetNote(key),
  tick(character) {
    const { tick, hz } = character.view;
    return tick < noteOf(character, key, () => tick + Math.round(time(character) * hz)) ? 'running' : 'success';
  },
}));

export const face = word('Turns to a place, at once.', { to: place }, ({ to }) => (character) => {
  const point = to(character);
  if (point) turnTo(character, point);
  return point ? 'success' : 'failure';
});
