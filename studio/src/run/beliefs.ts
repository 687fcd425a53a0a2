import type { Belief, Cast } from 'gumption';
import type { Point } from 'gumption/core';
import { layoutOf } from 'gumption/level';
import { showValue } from './frame.ts';
import type { Fact, Portrait } from './readings.ts';

/** A believed place that is nearer than this to the true one is no false belief. */
const NEAR_CELLS = 0.75;
const UNSHOWN = ['name', 'gender', 'route', 'holder'];

/** A thing that is held is wherever its holder is. */
function sayPlace(cast: Cast, thing: Point & { attributes: Record<string, unknown> }): string {
  const { level, frame } = cast.scenario;
  if (thing.attributes.holder) return `with ${cast.nameOf(String(thing.attributes.holder))}`;
  const at = frame.toCells(thing);
  return Object.values(level.drawn ? layoutOf(level).cellAt(at) : at)
    .map(Math.floor)
    .join(',');
}

function factOf(what: string, believed: string | undefined, truth = 'gone'): Fact {
  if (believed === undefined) return { what, believed: 'does not know', truth, verdict: 'unknown' };
  return { what, believed, truth, verdict: believed === truth ? 'true' : 'false' };
}

/** A belief beside the truth. */
export function compareBelief(cast: Cast, belief: Belief): Portrait['beliefs'][0] {
  const truth = cast.entity(belief.id);
  const facts = Object.keys({ ...belief.attributes, ...truth?.attributes })
    .filter((what) => !UNSHOWN.includes(what))
    .map((what) =>
      factOf(
        what,
        what in belief.attributes ? showValue(belief.attributes[what]) : undefined,
        truth && showValue(truth.attributes[what]),
      ),
    );
  const place = factOf('place', sayPlace(cast, belief), truth && sayPlace(cast, truth));
  // One who is seen has moved on a little by the end of the tick.
  const [seen, now] = [belief, truth ?? belief].map((at) => cast.scenario.frame.toCells(at));
  const isLoose = !belief.attributes.holder && truth && !truth.attributes.holder;
  if (isLoose && Math.hypot(seen.x - now.x, seen.y - now.y) < NEAR_CELLS) place.verdict = 'true';
  return { name: cast.nameOf(belief.id), source: belief.source, age: belief.age, facts: [place, ...facts] };
}
