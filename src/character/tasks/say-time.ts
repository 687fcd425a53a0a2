import { counted } from '../../core/plural.ts';

/** Some ticks as seconds or turns, for `why`. What is more than none is never said to be 0. */
export function saySeconds(ticks: number, hz: number, isByTurns = false): string {
  if (isByTurns) return counted(ticks, 'turn');
  return `${Math.max(Math.sign(ticks), Math.round((10 * ticks) / hz)) / 10} s`;
}
