import type { Point } from '../../core/geometry.ts';
import { checkCount } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import type { Finder } from '../search/space.ts';
import { continueSearch, type SlicedSearch } from './sliced-search.ts';

/** Smaller slices would spend more on changing turns than on searching. */
const LEAST_SLICE = 32;

/** Searches that wait their turn, as plain data. */
export interface SearchQueue<At = Point> {
  waiting: { id: string; search: SlicedSearch<At> }[];
}

export function createSearchQueue<At = Point>(): SearchQueue<At> {
  return { waiting: [] };
}

/** A search with the id of one that is waiting takes its place in the queue. */
export function queueSearch<At>({ waiting }: SearchQueue<At>, id: string, search: SlicedSearch<At>): void {
  const known = waiting.find((entry) => entry.id === id);
  if (known === undefined) waiting.push({ id, search });
  else known.search = search;
}

export function cancelSearch<At>(queue: SearchQueue<At>, id: string): void {
  queue.waiting = queue.waiting.filter((entry) => entry.id !== id);
}

/**
 * Shares a budget of work equally, so that no long search holds up a short one. What one leaves goes to the others,
 * and those that get no turn go first next time. Gives the searches that ended, in the order that they did.
 */
export function runSearchQueue<P extends Path, At>(
  { waiting }: SearchQueue<At>,
  finder: Finder<P, At> | ((id: string) => Finder<P, At>),
  budget: number,
): { id: string; result: PathResult<P> }[] {
  const ended = [];
  let left = checkCount('budget', budget, 0);
  while (left > 0 && waiting.length > 0) {
    const slice = Math.max(LEAST_SLICE, Math.floor(left / waiting.length));
    for (let turns = waiting.length; turns > 0 && left > 0; turns--) {
      const [{ id, search }] = waiting;
      const before = search.work;
      const result = continueSearch(typeof finder === 'function' ? finder(id) : finder, search, Math.min(slice, left));
      left -= Math.max(1, search.work - before);
      waiting.shift();
      if (result === undefined) waiting.push({ id, search });
      else ended.push({ id, result });
    }
  }
  return ended;
}
