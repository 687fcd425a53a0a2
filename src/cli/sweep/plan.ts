import type { Laid } from '../../level/layout.ts';
import type { Problem } from '../../core/errors.ts';
import type { PlaytestReport } from '../../sim/playtest.ts';
import type { ScenarioOptions } from '../start.ts';

export type Values = Record<string, unknown>;

/** What a whole sweep is. Its parts agree on all of it. */
export interface SweepPlan {
  gumptionSweep: number;
  scenario: string;
  /** Stands for the rules and the level as written, with each set of values. */
  contents?: string;
  /** What an older release wrote in place of `contents`. It took in that release's runtime, so no other can work it out. */
  fingerprint?: string;
  /** Stands for the game's module and its imports, if there is one. */
  game?: string;
  firstSeed: number;
  seeds: number;
  ticks?: number;
  grid: Values[];
  /** As `levelRows` gives it. */
  rows: string[];
  /** How those cells are laid out, on an isometric, staggered or hex map. */
  laid?: Laid;
  /** False when the scenario has no `won`. */
  canBeWon?: boolean;
  /** On values that the level overrides. */
  notes?: string[];
  /** What the studio needs to play its runs again. `folder` is the one to serve, if that is not the working one. */
  opening?: { scenario: string; from: 'bundled' | 'folder'; folder?: string; game?: string; set: Values };
}

export interface Job {
  given: string;
  options: ScenarioOptions;
  /** Its place in the sweep: by values, and then by seed. */
  index: number;
  values: Values;
  seed: number;
  ticks?: number;
}

/** A journal may hold runs whose movement was not judged. They have no `warnings`. */
export type Run = Pick<Job, 'index' | 'values'> &
  Omit<PlaytestReport, 'warnings'> &
  Partial<Pick<PlaytestReport, 'warnings'>>;

/** An error loses its fields between threads, so a run that fails gives its problems. */
export type Result = Run | { problems: readonly Problem[] };

export const SWEEP_VERSION = 1;

/** Every combination, with the last path changing fastest. */
export function gridOf(varied: Record<string, unknown[]>): Values[] {
  return Object.entries(varied).reduce<Values[]>(
    (grid, [path, values]) => grid.flatMap((rest) => values.map((value) => ({ ...rest, [path]: value }))),
    [{}],
  );
}

function sayValue(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function sayValues(values: Values): string {
  return Object.entries(values)
    .map(([path, value]) => `${path}=${sayValue(value)}`)
    .join(' ');
}
