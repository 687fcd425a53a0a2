import type { Mind } from '../mind.ts';
import type { Place } from '../outline.ts';
import { NONE } from '../program.ts';
import type { Amount } from '../tree.ts';
import { amountOf } from './timers.ts';

/** Draws a child's number with one random number, asking each weight once. */
export function weightedDraw(weights: readonly Amount<unknown>[], place: Place): (mind: Mind) => number {
  const sums = new Float64Array(weights.length);
  return (mind) => {
    let total = 0;
    for (let index = 0; index < weights.length; index++) sums[index] = total += amountOf(weights[index], mind);
    if (total === 0) {
      mind.journal?.passedOver(place, 'no choice has any weight');
      return NONE;
    }
    const mark = mind.random() * total;
    let drawn = 0;
    while (sums[drawn] <= mark && sums[drawn] < total) drawn++;
    return drawn;
  };
}
