import type { Access, Traveller } from '../../nav/graph/types.ts';
import { findNearest } from '../../nav/queries/find-path.ts';
import { type Position, separation } from '../../nav/search/space.ts';
import type { Spot } from '../settings.ts';
import type { Tactics } from '../tactics.ts';

/** A search of an area by any number, as plain data. It is over when nothing is `unchecked`. */
export interface AreaSearch {
  unchecked: number[];
  /** The point that each searcher is making for. */
  heading: Record<string, number>;
}

export interface Searcher {
  id: string;
  from: Position;
  /** Whether a place is within its range and angle. Whatever is in the way is tested as well. */
  looksAt(place: Spot): boolean;
  traveller?: Traveller;
  access?: Access;
}

/** Where it can, a searcher makes for a place at least this far from where the others are going. */
const APART = 5;

/** The state of a team's search of an area, as plain data. Pass it to `stepAreaSearch` for each searcher. */
export function createAreaSearch(tactics: Tactics, centre: Position, radius: number): AreaSearch {
  return { unchecked: tactics.pointsNear(centre, radius), heading: {} };
}

/** Crosses off the places where a searcher would see someone crouching. Gives where to go next, if anywhere. */
export function stepAreaSearch(tactics: Tactics, search: AreaSearch, searcher: Searcher): Spot | undefined {
  const { id, from, traveller = { size: tactics.settings.size }, access } = searcher;
  const { probe, settings, points } = tactics;
  tactics.catchUp();
  search.unchecked = search.unchecked.filter((point) => {
    const at = points.spot(point);
    return !(
      (separation(from, at) <= settings.size || searcher.looksAt(at)) &&
      probe.sees(from, at, settings.crouched)
    );
  });
  const { [id]: own, ...others } = search.heading;
  if (search.unchecked.includes(own)) return points.spot(own);
  search.heading = others;

  const claims = Object.values(others).map((point) => points.spot(point));
  const apart = search.unchecked.filter((point) => claims.every((at) => separation(at, points.spot(point)) >= APART));
  const finder = tactics.graph.finderFor(traveller, access);
  for (const some of [apart, search.unchecked]) {
    const goals = some.map((point) => points.nodes[point]);
    const route = findNearest(finder, from, goals);
    if (route.status !== 'found') continue;
    search.heading = { ...others, [id]: some[route.goal] };
    return points.spot(some[route.goal]);
  }
  // What no one can get to is given up.
  if (claims.length === 0) search.unchecked = [];
  return undefined;
}
