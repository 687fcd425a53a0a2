import type { Point } from '../../core/geometry.ts';
import { checkAmount, checkCount } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import { Frontier } from '../search/frontier.ts';
import { type GoalOptions, PathSearch } from '../search/path-search.ts';
import type { Finder, Space } from '../search/space.ts';

/**
 * A search in progress, as plain data. Searches are deterministic, so the request and the work done are its whole
 * state: after a load, or an edit of the map, the next slice first repeats that work on the map as it is then.
 */
export interface SlicedSearch<At = Point> extends GoalOptions {
  from: At;
  to: At;
  /** Cells or points expanded so far. */
  work: number;
}

interface Progress<P extends Path, At> {
  search: PathSearch<P, At>;
  frontier: Frontier;
  /** What it holds for. */
  conditions: unknown[];
}

/**
 * Begins a path search that is spread over several frames. It only checks the request: `continueSearch` does the work.
 */
export function startSearch<P extends Path, At>(
  finder: Finder<P, At>,
  from: At,
  to: At,
  { within, nearest }: GoalOptions = {},
): SlicedSearch<At> {
  const { space } = finder;
  const copy = (at: At, name: string): At => {
    const { x, y, z } = space.resolve(at, name);
    return typeof at === 'number' ? at : ((z === undefined ? { x, y } : { x, y, z }) as At);
  };
  const search: SlicedSearch<At> = { from: copy(from, 'from'), to: copy(to, 'to'), work: 0 };
  if (within !== undefined) search.within = checkAmount('within', within);
  if (nearest) search.nearest = true;
  return search;
}

/** Does up to `budget` more work. Gives the result, or undefined while there is more to do. */
export function continueSearch<P extends Path, At>(
  finder: Finder<P, At>,
  search: SlicedSearch<At>,
  budget: number,
): PathResult<P> | undefined {
  const { space } = finder;
  checkCount('budget', budget, 0);
  return advance(space, search, budget).result;
}

/** The result so far: `partial`, towards the goal, unless the search has ended. */
export function peekSearch<P extends Path, At>(finder: Finder<P, At>, search: SlicedSearch<At>): PathResult<P> {
  const { space } = finder;
  const running = advance(space, search, 0);
  return running.result ?? running.bestSoFar();
}

function advance<P extends Path, At>(space: Space<P, At>, state: SlicedSearch<At>, budget: number): PathSearch<P, At> {
  checkCount("A search's work", state.work, 0);
  space.catchUp();
  // How much work a search takes must not depend on past edits.
  space.refreshRegions();
  const paused = (space.frontier.paused ??= new WeakMap());
  const conditions = (): unknown[] => [space.version, space.identity, space.landmarks, JSON.stringify(state)];
  let progress = paused.get(state) as Progress<P, At> | undefined;
  if (progress === undefined || conditions().some((value, index) => value !== progress?.conditions[index])) {
    const frontier = new Frontier(space.frontier);
    progress = {
      search: new PathSearch(space, frontier, state.from, [state.to], state),
      frontier,
      conditions: [],
    };
  }
  const result = progress.search.advance(state.work + budget);
  state.work = Math.max(state.work, progress.frontier.work);
  progress.conditions = conditions();
  if (result === undefined) paused.set(state, progress);
  else paused.delete(state);
  return progress.search;
}
