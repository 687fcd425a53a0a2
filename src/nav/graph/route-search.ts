import type { RouteResult } from './types.ts';

/** A search that runs in slices. */
export interface RouteSearch {
  readonly work: number;
  readonly result: RouteResult | undefined;
  advance(work: number): void;
}
