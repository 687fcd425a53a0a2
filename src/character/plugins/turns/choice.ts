import { rounded } from '../../../core/maths.ts';
import { counted } from '../../../core/plural.ts';

/** One way to spend what is left of a turn: go to a cell, do an action there so many times, and go on to another. */
export interface TurnPlan {
  stand: number;
  action: string | null;
  target: string | null;
  tool: string | null;
  times: number;
  end: number;
  score: number;
  /** What the score is the sum of. */
  parts: [name: string, score: number][];
}

/** What `bestTurn` chose, and the best that it would have done otherwise. It is plain data. */
export interface Choice {
  /** The node that it stood on. */
  from: number;
  best: TurnPlan;
  runnerUp: TurnPlan | null;
  weighed: number;
}

/** Stands for an endless score, so that one place which is out of all reach of something does not make every sum NaN. */
export const LARGEST = 1e9;

const isEndless = (score: number): boolean => Math.abs(score) >= LARGEST;
const sayScore = (score: number): number => rounded(score, 2);

function sayPlan(
  { stand, action, target, times, end, score, parts }: TurnPlan,
  from: number,
  name: (node: number) => string,
): string {
  const deed = [action, target, times > 1 && `${times} times`].filter(Boolean).join(' ');
  const what =
    action === null
      ? `${end === from ? 'stay at' : 'go to'} ${name(end)}`
      : `${deed} from ${name(stand)}${end === stand ? '' : ` and go on to ${name(end)}`}`;
  const endless = parts.find(([, part]) => isEndless(part));
  if (endless) return `${what}, where ${endless[0]} is infinite, as for something unknown or out of all reach`;
  const sum = parts.filter(([, part]) => sayScore(part) !== 0).map(([label, part]) => `${label} ${sayScore(part)}`);
  return `${what}, scoring ${sayScore(score)}${sum.length > 0 ? ` (${sum.join(', ')})` : ''}`;
}

/** As phrases for `why`. */
export function sayChoice(
  { from, best, runnerUp, weighed }: Choice,
  name: (node: number) => string,
  isFirst: boolean,
): string[] {
  const other = runnerUp ? `the runner-up was to ${sayPlan(runnerUp, from, name)}` : 'there was no runner-up';
  return [`${isFirst ? '' : 'then '}of ${counted(weighed, 'plan')} it chose to ${sayPlan(best, from, name)}`, other];
}
