import { isAction, isInHook, nameOf, titleOf } from '../names.ts';
import { childIn, isWithin, type PartOf, type Place } from '../outline.ts';
import type { Reason, Score } from './explain.ts';
import { FAILED, sayCause, sayScore, wordReason, type Wording } from './sentence.ts';

const MOST_RIVALS = 3;
/** More conditions than this stay with the branches that they ruled out. */
const MOST_CONDITIONS = 2;
const NOTHING_AHEAD = 'nothing more urgent can be done now';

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

/** A branch that was not taken, or an action that could not be done. */
interface Rival {
  name?: string;
  cause?: string;
  /** `paused`: by a timer or the body. Its cause is about the branch, and means nothing without the name. */
  how: 'guarded' | 'unavailable' | 'paused' | 'failed' | 'transition';
}

/** What one reason adds to an account. */
interface Part {
  because?: string;
  rival?: Rival;
}

function partOf({ reason, place }: Sourced, chosen: readonly Place[], word: Wording): Part {
  if (reason.type === 'state') return {};
  if (reason.type === 'passedOver') {
    const how = reason.because === FAILED ? 'failed' : (reason.cause ?? reason.check) ? 'unavailable' : 'paused';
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
  if (letsRun) {
    const label = parent?.node.label === undefined ? '' : `"${parent.node.label}" applies, as `;
    return isChosen(parent, chosen)
      ? { because: label + said + (said.includes(reason.name) ? '' : ` [${reason.name}]`) }
      : {};
  }
  const otherwise = parent && childIn(parent, 'else');
  const rival: Rival = { name: guardedBy(place), cause: said, how: 'guarded' };
  return otherwise && isChosen(otherwise, chosen) ? { because: said, rival } : { rival };
}

/** Rivals with the same cause share a clause, and a cause that is among the reasons is not said again. */
function sayRivals(rivals: readonly Rival[], because: readonly string[]): string[] {
  const groups = new Map<string, Rival & { names: string[] }>();
  for (const { name, how, cause: given } of rivals) {
    const cause = how !== 'transition' && because.includes(given ?? '') ? undefined : given;
    const key = `${how === 'transition' || (how === 'failed' && cause) ? how : ''} ${cause}`;
    const group = groups.get(key) ?? { how, cause, names: [] };
    groups.set(key, group);
    if (name !== undefined && !group.names.includes(name)) group.names.push(name);
  }
  return [...groups.values()].flatMap(({ how, cause, names }) => {
    const all = [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' and ');
    if (!all || cause?.includes(' failed: ')) return cause ?? [];
    if (!cause) return `passed over ${all}`;
    const lead =
      how === 'transition' ? `did not go to ${all}` : how === 'failed' ? `${all} failed` : `passed over ${all}`;
    return `${lead}, as ${cause}`;
  });
}

/** For a choice that has no condition of its own: what ruled out those ahead of it, if that is brief. */
function byElimination(rivals: readonly Rival[], isIdle: boolean): string[] {
  const causes = [...new Set(rivals.map(({ how, cause }) => (how === 'paused' ? '' : (cause ?? ''))))];
  const most = rivals.every(({ how }) => how === 'guarded') ? MOST_CONDITIONS : 1;
  if (causes.length <= most && !causes.includes('')) return causes;
  return [isIdle ? 'none of its choices can be done now' : NOTHING_AHEAD];
}

/** For a choice that nothing else explains: how the nearest list above it comes to it. */
function byPosition(place: Place, word: Wording): string[] {
  const { parent } = place;
  if (!parent) return ['its brain has no other choice'];
  const [{ type }, before] = [parent.node, parent.children[parent.children.indexOf(place) - 1]];
  if (type === 'state') return [];
  if (type === 'pick') return ['it drew this at random'];
  if (type === 'option') return [`${nameOf(parent)} had the best score`];
  if (type === 'sel') return [before ? NOTHING_AHEAD : 'that is its first choice'];
  if (type === 'tries' && before) return [`it has tried ${nameOf(before)}, without success`];
  if (type === 'steps' && !before) return ['that is the first of its steps'];
  if (parent.children.length === 1 || (type === 'seq' && !before)) return byPosition(parent, word);
  if (type !== 'seq' && type !== 'steps') return [`it is a part of ${titleOf(parent)}`];
  // A brain file's `until` is its condition, or else a `repeat`.
  const cue = before.node.type === 'sel' && before.children[1]?.node.type === 'repeat' ? before.children[0] : before;
  return [
    cue.node.type === 'con'
      ? `it began when ${word({ name: nameOf(cue), held: true, isPast: true })}`
      : `this comes after ${nameOf(before)}`,
  ];
}

/** What is known of a choice besides its conditions and scores. */
export interface Motivation {
  /** What the action itself gave as its grounds. */
  grounds?: string;
  /** What the character is acting for, such as a job or a goal. */
  purposes: readonly string[];
}

/** Sorts what came up in a tick into what led to the `chosen` nodes and what did not. */
export function accountFor(
  sourced: readonly Sourced[],
  scores: readonly (Score & { place: Place })[],
  chosen: readonly Place[],
  word: Wording,
  { grounds, purposes }: Motivation,
): Account {
  const parts = sourced.map((one) => partOf(one, chosen, word));
  const states = sourced.flatMap(({ reason }) => (reason.type === 'state' ? wordReason(reason, word) : []));
  const rivals = parts.flatMap(({ rival }) => rival ?? []);
  const ranked = [...scores].sort((a, b) => b.score - a.score);
  const winner = ranked.find(({ place }) => isChosen(place, chosen));
  const own = parts.flatMap(({ because }) => because ?? []);
  if (winner) own.push(sayScore(winner, true));
  if (grounds) own.push(grounds);
  own.push(...purposes);
  const action = chosen.filter((place) => isAction(place) && !isInHook(place)).at(-1);
  const ahead = rivals.filter(({ how }) => how !== 'transition');
  if (own.length === 0 && ahead.length > 0) own.push(...byElimination(ahead, !action));
  if (own.length === 0 && action) own.push(...byPosition(action, word));
  if (!action && own.length + states.length === 0 && sourced.length > 0)
    own.push('it has just finished what it was doing');
  const because = [...new Set([...states, ...own])];
  const losers = ranked.filter((score) => score !== winner).slice(0, MOST_RIVALS);
  return { because, passedOver: [...new Set([...sayRivals(rivals, because), ...losers.map((one) => sayScore(one))])] };
}
