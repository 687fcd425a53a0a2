import type { Belief, Cast } from 'gumption';
import type { Point } from 'gumption/core';
import { layoutOf } from 'gumption/level';
import { showValue } from './frame.ts';
import type { Fact, Portrait } from './readings.ts';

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
  return { name: cast.nameOf(belief.id), source: belief.source, age: belief.age, facts: [place, ...facts] };
}
