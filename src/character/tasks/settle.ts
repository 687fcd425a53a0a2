import { distance, gap, type Point } from '../../core/geometry.ts';
import { cellsAcross, standingPoint } from '../space/standing.ts';
import { fits } from '../../nav/sweep.ts';
import type { Character } from './character.ts';
import { ARRIVED, walkTo } from '../locomotion/ground.ts';
import { place, speed, word } from './word.ts';

export const settle = word(
  'Claims a spot on a place, or as near to it as others leave free, and goes there. Then `settled` holds.',
  { near: place, speed },
  ({ near, speed }) => ({
    available: (character) => near(character) !== null,
    start({ state }) {
      state.spot = null;
    },
    tick(character) {
      const { state, self } = character;
      const wanted = near(character);
      if (!wanted) return 'failure';
      if (!state.spot || (!isSettled(character) && isStoodOn(character, state.spot)))
        state.spot = claimSpot(character, wanted);
      const status = walkTo(character, state.spot, { speed: speed(character), nearest: true });
      // Where it can get no nearer is its spot.
      if (status !== 'running') state.spot = { x: self.x, y: self.y };
      return status === 'running' ? status : 'success';
    },
  }),
);

export function isSettled({ self, state }: Character): boolean {
  return state.spot !== null && distance(self, state.spot) <= ARRIVED;
}

/** A body on a spot is noticed from this many cells away. */
const NOTICED = 3;

function isStoodOn({ self, presence, stage }: Character, spot: Point): boolean {
  const there = { ...self, ...spot };
  return (
    distance(self, spot) < NOTICED &&
    stage.world.bodiesNear(presence, NOTICED).some((body) => stage.isStanding(body) && gap(there, body.thing) < 0)
  );
}

/** Spots after the first lie on every other cell, which leaves lanes to reach the inner ones. */
function claimSpot(character: Character, wanted: Point): Point {
  const { self, stage, view } = character;
  const walls = character.ways.walls();
  const size = cellsAcross(self);
  const others = [...stage.characters.values()].flatMap(({ self: other, state }) =>
    other !== self && state.spot ? [{ ...other, ...state.spot }] : [],
  );
  const isFree = (spot: Point): boolean =>
    others.every((claim) => gap({ ...self, ...spot }, claim) > 0) && !isStoodOn(character, spot);
  const exact = { x: wanted.x, y: wanted.y };
  if (fits(walls, { ...self, ...exact }) && isFree(exact)) return exact;

  const middle = standingPoint(wanted, size);
  const rank = (spot: Point): number =>
    (view.inRoom(spot, wanted) ? 0 : 2) +
    ((spot.x - middle.x) % (2 * size) === 0 && (spot.y - middle.y) % (2 * size) === 0 ? 0 : 1);
  const steps = size * (4 + 2 * Math.sqrt(others.length));
  const spots = stage.flood.within(walls, { ...self, ...exact }, steps).filter(isFree);
  spots.sort(
    (a, b) => rank(a) - rank(b) || distance(a, wanted) - distance(b, wanted) || distance(a, self) - distance(b, self),
  );
  const { x, y } = spots[0] ?? self;
  return { x, y };
}
