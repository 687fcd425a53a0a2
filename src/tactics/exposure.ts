import { checkAmount } from '../nav/checks.ts';
import type { Access, Place, Route, RouteResult, Traveller } from '../nav/graph/types.ts';
import { findPath } from '../nav/queries/find-path.ts';
import type { GoalOptions } from '../nav/search/path-search.ts';
import type { Finder, Position } from '../nav/search/space.ts';
import { bitsFor, hasBit } from './bake/points.ts';
import type { Stance } from './settings.ts';
import type { Tactics } from './tactics.ts';

/** Whether any of some threats sees a body at a point, as the map was when this was made. */
export type Exposure = (point: number, stance: Stance) => boolean;

/** Which points the threats can see, for a body that stands and for one that crouches. */
export function exposureTo(tactics: Tactics, threats: readonly Place[]): Exposure {
  tactics.catchUp();
  const seen = { standing: bitsFor(tactics.pointCount), crouched: bitsFor(tactics.pointCount) };
  for (const threat of threats) {
    tactics.markSeen(threat, 'standing', seen.standing);
    tactics.markSeen(threat, 'crouched', seen.crouched);
  }
  return (point, stance) => hasBit(seen[stance], point);
}

/** How a body gets about, and what it fears on the way. */
export interface Wariness {
  threats?: readonly Position[];
  /** How many more steps it will take to spare itself one in a threat's sight. 0 unless given. */
  caution?: number;
  /** How many more steps it will take to spare itself one with no obstacle beside it. 0 unless given. */
  hug?: number;
  traveller?: Traveller;
  access?: Access;
}

/** The share of the danger that is left where a body could duck out of sight. */
const BEHIND_LOW_COVER = 0.5;

/** The `toll` of a graph's searches, for one who is wary. Undefined when it fears nothing. */
export function costMultiplierOf(
  tactics: Tactics,
  { threats = [], caution = 0, hug = 0, access }: Wariness,
): Access['toll'] {
  if ((checkAmount('caution', caution) === 0 || threats.length === 0) && checkAmount('hug', hug) === 0)
    return access?.toll;
  let isSeen: Exposure | undefined;
  return (node) => {
    const point = tactics.pointOfNode(node);
    const own = access?.toll?.(node) ?? 1;
    if (point < 0) return own * (1 + caution + hug);
    isSeen ??= exposureTo(tactics, threats);
    const danger = !isSeen(point, 'standing') ? 0 : isSeen(point, 'crouched') ? 1 : BEHIND_LOW_COVER;
    return own * (1 + caution * danger + (hug > 0 && tactics.obstacles(point).length === 0 ? hug : 0));
  };
}

/** The graph as a wary traveller sees it, for any query of `gumption/nav`. Make a new one when the threats move. */
export function waryFinder(tactics: Tactics, wariness: Wariness): Finder<Route, Place> {
  const { traveller = { size: tactics.settings.size }, access } = wariness;
  return tactics.graph.finderFor(traveller, { ...access, toll: costMultiplierOf(tactics, wariness) });
}

/** The cheapest route when exposure costs extra. Its `length` includes that cost. */
export function findSafeRoute(
  tactics: Tactics,
  from: Position,
  to: Position,
  options: Wariness & GoalOptions,
): RouteResult {
  return findPath(waryFinder(tactics, options), from, to, options);
}
