import { isAction, isInHook, nameOf } from '../names.ts';
import { childIn, isWithin, type PartOf, type Place } from '../outline.ts';
import type { Reason, Score } from './explain.ts';
import { sayCause, sayReason, sayScore, type Wording } from './sentence.ts';

const MOST_RIVALS = 3;

/** A reason, and the node that it is about. */
export interface Sourced {
  reason: Reason;
  place: Place;
}

/** A tick's choice in words. */
export interface Account {
  /** What led to it, from the top of the brain down. */
  because: string[];
  /** What it did not do, and why not. */
  passedOver: string[];
}

/** What a condition lets run when it holds. */
function guardedBy({ parent }: Place): string | undefined {
  if (parent?.node.type === 'seq')
    return parent.children.some((one) => one.node.type !== 'con') ? nameOf(parent) : undefined;
  const body = parent && parent.node.type !== 'until' && (childIn(parent, 'then') ?? childIn(parent, 'do'));
  return body ? (parent.node.label ?? nameOf(body)) : undefined;
}

function isChosen(place: Place | null, chosen: readonly Place[]): boolean {
  return place !== null && chosen.some((one) => isWithin(one, place));
}

function isInPriority(place: Place | null): boolean {
  return place !== null && (place.node.type === 'sel' || isInPriority(place.parent));
}

function isFirstChoice({ parent, role }: Place): boolean {
  return parent === null || ((parent.node.type !== 'sel' || role === '0') && isFirstChoice(parent));
}

/** What one reason adds to an account. */
interface Part {
  state?: string;
  because?: string;
  /** A branch that was not taken, or an action that could not be done. */
  rival?: { name?: string; cause?: string; how: 'guarded' | 'unavailable' | 'failed' | 'transition' };
}

function partOf({ reason, place }: Sourced, chosen: readonly Place[], word: Wording): Part {
  if (reason.type === 'state') return { state: sayReason(reason) };
  if (reason.type === 'passedOver') {
    const how = reason.because === 'it failed' && (reason.cause ?? reason.check) ? 'failed' : 'unavailable';
    return { rival: { name: nameOf(place), cause: sayCause(reason, word), how } };
  }
  const [{ parent }, said] = [place, word(reason)];
  if (parent?.node.type === 'transition') {
    const { to = 'its last state' } = parent.node as PartOf<'transition'>;
    return reason.held ? { because: said } : { rival: { name: to, cause: said, how: 'transition' } };
  }
  // The request that it refused says so.
  if (parent?.node.type === 'bodyAction' && !reason.held) return {};
  const letsRun = reason.held !== (parent?.node.type === 'until');
  if (letsRun)
    return isChosen(parent, chosen) ? { because: said.includes(reason.name) ? said : `${said} [${reason.name}]` } : {};
  const [name, otherwise] = [guardedBy(place), parent && childIn(parent, 'else')];
  if (otherwise && isChosen(otherwise, chosen)) return { because: said, rival: { name, how: 'guarded' } };
  return { rival: { name, cause: said, how: 'guarded' } };
}

function sayRival({ name, cause, how }: NonNullable<Part['rival']>): string | undefined {
  if (name === undefined) return cause;
  const lead =
    how === 'transition' ? `did not go to ${name}` : how === 'failed' ? `${name} failed` : `passed over ${name}`;
  return cause ? `${lead}, as ${cause}` : lead;
}

/** For a choice that has no condition of its own, the reason is what ruled out those ahead of it. It takes their conditions. */
function byElimination(rivals: NonNullable<Part['rival']>[], action: Place): string[] {
  const conditions = rivals.flatMap((rival) => (rival.how === 'guarded' ? (rival.cause ?? []) : []));
  for (const rival of rivals) if (rival.how === 'guarded') rival.cause = undefined;
  const names = [
    ...new Set(rivals.flatMap(({ how, name = '' }) => (how === 'unavailable' || how === 'failed' ? name : []))),
  ];
  if (names.length > 0) return [...conditions, `it cannot ${names.join(' or ')} now`];
  return conditions.length === 0 && isFirstChoice(action) ? ['that is its first choice'] : conditions;
}

/** Sorts what came up in a tick into what led to the `chosen` nodes and what did not. */
export function accountFor(
  sourced: readonly Sourced[],
  scores: readonly (Score & { place: Place })[],
  chosen: readonly Place[],
  word: Wording,
): Account {
  const parts = sourced.map((one) => partOf(one, chosen, word));
  const [states, own] = [parts.flatMap(({ state }) => state ?? []), parts.flatMap(({ because }) => because ?? [])];
  const rivals = parts.flatMap(({ rival }) => rival ?? []);
  const ranked = [...scores].sort((a, b) => b.score - a.score);
  const winner = ranked.find(({ place }) => isChosen(place, chosen));
  if (winner) own.push(sayScore(winner, true));
  const action = chosen.filter((place) => isAction(place) && !isInHook(place)).at(-1);
  if (own.length === 0 && action && isInPriority(action)) own.push(...byElimination(rivals, action));
  const losers = ranked.filter((score) => score !== winner).slice(0, MOST_RIVALS);
  return {
    because: [...new Set([...states, ...own])],
    passedOver: [...new Set([...rivals.flatMap((one) => sayRival(one) ?? []), ...losers.map((one) => sayScore(one))])],
  };
}
