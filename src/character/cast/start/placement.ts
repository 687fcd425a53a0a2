import { inputError } from '../../../core/errors.ts';
import { type Box, distance, placeOf, type Point } from '../../../core/geometry.ts';
import { type Random, randomInt, randomItem } from '../../../core/random.ts';
import { outsideOf } from '../../../level/outside.ts';
import { type Kind, USUAL_SIZE } from '../../../rules/rules.ts';
import { createThing, type Thing } from '../../../rules/thing.ts';
import type { PlaceDefinition } from '../../scenario/schema.ts';
import { isCalled, routeAlong } from '../../scenario/spawn.ts';
import { ON_FOOT } from '../../scenario/travel.ts';
import type { QueryFilter } from '../../space/query-filter.ts';
import { placesWithin, type Reached, type Space } from '../../space/space.ts';
import type { World } from '../../world/world.ts';
import type { CastRuntime } from '../runtime.ts';

/** The seed chooses among at least this many places, and so many more for each thing, if the level has them. */
const PLACES = { least: 40_000, each: 100 };

/** Adds things of a kind on reachable cells if the level has too few, and gives how many it added. */
export function placeKind(
  runtime: CastRuntime,
  kind: Kind,
  place: PlaceDefinition,
  random: Random,
  add = (box: Box): Thing => runtime.add(kind.name, box, kind.attributes),
): number {
  const { world } = runtime;
  const { characterKinds, placements, player } = runtime.scenario;
  const { atLeast = 1, count = atLeast, from = player, steps: [least, most] = [0, Infinity] } = place;
  const before = world.count(kind.name);
  if (before >= Math.min(atLeast, count)) return 0;

  const size = kind.size ?? { w: USUAL_SIZE, h: USUAL_SIZE };
  const anchor =
    world.nearest(from ?? '', null) ??
    [...world.things.values()].find((thing) => characterKinds.has(thing.kind) || placements.has(thing.kind));
  // Whichever of the two is a character must be able to make the trip.
  const walker =
    anchor && characterKinds.has(anchor.kind)
      ? anchor
      : createThing('', kind.name, { x: 0, y: 0, ...size }, kind.attributes);
  const filter = { ...runtime.filterOf(walker), graph: world.space.graph };
  const floors = runtime.scenario.sideView?.floorsOf(walker === anchor ? world.kindOf(anchor) : kind);
  const start = placeOf(anchor ?? (floors ? floors.longest() : inLargestArea(world, filter)));

  const taken = new Set<number>();
  const keysOf = (box: Box): number[] => world.space.cells.under(box);
  for (const thing of world.things.values()) for (const key of keysOf(thing)) taken.add(key);
  const isFree = (spot: Point): boolean =>
    (floors?.isShaped
      ? !floors.isInWall({ ...spot, ...size })
      : world.space.isClear({ ...spot, ...size }, spot, ON_FOOT.mask)) &&
    !keysOf({ ...spot, ...size }).some((key) => taken.has(key));
  const open = floors
    ? floors.within(start, Infinity)
    : nearestPlaces(world.space, filter, start, count, anchor && place.steps, voidFor(world, start));
  const wishes: ((spot: Reached) => boolean)[] = [
    (spot) => !world.hasTerrain(spot, 'hazard'),
    (spot) => !floors || !floors.isOnEdge(spot),
    (spot) => !place.together || world.inRoom(spot, world.nearest(kind.name, null) ?? spot),
    (spot) => !place.apart || !anchor || !world.inRoom(spot, anchor),
    (spot) => !anchor || spot.steps >= least,
    (spot) => !anchor || spot.steps <= most,
  ];

  // A wish that no free spot meets is passed over.
  const prefer = (some: Reached[], wish: (spot: Reached) => boolean): Reached[] => {
    const meeting = some.filter(wish);
    return meeting.some(isFree) ? meeting : some;
  };

  let spots: Reached[] = [];
  while (world.count(kind.name) < count) {
    if (spots.length === 0) spots = wishes.reduce(prefer, open).filter(isFree);
    if (spots.length === 0 && world.count(kind.name) > 0) break;
    if (spots.length === 0)
      throw inputError(runtime.scenario.level.file, `the level has no reachable open cell for a ${kind.name}.`);
    const drawn = randomInt(random, spots.length);
    const spot = spots[drawn];
    spots[drawn] = spots[spots.length - 1];
    spots.pop();
    if (!isFree(spot)) continue;
    for (const key of keysOf(add({ ...spot, ...size }))) taken.add(key);
    // The first decides the room of those who keep together.
    if (world.count(kind.name) === 1) spots = [];
  }
  return world.count(kind.name) - before;
}

