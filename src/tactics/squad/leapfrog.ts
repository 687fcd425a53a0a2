import { checkAmount } from '../../nav/checks.ts';
import { type Position, separation } from '../../nav/search/space.ts';
import type { Situation } from '../choose/measures.ts';
import type { Tactics } from '../tactics.ts';
import { type Bound, nextBound } from './bound.ts';

export interface Leaper {
  id: string;
  /** One who is not advancing holds still and covers. One who is `stuck` has no way to the goal. */
  role: 'advance' | 'cover' | 'arrived' | 'stuck';
  /** The one under way, or the latest. */
  bound: Bound | null;
  /** When it last set off, counted in bounds. Whoever has waited longest goes next. */
  turn: number;
  /** The graph's version when it last chose. */
  version: number;
}

/** A squad's leapfrog, as plain data. It starts as `[]`. */
export type Leapfrog = Leaper[];

export interface LeapfrogOptions {
  /** How near to the goal is there. 2 unless given. */
  within?: number;
  /** The length of a usual bound. 10 unless given. */
  bound?: number;
}

/**
 * What one member should do now. Each asks once a tick, and joins by asking. At most half advance at once, so someone
 * always covers unless the member is alone. `taken` need not hold the places that this squad has claimed.
 */
export function stepLeapfrog(
  tactics: Tactics,
  squad: Leapfrog,
  id: string,
  situation: Situation & { goal: Position },
  { within = 2, bound = 10 }: LeapfrogOptions = {},
): Leaper {
  checkAmount('within', within);
  checkAmount('bound', bound);
  const { version } = tactics.graph;
  const { from, goal, taken = [] } = situation;
  const member = squad.find((one) => one.id === id);
  if (!member) return squad[squad.push({ id, role: 'cover', bound: null, turn: 0, version }) - 1];
  const others = squad.filter((one) => one !== member);
  const advancing = others.filter(({ role }) => role === 'advance').length;

  const isLeftBehind = member.role === 'arrived' && separation(from, goal) > within + 1;
  const isUncovered = member.role === 'advance' && others.length > 0 && advancing === others.length;
  if (isLeftBehind || isUncovered || (member.role === 'stuck' && member.version !== version))
    Object.assign(member, { role: 'cover', bound: null });

  const heading = member.role === 'advance' ? member.bound : null;
  const isSpoilt = heading && taken.some((other) => separation(other, heading.to) < tactics.settings.size);
  const isNext =
    member.role === 'cover' &&
    advancing < Math.max(1, squad.length >> 1) &&
    !others.some(({ role, turn }) => role === 'cover' && turn < member.turn);
  if (!isNext && !(isSpoilt && !heading.last)) return member;

  const claims = others.flatMap((one) => one.bound?.to ?? []);
  const front = Math.min(...others.map((one) => one.bound?.left ?? Infinity));
  // It goes half a bound past whoever is foremost.
  const wanted = (left: number): number => bound / 2 + Math.min(bound, Math.max(0, left - front));
  member.bound = nextBound(tactics, { ...situation, taken: [...taken, ...claims] }, within, wanted) ?? null;
  member.role = member.bound ? 'advance' : 'stuck';
  member.turn = 1 + Math.max(...squad.map(({ turn }) => turn));
  member.version = version;
  return member;
}

/** Says that a member has reached the end of its bound or, when not `reached`, cannot. */
export function endBound(member: Leaper, reached = true): void {
  member.role = reached && member.bound?.last ? 'arrived' : 'cover';
}

/** Takes out one who has fallen or has other things to do. The rest go on. */
export function leaveLeapfrog(squad: Leapfrog, id: string): void {
  const index = squad.findIndex((one) => one.id === id);
  if (index >= 0) squad.splice(index, 1);
}
