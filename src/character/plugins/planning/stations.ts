// A mill or a chest is held only for the steps that use it, and those who need it meanwhile queue.
import type { Step } from '../../../plan/goals/scene.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import { isBarred } from '../../tasks/actions/failed-attempts.ts';
import { plannersOf } from './lookup.ts';
import { STATION } from './planners.ts';

/** How many use it or wait for it, for each that it has room for. */
function loadOn({ runtime }: Character, thing: Thing): number {
  const claims = claimsOf(runtime);
  return claims.on(thing.id).length / claims.seatingOf(thing).capacity;
}

function isWorthWaitingFor(character: Character, { id }: Thing): boolean {
  return plannersOf(character).isBusy(character.self.id, id) && !isBarred(character, '', id, null);
}

/** For each kind that is not among some things, the busy station with the shortest queue. */
export function busyStations(character: Character, things: readonly Thing[], wanted: Thing | null): Thing[] {
  if (!plannersOf(character).hasStations) return [];
  if (wanted && isWorthWaitingFor(character, wanted))
    return [wanted, ...busyStations(character, [...things, wanted], null)];
  const best = new Map<string, Thing>();
  for (const thing of character.memory.all()) {
    if (!isWorthWaitingFor(character, thing) || things.some(({ kind }) => kind === thing.kind)) continue;
    const rival = best.get(thing.kind);
    if (
      !rival ||
      (loadOn(character, thing) - loadOn(character, rival) || compareNearness(character.self, thing, rival)) < 0
    )
      best.set(thing.kind, thing);
  }
  return [...best.values()].sort((a, b) => compareNearness(character.self, a, b));
}

/** Whether it knows of another of the same kind that has room. */
export function hasSpare(character: Character, id: string): boolean {
  const others = character.memory.allOf(character.view.thing(id)?.kind ?? '');
  return others.some((other) => other.id !== id && plannersOf(character).isFree(character, other));
}

/**
 * Claims what a step uses that its plan does not hold already, and lets go of the stations of earlier steps. It gives the
 * one that it must wait for, if any, and whether it is in the queue: it is not for one that is held for longer than a step.
 */
export function takeStations(
  character: Character,
  { action, target, tool }: Step,
  isAtStation: boolean,
): { thing: string; queues: boolean } | undefined {
  const planners = plannersOf(character);
  if (!isAtStation && !planners.hasStations) return undefined;
  const [by, claims] = [character.self.id, claimsOf(character.runtime)];
  const things = [target, tool]
    .filter((id) => id !== null)
    .filter(
      (id) => action !== null && planners.mustClaim(by, id) && character.view.thing(id)?.attributes.holder !== by,
    );
  claims.release(by, STATION, things);
  for (const thing of things) {
    const own = claims.find(by, STATION, thing);
    if (own ? !own.waits : !isAtStation && !planners.isBusy(by, thing)) continue;
    planners.stationUsers.add(by);
    const request = { thing, by, use: STATION, isImplied: true };
    if (claims.claim(request)) continue;
    // Nobody holds one while it waits for another.
    claims.release(by, STATION, [thing]);
    const queues = planners.isBusy(by, thing);
    if (queues && !own) claims.queue(request);
    return { thing, queues };
  }
  return undefined;
}
