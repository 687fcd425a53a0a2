import { parseDocument } from 'yaml';
import { type Difference, differences } from './differences.ts';

export interface Merged {
  text: string;
  /** False if something of the losing side was left out. */
  isClean: boolean;
}

function isSound(text: string): boolean {
  return parseDocument(text, { merge: true, logLevel: 'error' }).errors.length === 0;
}

function isEqual(a: Difference, b: Difference): boolean {
  return a.from === b.from && a.to === b.to && a.insert === b.insert;
}

/** Whole lines that both sides add at one place can both stay. Words that they add there cannot. */
function meet(a: Difference, b: Difference): boolean {
  if (a.from < b.to && b.from < a.to) return true;
  const addsLines = ({ from, to, insert }: Difference): boolean => from === to && insert.endsWith('\n');
  return a.from === b.from && !addsLines(a) && !addsLines(b);
}

/** Both sides' changes to a file. Where they changed the same words, or are faulty only together, `winner` stays. */
export function merge(path: string, base: string, winner: string, loser: string): Merged {
  if (loser === base || loser === winner) return { text: winner, isClean: true };
  if (winner === base) return { text: loser, isClean: true };
  const wins = differences(base, winner);
  const others = differences(base, loser).filter((one) => !wins.some((win) => isEqual(win, one)));
  const kept = others.filter((one) => !wins.some((win) => meet(win, one)));
  const text = [...wins, ...kept]
    .sort((a, b) => a.from - b.from || a.to - b.to)
    .reduceRight((rest, { from, to, insert }) => rest.slice(0, from) + insert + rest.slice(to), base);
  if (/\.(ya?ml|json)$/i.test(path) && !isSound(text) && isSound(winner) && isSound(loser))
    return { text: winner, isClean: false };
  return { text, isClean: kept.length === others.length };
}
