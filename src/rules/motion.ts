import { norm, type Point } from '../core/geometry.ts';
import { degreesOf } from '../core/maths.ts';
import type { FunctionWord, Member } from './terms.ts';
import type { Situation, Thing } from './thing.ts';

/** Motion may differ on the next tick. Asking a character's view for the time is what keeps its brain awake. */
function moving<Result>(type: 'place' | 'number', read: (thing: Thing) => Result): Member<Situation> {
  return { type, read: (thing: Thing, { view }) => (void view.tick, read(thing)) };
}

/** From 0 up to 360. */
function bearingOf(x: number, y: number): number {
  return (degreesOf(x, y) + 360) % 360;
}

/** The turn from one vector to another: positive for clockwise on screen. */
function turnFrom(a: Point, b: Point): number {
  return degreesOf(a.x * b.x + a.y * b.y, a.x * b.y - a.y * b.x);
}

function towards(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

/** None of these names is reserved: whatever else has one keeps it. */
export const MOTION_MEMBERS: ReadonlyMap<string, Member<Situation>> = new Map([
  ['velocity', moving('place', ({ velocity: { x, y } }) => ({ x, y }))],
  ['speed', moving('number', ({ velocity: { x, y } }) => norm(x, y))],
  ['facing', moving('place', ({ facing: { x, y } }) => ({ x, y }))],
  ['heading', moving('number', ({ facing: { x, y } }) => bearingOf(x, y))],
]);

/** Each gives degrees. With `hasSelf`, the last argument is `self` unless it is given. */
export function angleFunctions(hasSelf: boolean): [string, FunctionWord<Situation>][] {
  const angle = <Origin extends Point>(
    takes: ('place' | 'thing')[],
    measure: (origin: Origin, ...places: Point[]) => number,
  ): FunctionWord<Situation> => ({
    takes,
    optional: hasSelf ? 1 : 0,
    gives: 'number',
    call({ self, view }, ...places: (Point | null)[]) {
      void view.tick;
      const origin = places.length < takes.length ? self : places.pop();
      return origin && !places.includes(null) ? measure(origin as Origin, ...(places as Point[])) : NaN;
    },
  });
  const turnTo = (thing: Thing, place: Point): number => turnFrom(thing.facing, towards(thing, place));
  return [
    ['bearing', angle(['place', 'place'], (from, to) => bearingOf(to.x - from.x, to.y - from.y))],
    ['angleTo', angle<Thing>(['place', 'thing'], (thing, place) => Math.abs(turnTo(thing, place)))],
    ['signedAngleTo', angle(['place', 'thing'], turnTo)],
    [
      'angleBetween',
      angle(['place', 'place', 'place'], (at, a, b) => Math.abs(turnFrom(towards(at, a), towards(at, b)))),
    ],
  ];
}
