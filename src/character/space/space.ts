import type { Box, Point } from '../../core/geometry.ts';
import type { Rooms } from '../../level/rooms.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { RouteResult } from '../../nav/graph/types.ts';
import type { FindOptions } from '../../nav/search/path-search.ts';
import type { Travel } from '../scenario/travel.ts';
import type { Barriers } from './barriers.ts';
import type { Cells } from './cells.ts';
import type { QueryFilter } from './query-filter.ts';
import type { WorkBudget } from './work-budget.ts';

/** A place, and the steps that it takes to get there. */
export type Reached = Point & { steps: number };

/** A search in slices. `work` and `result` depend only on the level as it is, the request and the work granted. */
export interface SlicedRoute {
  readonly work: number;
  /** In 3D, the floor between two of its points is within half a cell of the line that joins them, links aside. */
  readonly result: RouteResult | undefined;
  advance(work: number): void;
}

export interface SearchOptions extends FindOptions {
  /** What the cost of entering each point of the graph is multiplied by. */
  costMultiplier?: (point: number) => number;
}

/**
 * All that depends on the shape of the world. Positions are in cells, as seen from above; in 3D they also have a height.
 * A `mask` holds the terrains that stop a body.
 * Searches are charged to the budget alike, whether or not anything was cached.
 */
export interface Space {
  /** It holds the terrain as it is now. */
  readonly graph: Graph;
  readonly budget: WorkBudget;
  readonly barriers: Barriers;
  readonly cells: Cells;
  /** Whether it is 3D. */
  readonly hasHeight: boolean;
  /** Whether it has routes that its graph lacks, as a subdivided level does. */
  readonly isFinerThanGraph?: boolean;
  /** Whether a link might be a shorter way than a straight line. */
  readonly hasLinks: boolean;
  /** Stands for the level as it was loaded. */
  readonly fingerprint: string;

  toGame(point: Point): Point;
  fromGame(point: Point): Point;
  /** A place as `why` writes it. */
  nameOf(place: Point): string;
  /**
   * A place off the level counts as the nearest on it. In 3D it is put on the floor that is nearest to its height or, if
   * it has none, to that of `near`. The answer is written into `out`, if that is given.
   */
  clamp(point: Point, out?: Point, near?: Point): Point;
  /** A copy of one of the graph's positions, with a height only in 3D. */
  spotOf(position: Point): Point;
  /** The height of the floor, at a place, that is nearest to `z`. With none there, `z`. */
  floorAt(x: number, y: number, z: number): number;
  distance(from: Point, to: Point): number;
  /** In 3D, from the eyes of one who stands on `from`. A shut thing hides what is behind it, but not itself. */
  lineOfSight(from: Point, to: Point): boolean;
  /** Whether a cell can be seen from a place. A wall shows the side that it turns that way. */
  showsCell(eye: Point, cell: number): boolean;
  /** How far a sound travels between two places. Infinity beyond `most`. */
  soundDistance(from: Point, to: Point, most: number): number;
  hasTerrain(place: Point, terrain: string): boolean;
  rooms(): Rooms;

  /** Whether a body can go straight to a point. With its own position, whether it fits where it is. */
  isClear(body: Box, to: Point, mask: number): boolean;
  /** Where a body ends when it moves as far as it can, sliding along what it meets. */
  sweep(body: Box, move: Point, mask: number): Point;
  /** The nearest position at which a body fits. Null if the level has none. */
  nearestStandable(body: Box, mask: number): Point | null;
  /** Whether all the ground that it can walk on costs the same, so that a short cut is never dearer. */
  isUniform(travel: Travel): boolean;

  /** The caller advances it, and charges the budget for that. */
  findRoute(filter: QueryFilter, from: Point, to: Point, options?: SearchOptions): SlicedRoute;
  reachable(filter: QueryFilter, from: Point, to: Point, within?: number): boolean;
  /** The same, for many goals at far less cost each. It holds until the level changes. */
  reachableFrom(filter: QueryFilter, from: Point): (to: Point, within?: number) => boolean;
  /** What stops a body from reaching a goal, as a phrase. */
  explain(filter: QueryFilter, from: Point, to: Point): string | undefined;
  /** Visits the places that a body can walk to, nearest first, and gives the first for which `visit` is true. */
  flood(
    filter: QueryFilter,
    from: Point,
    visit: (place: Reached) => boolean,
    shuns?: (cell: Point) => boolean,
  ): Reached | null;
  /** The end of the best way from a threat that costs at most `steps`, and never passes it. */
  refuge(filter: QueryFilter, from: Point, threat: Point, steps: number): Point | null;
}

/** The places within so many steps, nearest first. */
export function placesWithin(
  space: Space,
  filter: QueryFilter,
  from: Point,
  steps: number,
  shuns?: (cell: Point) => boolean,
): Reached[] {
  const places: Reached[] = [];
  space.flood(filter, from, (place) => !(place.steps <= steps && places.push(place)), shuns);
  return places;
}

/** A whole search, at once. */
export function routeBetween(
  space: Space,
  filter: QueryFilter,
  from: Point,
  to: Point,
  options?: SearchOptions,
): RouteResult {
  const search = space.findRoute(filter, from, to, options);
  search.advance(Infinity);
  space.budget.spend(search.work);
  return search.result as RouteResult;
}
