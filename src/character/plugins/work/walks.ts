import { distance, type Point } from '../../../core/geometry.ts';
import type { Character } from '../../tasks/character.ts';
import { canGoStraight } from '../../tasks/moving.ts';
import type { Job } from './job.ts';

/** The most that one search for a job may cost, in the budget's units. A longer walk is estimated. */
const MOST_WORK = 4000;
/** How much longer than a straight line that estimate is, for the part that was not searched. */
const DETOUR = 1.5;

/** Where a job's walk ends. Something that blocks the way is worked on from beside it. */
function goalOf({ runtime: { world } }: Character, job: Job): { goal: Point; within: number } | null {
  const target = job.at ? null : world.thing(job.target ?? '');
  const within = target && world.kindOf(target).blocks ? Math.max(target.w, target.h) / 2 + 1 : 0;
  return job.place && { goal: job.place, within };
}

export function canWalkTo(character: Character, job: Job): boolean {
  const { self, space, locomotion, runtime } = character;
  const end = goalOf(character, job);
  if (!end) return true;
  if (locomotion !== runtime.ground) return locomotion.canReach(self, end.goal);
  return space.reachable(character.filter, self, end.goal, end.within);
}

/** The length of the way that a character knows to a job, in cells. Infinity when it knows of none. */
export function walkTo(character: Character, job: Job): number {
  const { self, space, locomotion, runtime, kind } = character;
  const end = goalOf(character, job);
  if (!end) return 0;
  const { goal, within } = end;
  if (locomotion !== runtime.ground) return locomotion.costTo(self, goal);
  if (!space.hasLinks && space.isUniform(kind.travel) && canGoStraight(character, goal)) return distance(self, goal);
  if (!canWalkTo(character, job)) return Infinity;
  const search = space.findRoute(character.filter, self, goal, { within, budget: MOST_WORK });
  search.advance(Infinity);
  space.budget.spend(search.work);
  const route = search.result;
  if (!route || route.status === 'none') return Infinity;
  const rest = distance(route.points.at(-1) ?? self, goal);
  return route.length + (route.status === 'found' ? rest : DETOUR * rest);
}

export function explainNoWay(character: Character, job: Job): string | undefined {
  return job.place ? character.space.explain(character.filter, character.self, job.place) : undefined;
}
