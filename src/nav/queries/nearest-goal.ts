import { misuse } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import { type FindOptions, searchNow } from '../search/path-search.ts';
import type { Finder } from '../search/space.ts';

/** The path to whichever goal is cheapest to reach, in one search. `goal` is that goal's index. */
export function findNearest<P extends Path, At>(
  { space }: Finder<P, At>,
  from: At,
  goals: readonly At[],
  options: FindOptions = {},
): PathResult<P & { goal: number }> {
  if (!Array.isArray(goals)) throw misuse('goals', 'a list', goals);
  const { result, goal } = space.use(() => searchNow(space, from, goals, options));
  return result.status === 'none' ? result : { ...result, goal };
}
