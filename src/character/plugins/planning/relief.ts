import { rounded } from '../../../core/maths.ts';
import type { Goal } from '../../../plan/goals/scene.ts';
import type { Motive } from '../../../plan/motives.ts';
import { ledgerOf } from '../../../plan/counts/linear.ts';
import { addSums, constantSum, scaleSum } from '../../../plan/counts/sum.ts';

/** The goal of bringing a motive down to a level or, if `strictly`, below it. */
export function reliefOf({ attribute, sign }: Motive, level: number, strictly = false): Goal {
  const text = `${attribute} ${sign > 0 ? '<' : '>'}${strictly ? '' : '='} ${rounded(sign * level, 2)}`;
  return {
    text,
    holds(situation) {
      const [{ self }, ledger] = [situation, ledgerOf(situation)];
      const own =
        ledger && self ? ledger.amountOf(self.id, attribute) : constantSum(Number(self?.attributes[attribute]));
      const excess = addSums(constantSum(-level), own, sign);
      if (!ledger) return strictly ? excess.constant < 0 : excess.constant <= 0;
      return strictly ? !ledger.isMet(excess) : ledger.isMet(scaleSum(excess, -1));
    },
  };
}
