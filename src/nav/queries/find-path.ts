import { misuse } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import { type FindOptions, searchNow } from '../search/path-search.ts';
import type { Finder } from '../search/space.ts';

/**
 * Like a finder's `find`, with options: stop within a range of the goal, limit the work, or accept the nearest
 * reachable place.
 */
export function findPath<P extends Path, At>(
  finder: Finder<P, At>,
  from: At,
  to: At,
  options: FindOptions = {},
): PathResult<P> {
  if (options.within === undefined && options.budget === undefined) {
    const result = finder.find(from, to);
    if (result.status === 'found' || !options.nearest) return result;
  }
  return search(finder, from, [to], options).result;
}

/** The path to whichever goal is cheapest to reach, in one search. `goal` is that goal's index. */
export function findNearest<P extends Path, At>(
  finder: Finder<P, At>,
  from: At,
  goals: readonly At[],
  options: FindOptions = {},
): PathResult<P & { goal: number }> {
  if (!Array.isArray(goals)) throw misuse('goals', 'a list', goals);
  const { result, goal } = search(finder, from, goals, options);
  return result.status === 'none' ? result : { ...result, goal };
}

function search<P extends Path, At>(
  finder: Finder<P, At>,
  from: At,
  goals: readonly At[],
  options: FindOptions,
): { result: PathResult<P>; goal: number } {
  const { space } = finder;
  space.catchUp();
  const { result, goal } = searchNow(space, from, goals, options);
  if (space.moves !== 'any' || options.budget !== undefined || result.status === 'none') return { result, goal };
  // Steps between cells chose the end. The way there is the finder's own.
  return {
    result: {
      ...result,
      ...finder.find(from, result.points[result.points.length - 1] as At),
      status: result.status,
    } as PathResult<P>,
    goal,
  };
}
