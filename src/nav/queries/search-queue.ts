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

/**
 * An empty queue of path requests, as plain data. Add to it with `queueSearch`, and call `runSearchQueue` once a tick.
 */
export function createSearchQueue<At = Point>(): SearchQueue<At> {
  return { waiting: [] };
}

/** Adds a path request to a queue. It replaces any waiting request with the same id. */
export function queueSearch<At>({ waiting }: SearchQueue<At>, id: string, search: SlicedSearch<At>): void {
  const known = waiting.find((entry) => entry.id === id);
  if (known === undefined) waiting.push({ id, search });
  else known.search = search;
}

/** Removes a path request from a queue, if it is still waiting. */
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
