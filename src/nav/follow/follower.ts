import { checkAmount, checkPosition } from '../checks.ts';
import type { Graph } from '../graph/graph.ts';
import type { Leg, RouteOptions, RouteResult, Traveller } from '../graph/types.ts';
import { type Position, separation } from '../search/space.ts';
import { giveUpTurn, queueFor, type Turns } from './turns.ts';

type Spot = Required<Position>;

/** One body's way to one goal. It is plain data: copy it to save it. */
export interface Follower {
  id: string;
  goal: Spot;
  /** Null until the next `follow` searches. */
  route: RouteResult | null;
  /** The index of the leg that it is on. */
  leg: number;
  /** The graph's version when the route was last known to be good. */
  version: number;
  /** Whether the host is carrying out that leg. */
  crossing: boolean;
}

export interface FollowOptions extends RouteOptions {
  traveller?: Traveller;
  /** Without it, narrow links are not taken in turn. */
  turns?: Turns;
  /** How near to a point counts as on it. 0.02 unless given. */
  tolerance?: number;
  /** Lets it round a corner early, when the body can go straight to the point after. */
  canCut?(to: Spot): boolean;
  /** Whether a leg needs only plain moves. By default those are walking, swimming, flying and open doors. */
  isPlain?(leg: Leg, from: Spot, to: Spot): boolean;
}

/** A leg that the host carries out. `way` is the edge type's name. */
export interface Crossing {
  way: string;
  animation: string;
  from: Spot;
  to: Spot;
  /** Whether the body skips the distance. */
  instant: boolean;
  edge: number;
  door?: string;
}

export type FollowStep =
  | { type: 'move'; to: Spot; way: string; animation: string }
  /** `begins` is true once. Report the end with `finishCrossing`. */
  | ({ type: 'cross'; begins: boolean } & Crossing)
  | { type: 'wait'; for: string; way: string }
  | { type: 'arrived' }
  /** It is as near as it can get. It searches again when the graph changes. */
  | { type: 'stuck'; reason: Exclude<RouteResult, { status: 'found' }>['reason'] };

/** From this near a narrow link, a follower queues for it, which leaves its end free for whoever comes off. */
export const QUEUE_DISTANCE = 1.6;
const CORNER_DISTANCE = 1;
const PLAIN_WAYS = ['walk', 'swim', 'fly'];

/**
 * The state of one body that follows a path to `goal` (a path corridor), as plain data. Pass it to `follow` on each
 * tick.
 */
export function createFollower(id: string, goal: Position): Follower {
  checkPosition('goal', goal);
  return { id, goal: { x: goal.x, y: goal.y, z: goal.z ?? 0 }, route: null, leg: 0, version: 0, crossing: false };
}

/** What a body that is `at` some position should do now. Call it once a tick. */
export function follow(graph: Graph, follower: Follower, at: Position, options: FollowOptions = {}): FollowStep {
  checkPosition('at', at);
  const { turns, tolerance = 0.02, canCut } = options;
  checkAmount('tolerance', tolerance);
  const here = { x: at.x, y: at.y, z: at.z ?? 0 };
  const route =
    follower.route !== null && follower.crossing ? follower.route : goodRoute(graph, follower, here, options);
  const { points, legs } = route.status === 'none' ? { points: [], legs: [] } : route;
  const isPlain = (index: number): boolean =>
    index < legs.length &&
    (options.isPlain?.(legs[index], points[index], points[index + 1]) ?? isPlainLeg(graph, legs[index]));

  while (!follower.crossing && isPlain(follower.leg)) {
    const away = separation(here, points[follower.leg + 1]);
    const rounds = away < CORNER_DISTANCE && isPlain(follower.leg + 1) && canCut?.(points[follower.leg + 2]);
    if (away > tolerance && !rounds) break;
    follower.leg++;
  }
  const { id, leg, crossing } = follower;
  if (leg > 0 && ranOutOfBudget(route, leg)) return follow(graph, follower, at, options);

  const narrow = [leg, leg + 1].find(
    (index) =>
      index < legs.length &&
      graph.edgeType(legs[index].type).oneAtATime &&
      (index === leg || separation(here, points[index]) < QUEUE_DISTANCE),
  );
  if (turns && narrow === undefined) giveUpTurn(turns, id);
  const holder = turns && narrow !== undefined ? queueFor(turns, legs[narrow].edge, id) : id;
  if (narrow !== undefined && holder !== id) return { type: 'wait', for: holder, way: legs[narrow].type };

  if (leg >= legs.length)
    return route.status === 'found' ? { type: 'arrived' } : { type: 'stuck', reason: route.reason };
  const { type, edge, door } = legs[leg];
  const [from, to] = [points[leg], points[leg + 1]];
  if (!crossing && isPlain(leg)) {
    const way = type === 'door' ? 'walk' : type;
    return { type: 'move', to, way, animation: graph.edgeType(way).animation };
  }
  follower.crossing = true;
  const { animation, instant } = graph.edgeType(type);
  return { type: 'cross', begins: !crossing, way: type, animation, from, to, instant, edge, door };
}

/**
 * Reports that a body has crossed an off-mesh link. After a failure, the follower searches again from wherever the body
 * is.
 */
export function finishCrossing(follower: Follower, ok = true): void {
  if (!follower.crossing) throw new RangeError(`The follower "${follower.id}" is not crossing anything.`);
  follower.crossing = false;
  if (ok) follower.leg++;
  else follower.route = null;
}

function isPlainLeg(graph: Graph, { type, door, doors = door === undefined ? [] : [door] }: Leg): boolean {
  return (
    PLAIN_WAYS.includes(type) ||
    (type === 'door' && doors.length > 0 && doors.every((id) => graph.doorState(id) === 'open'))
  );
}

/** The follower's route, searched for anew if a change has spoilt it or may have completed it. */
function goodRoute(graph: Graph, follower: Follower, here: Spot, options: FollowOptions): RouteResult {
  const { route, leg, version } = follower;
  const { traveller, keys, avoid, toll, within, nearest, budget } = options;
  follower.version = graph.version;
  if (route !== null && version === graph.version && !ranOutOfBudget(route, leg)) return route;
  if (route?.status === 'found' && graph.blockedLeg(route, traveller, { keys, avoid, firstLeg: leg }) < 0) return route;
  follower.leg = 0;
  return (follower.route = graph.find(here, follower.goal, traveller, { keys, avoid, toll, within, nearest, budget }));
}

function ranOutOfBudget(route: RouteResult, leg: number): boolean {
  return route.status === 'partial' && route.reason === 'budget' && leg >= route.legs.length;
}
