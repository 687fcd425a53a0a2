import { planDistance } from '../../core/geometry.ts';
import { shareAlong } from '../../core/maths.ts';
import { checkAmount, checkPosition, misuse } from '../../nav/checks.ts';
import { unknownName } from '../../nav/graph/edge-types.ts';
import type { Position } from '../../nav/search/space.ts';
import { findSafeRoute, waryFinder } from '../exposure.ts';
import type { Tactics } from '../tactics.ts';
import { type Choice, Contest, meets, type Preference, type Requirement } from './judge.ts';
import { MEASURE_NAMES, type MeasureName, measuresOf, type Situation } from './measures.ts';

/** What sort of place is wanted. Give one of `near`, `ring` and `along`. */
export interface PositionQuery {
  /** The candidates are within this distance of `around`; */
  near?: number;
  /** or between two distances from it; */
  ring?: readonly [least: number, most: number];
  /** or within this distance of the route to the goal. */
  along?: number;
  /** `self` unless given. */
  around?: 'self' | 'target' | 'goal';
  require?: Partial<Record<MeasureName, Requirement>>;
  prefer?: Partial<Record<MeasureName, Preference>>;
}

/** Unless `pathCost` has a `max`, a place is unreachable when the walk is this many times the way to the furthest. */
const LONGEST_DETOUR = 5;

export function queryFault({ near, ring, along }: PositionQuery): string | undefined {
  if ([near, ring, along].filter((given) => given !== undefined).length !== 1)
    return 'a query needs one of "near", "ring" and "along".';
  return ring && ring[0] > ring[1] ? 'a "ring" gives its smaller distance first.' : undefined;
}

function checkQuery(query: PositionQuery, { measures = {} }: Situation): void {
  const fault = queryFault(query);
  if (fault !== undefined) throw new RangeError(`This will not do: ${fault}`);
  for (const name of Object.keys({ ...query.require, ...query.prefer }))
    if (!MEASURE_NAMES.includes(name as MeasureName) && !Object.hasOwn(measures, name))
      throw unknownName(name, 'a measure', MEASURE_NAMES);
  for (const [name, wish] of Object.entries(query.prefer ?? {})) {
    const figure = typeof wish === 'object' ? wish.ideal + (wish.weight ?? 1) : (wish ?? 0);
    if (!Number.isFinite(figure)) throw misuse(`prefer.${name}`, 'a weight, or { ideal, weight }', figure);
  }
}

function candidatesOf(tactics: Tactics, query: PositionQuery, situation: Situation): number[] {
  const { from, goal, threats = [], target = threats[0] } = situation;
  const { near = 0, ring: [least, most] = [0, near], along, around = 'self' } = query;
  if (along === undefined) {
    const centres = { self: from, target, goal };
    if (!Object.hasOwn(centres, around)) throw unknownName(around, 'something to look around', Object.keys(centres));
    const centre: Position | undefined = centres[around];
    if (!centre) return [];
    return tactics.pointsNear(centre, most).filter((point) => planDistance(centre, tactics.position(point)) >= least);
  }
  const route = goal && findSafeRoute(tactics, from, goal, { ...situation, nearest: true });
  const stops = route && route.status !== 'none' ? route.points : [];
  const found = stops.flatMap((end, leg) => {
    const start = stops[Math.max(0, leg - 1)];
    const [dx, dy, length] = [end.x - start.x, end.y - start.y, planDistance(start, end)];
    const middle = { x: start.x + dx / 2, y: start.y + dy / 2 };
    return tactics.pointsNear(middle, length / 2 + checkAmount('along', along)).filter((point) => {
      const at = tactics.position(point);
      const share = shareAlong(start, end, at);
      return planDistance(at, { x: start.x + dx * share, y: start.y + dy * share }) <= along;
    });
  });
  return [...new Set(found)];
}

/** What it costs to walk to each of some points that can be reached within a limit, by one search. */
function costsTo(
  tactics: Tactics,
  situation: Situation,
  points: readonly number[],
  limit: number,
): Map<number, number> {
  const { space } = waryFinder(tactics, situation);
  const { frontier } = space;
  const costs = new Map<number, number>();
  space.catchUp();
  const start = space.locate(space.resolve(situation.from, 'from'), 'start');
  if (start < 0) return costs;
  const reaches = space.reachFrom(start);
  const wanted = new Map(points.map((point) => [tactics.points.nodes[point], point]));
  for (const node of wanted.keys()) if (!reaches(node)) wanted.delete(node);
  frontier.begin(space, [start], {
    estimate: () => 0,
    isGoal(node) {
      const point = wanted.get(node);
      if (point !== undefined) costs.set(point, frontier.costOf(node));
      return costs.size === wanted.size;
    },
  });
  frontier.run(space, false, Infinity, limit);
  return costs;
}

/** The best place that is free, can be reached and meets every requirement. Of equals, the cheapest to reach. */
export function choosePosition(tactics: Tactics, query: PositionQuery, situation: Situation): Choice {
  checkQuery(query, situation);
  checkPosition('from', situation.from);
  const { pathCost: allowed = {}, ...required } = query.require ?? {};
  const { from, caution = 0, hug = 0 } = situation;
  const pathCost = (point: number): number => costs.get(point) ?? Infinity;
  const measure = measuresOf(tactics, situation, { pathCost });
  const contest = new Contest(tactics, candidatesOf(tactics, query, situation), situation.taken);
  for (const [name, requirement] of Object.entries(required))
    if (requirement !== undefined) contest.keep(name, (point) => meets(requirement, measure(name, point)));

  const furthest = contest.points.reduce(
    (most, point) => Math.max(most, planDistance(from, tactics.position(point))),
    4,
  );
  const most = typeof allowed === 'object' ? allowed.max : undefined;
  const costs = costsTo(tactics, situation, contest.points, most ?? furthest * (LONGEST_DETOUR + caution + hug));
  contest.keep(most === undefined ? 'unreachable' : 'pathCost', (point) => costs.has(point));
  contest.keep('pathCost', (point) => meets(allowed, pathCost(point)));
  contest.points.sort((a, b) => pathCost(a) - pathCost(b) || a - b);
  return contest.judge(query.prefer ?? {}, measure);
}

/** A near place that hides a crouching body from every threat, and best of all one right behind something. */
export function coverQuery(near: number): PositionQuery {
  return { near, require: { cover: true }, prefer: { pathCost: -1, shelter: 4, spacing: { ideal: 10, weight: 0.1 } } };
}
