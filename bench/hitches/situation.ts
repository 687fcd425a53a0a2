import type { Cast } from 'gumption';
import { simulateTick } from 'gumption/sim';

/** A stretch of play that begins with something that might cause a long frame. */
export interface Phase {
  name: string;
  /** The milliseconds of each tick. */
  times: number[];
  /** After a mass re-path or re-plan, the share of characters that are under way two seconds later. */
  underWay?: number;
}

/** Loads a scenario, and gives a function that plays it with a new cast. */
export type Situation = (map: string[]) => Promise<() => Phase[]>;

/** `host` is what the game does before each tick. It is timed too, or a cost could hide in `observe` or `setSolid`. */
export function timeTicks(cast: Cast, count: number, host?: (tick: number) => void): number[] {
  return Array.from({ length: count }, (_, tick) => {
    const start = performance.now();
    host?.(tick);
    simulateTick(cast);
    return performance.now() - start;
  });
}

export const once =
  (event: () => void) =>
  (tick: number): void => {
    if (tick === 0) event();
  };
