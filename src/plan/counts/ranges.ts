import { addSums, countSum, scaleSum, type Sum } from './sum.ts';
import type { Counts, Literal, Operator, Task } from '../task.ts';

export type Range = readonly [lowest: number, highest: number];

export type CountedTask = Task & { counts: Counts };

export function isCounted<Whole extends Task>(task: Whole): task is Whole & CountedTask {
  return task.counts !== undefined;
}

/** The bounds of each count's attribute. */
export function boundsOf({ bounds }: Counts): Range[] {
  return bounds.map(([min, max]) => [min ?? -Infinity, max ?? Infinity]);
}

/** For each literal about a test: a sum that is then 0 or more. It is more than 0 for a test that fails. */
export function testedSums({ tests }: Counts): Map<Literal, Sum> {
  const sums = new Map<Literal, Sum>();
  for (const { fact, sum } of tests) sums.set(2 * fact, sum).set(2 * fact + 1, scaleSum(sum, -1));
  return sums;
}

/** What each of an operator's counts gains by it, before any bound applies. */
export function gainsOf({ sets = [] }: Operator): [count: number, gain: Sum][] {
  return sets.map(([count, sum]) => [count, addSums(sum, countSum(count), -1)]);
}

function highest(sum: Sum, ranges: readonly Range[], guards: readonly Sum[]): number {
  const plain = ({ constant, terms }: Sum): number =>
    terms.reduce((total, [count, factor]) => total + factor * ranges[count][factor > 0 ? 1 : 0], constant);
  let least = plain(sum);
  for (const guard of guards) {
    for (const [count, factor] of sum.terms) {
      const own = guard.terms.find((term) => term[0] === count)?.[1] ?? 0;
      if (own * factor < 0) least = Math.min(least, plain(addSums(sum, guard, -factor / own)));
    }
  }
  return least;
}

/** Where a sum can lie, while counts are in their ranges and each guard is 0 or more. */
export function rangeOf(sum: Sum, ranges: readonly Range[], guards: readonly Sum[] = []): Range {
  return [-highest(scaleSum(sum, -1), ranges, guards), highest(sum, ranges, guards)];
}

/** A range that each count stays within, whatever is done. `guards` has those of each operator. */
export function reachableRanges(counts: Counts, operators: readonly Operator[], guards: readonly Sum[][]): Range[] {
  let ranges = boundsOf(counts);
  // The second pass narrows the counts that are set from others.
  for (let pass = 0; pass < 2; pass++) {
    const found = counts.amounts.map((amount): [number, number] => [amount, amount]);
    operators.forEach((operator, index) =>
      gainsOf(operator).forEach(([count, gain], place) => {
        const [least, most] = rangeOf(gain, ranges, guards[index]);
        const [low, high] = rangeOf(operator.sets?.[place][1] as Sum, ranges, guards[index]);
        if (least < 0) found[count][0] = Math.min(found[count][0], Math.max(low, ranges[count][0]));
        if (most > 0) found[count][1] = Math.max(found[count][1], Math.min(high, ranges[count][1]));
      }),
    );
    ranges = found;
  }
  return ranges;
}
