import { counted } from '../../../core/plural.ts';

/** What a character has to spend in one round. It is plain data. */
export interface Purse {
  /** The action points that it had, and has left. */
  full: number;
  points: number;
  /** What a step on plain ground costs it. */
  step: number;
  /** How far it has gone, in steps on plain ground. */
  moved: number;
  /** The actions that it has asked for, in order. */
  done: string[];
  isOver: boolean;
}

/** Sums of fractions may miss by this much. */
const ROUNDING = 1e-9;

/** The whole cells that a speed allows in a round. A fraction adds up, so that 0.5 is a cell in every other round. */
export function cellsInRound(speed: number, round: number): number {
  return Math.floor(speed * round + ROUNDING) - Math.floor(speed * (round - 1) + ROUNDING);
}

/** How much further it can go, in steps on plain ground, when its speed allows so many cells. */
export function movementLeft({ points, step, moved, isOver }: Purse, cells: number): number {
  return isOver ? 0 : Math.max(0, Math.min(cells - moved, step > 0 ? points / step : Infinity));
}

/** One who has spent nothing can take one step however dear it is, so that no ground is out of all reach. */
export function hasFreeStep(purse: Purse, cells: number): boolean {
  const isWhole = !purse.isOver && purse.moved === 0 && purse.points === purse.full;
  return isWhole && cells >= 1 && (purse.points > 0 || purse.step === 0);
}

export function affordsStep(purse: Purse, cells: number, cost: number): boolean {
  return cost <= movementLeft(purse, cells) + ROUNDING || hasFreeStep(purse, cells);
}

/** What was left when its turn ended is lost. */
export function pointsIn({ points, isOver }: Purse): number {
  return isOver ? 0 : points;
}

export function affords(purse: Purse, cost: number): boolean {
  return cost <= pointsIn(purse) + ROUNDING;
}

export function pay(purse: Purse, cost: number): void {
  purse.points = purse.points - cost < ROUNDING ? 0 : tidy(purse.points - cost);
}

export function payStep(purse: Purse, cost: number): void {
  purse.moved = tidy(purse.moved + cost);
  pay(purse, cost * purse.step);
}

/** Without what rounding has added. */
export function tidy(amount: number): number {
  return Math.round(amount * 1e9) / 1e9;
}

export const sayPoints = (points: number): string => counted(points, 'point');

export const MOST_POINTS = 1000;
