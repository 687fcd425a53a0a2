import { type Box, boxOf, distance, gap, placeOf, type Point } from '../../../core/geometry.ts';
import { ARRIVED } from '../../locomotion/move-table.ts';
import { cellsAcross, standingPoint } from '../../space/standing.ts';
import type { Character } from '../character.ts';
import { maySearch, moveTo, onFloor } from '../moving.ts';
import { place, speed, word } from '../word.ts';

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
      if ((!state.spot || (!isSettled(character) && isStoodOn(character, state.spot))) && maySearch(character))
        state.spot = claimSpot(character, wanted);
      if (!state.spot) return 'running';
      const status = moveTo(character, state.spot, { speed: speed(character), nearest: true });
      // Where it can get no nearer is its spot.
      if (status !== 'running') state.spot = placeOf(self);
      return status === 'running' ? status : 'success';
    },
  }),
);

export function isSettled({ self, state }: Character): boolean {
  return state.spot !== null && distance(self, state.spot) <= ARRIVED;
}

/** A body on a spot is noticed from this many cells away. */
const NOTICED = 3;

function standersNear({ self, runtime: { world, ground } }: Character, range: number): Box[] {
  const near = world.table.isGhost[self.index] ? [] : world.table.solidsNear(self.index, range);
  return near.filter((row) => ground.movers.isStanding(row)).map((row) => ground.movers.obstacleAt(row));
}

function isStoodOn(character: Character, spot: Point): boolean {
  const { self } = character;
  const there = boxOf(self, spot);
  return distance(self, there) < NOTICED && standersNear(character, NOTICED).some((body) => gap(there, body) < 0);
}

/** Off squares, how many of its own widths a body keeps from others' spots. */
const LANE = 1.9;

/** Spots after the first lie on every other cell, which leaves lanes to reach the inner ones. */
function claimSpot(character: Character, wanted: Point): Point {
  const { self, runtime, view, space, kind } = character;
  const boxAt = (spot: Point, body: Box = self): Box => boxOf(body, spot);
  const size = cellsAcross(self);
  const others = [...runtime.characters.values()].flatMap(({ self: other, seenState: { spot } }) =>
    other !== self && spot ? [boxAt(spot, other)] : [],
  );
  const steps = size * (4 + 2 * Math.sqrt(others.length));
  const taken = [...others, ...standersNear(character, distance(self, wanted) + steps)];
  const isFree = (spot: Point): boolean => taken.every((claim) => gap(boxAt(spot), claim) > 0);
  const exact = onFloor(character, placeOf(wanted));
  if (space.isClear(boxAt(exact), exact, kind.travel.mask) && isFree(exact)) return exact;

  const middle = standingPoint(wanted, size);
  const leavesLanes = (spot: Point): boolean =>
    space.cells.shape === 'square'
      ? (spot.x - middle.x) % (2 * size) === 0 && (spot.y - middle.y) % (2 * size) === 0
      : others.every((claim) => distance(spot, claim) > LANE * size);
  const rank = (spot: Point): number => (view.inRoom(spot, wanted) ? 0 : 2) + (leavesLanes(spot) ? 0 : 1);
  const spots = character.locomotion
    .places(self, exact, steps)
    .filter(isFree)
    .map((spot) => ({ ...spot, rank: rank(spot) }));
  spots.sort(
    (a, b) => a.rank - b.rank || distance(a, wanted) - distance(b, wanted) || distance(a, self) - distance(b, self),
  );
  return placeOf(spots[0] ?? self);
}
