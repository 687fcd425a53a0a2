import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';

export const HALL = ['#'.repeat(30), ...Array(14).fill(`#${'.'.repeat(28)}#`), '#'.repeat(30)];

export function load(definition, rows = HALL, options = {}) {
  return loadScenario({ name: 'hall', hz: 10, tile: 1, ...definition }, { level: textLevel(rows), ...options });
}

/** `things` gives each id its kind, its place and perhaps some attributes. */
export async function start(definition, things, rows = HALL) {
  const cast = createCast({ scenario: await load(definition, rows) });
  for (const [id, [kind, x, y, attributes]] of Object.entries(things)) cast.add(kind, { id, x, y, attributes });
  return cast;
}

/** Gives the events of those ticks. */
export function play(cast, ticks, each = () => {}) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    simulateTick(cast);
    events.push(...cast.events);
    each();
  }
  return events;
}

export const jobsIn = (events) => events.filter(({ type }) => type === 'job');
export const deedsIn = (events) => events.filter(({ type, ok }) => type === 'action' && ok);
export const holders = (cast, thing) => cast.claims(thing).flatMap(({ by, waits }) => (waits ? [] : by));
