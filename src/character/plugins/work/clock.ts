import type { View } from '../../../rules/thing.ts';
import { toSeconds } from '../../../rules/time.ts';
import { HOURS } from './hours.ts';
import type { ClockDefinition } from './schema.ts';

const USUAL_DAY = 24 * 60;

/** The time of day. It follows from the tick or from an attribute of the world, so it has no state of its own. */
export class Clock {
  readonly secondsPerDay: number;
  readonly spread: number;
  private readonly start: number;
  private readonly from: string | undefined;

  constructor({ day = USUAL_DAY, start = 0, from, spread = 0 }: ClockDefinition) {
    [this.secondsPerDay, this.start, this.from, this.spread] = [toSeconds(day), start, from, spread];
  }

  /** The hours since the first midnight. Only a clock that the game keeps reads the view. */
  hoursAt(tick: number, view: View): number {
    if (this.from !== undefined) return Number(view.worldValue?.(this.from) ?? 0);
    return this.start + (HOURS * tick) / (view.hz * this.secondsPerDay);
  }

  /** A number of ticks within which so many hours will not have passed. Infinity when the game keeps the clock. */
  ticksUnder(hours: number, { hz }: View): number {
    return this.from === undefined ? Math.floor((hours * hz * this.secondsPerDay) / HOURS) : Infinity;
  }
}

export function hourOfDay(hours: number): number {
  return hours - HOURS * Math.floor(hours / HOURS);
}

export function sayHour(hours: number): string {
  const minutes = Math.floor(hourOfDay(hours) * 60 + 1e-6);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

const TIME = String.raw`(\d+(?:\.\d+)?)(?::([0-5]\d))?`;
const SPAN = new RegExp(String.raw`^\s*${TIME}\s*(?:-|–|—|to)\s*${TIME}\s*$`);

/** Some hours of each day, which may run past midnight. */
export interface Span {
  from: number;
  length: number;
}

/** Null for text that is not such as `7-12` or `21:30-6`. */
export function readSpan(written: unknown): Span | null {
  const parts = SPAN.exec(String(written));
  if (!parts) return null;
  const [from, to] = [1, 3].map((index) => Number(parts[index]) + Number(parts[index + 1] ?? 0) / 60);
  if (from > HOURS || to > HOURS || from === to) return null;
  return { from, length: hourOfDay(to - from) || HOURS };
}