type IsVoid = ((place: Point) => boolean) | undefined;

/** Tells the empty space outside a level's rooms, unless the author has put someone there `from` whom places are sought. */
function voidFor({ scenario: { level }, space }: World, from?: Point): IsVoid {
  const outside = outsideOf(level);
  const isVoid = (place: Point): boolean => outside?.[space.cells.at(place)] === 1;
  return outside && !(from && isVoid(from)) ? isVoid : undefined;
}

/** On a large level, the places as far as is wished and some beyond: all of it would take long, and add nothing. */
function nearestPlaces(
  space: Space,
  filter: QueryFilter,
  from: Point,
  count: number,
  steps: [number, number] | undefined,
  isVoid: IsVoid,
): Reached[] {
  const places: Reached[] = [];
  const enough = PLACES.least + PLACES.each * count;
  let wished = 0;
  space.flood(filter, from, (place) => {
    if (isVoid?.(place)) return false;
    places.push(place);
    return place.steps >= (steps?.[0] ?? 0) && ++wished >= enough;
  });
  return places;
}

/** A place in the largest open area; on a large level, in the first that is large enough. */
function inLargestArea(world: World, filter: QueryFilter): Point {
  const { space } = world;
  const isVoid = voidFor(world);
  const { cells } = space;
  // On squares a large body stands on a block of cells, which the one at its top left stands for.
  const size = cells.shape === 'square' ? Math.ceil(filter.size) : filter.size;
  const inset = cells.shape === 'square' ? (size - 1) / 2 : 0;
  const reached = new Uint8Array(cells.count);
  let largest = { start: { x: 0, y: 0 }, count: 0 };
  for (let cell = 0; cell < reached.length && largest.count < PLACES.least; cell++) {
    if (reached[cell]) continue;
    const centre = cells.centreOf(cell);
    const start = { ...centre, x: centre.x + inset, y: centre.y + inset, w: size, h: size };
    if (isVoid?.(start) || !space.isClear(start, start, filter.travel.mask)) continue;
    let count = 0;
    space.flood(filter, start, ({ x, y, z }) => {
      reached[cells.at({ x: x - inset, y: y - inset, z })] = 1;
      return !isVoid?.({ x, y }) && ++count >= PLACES.least;
    });
    if (count > largest.count) largest = { start, count };
  }
  return largest.start;
}

const ROUTE_POINTS = 3;
const ROUTE_STEPS = 30;

/** Gives a route to each of a kind that has none: along the nearest line, through objects, or through random points. */
export function giveRoutes(
  runtime: CastRuntime,
  kind: string,
  wanted: NonNullable<PlaceDefinition['route']>,
  random: Random,
): void {
  const { world } = runtime;
  const { through = [], points = ROUTE_POINTS } = wanted;
  const candidates = [through]
    .flat()
    .map((name) => runtime.scenario.level.objects.filter((object) => isCalled(object, name)));
  for (const thing of world.ofKind(kind)) {
    if ((thing.attributes.route as Point[] | undefined)?.length) continue;
    const filter = { ...runtime.filterOf(thing), graph: world.space.graph };
    const floors = runtime.scenario.sideView?.floorsOf(world.kindOf(thing));
    const canReach = (point: Point): boolean =>
      floors ? floors.connects(thing.home, point) : world.space.reachable(filter, thing, point);
    const objects = candidates
      .map((all) => all.filter((object) => canReach(routeAlong(object)[0])))
      .find((some) => some.length > 0);
    const nearestFirst = objects?.sort((a, b) => distance(thing, a) - distance(thing, b));
    const line = nearestFirst?.find((object) => object.points);
    if (nearestFirst) {
      thing.attributes.route = line ? routeAlong(line) : nearestFirst.flatMap(routeAlong);
    } else {
      const near = floors ? floors.within(thing, ROUTE_STEPS) : placesWithin(world.space, filter, thing, ROUTE_STEPS);
      const isVoid = floors ? undefined : voidFor(world, thing);
      const inside = near.filter((spot) => !isVoid?.(spot));
      const drawn = Array.from({ length: points }, () => randomItem(random, inside) ?? thing);
      thing.attributes.route = drawn.map(placeOf);
    }
  }
}
