import { Frontier } from '../../nav/search/frontier.ts';
import { type Position, separation } from '../../nav/search/space.ts';
import { Contest, phraseChoice } from '../choose/judge.ts';
import { measuresOf, type Situation } from '../choose/measures.ts';
import { waryFinder } from '../exposure.ts';
import type { Spot } from '../settings.ts';
import type { Tactics } from '../tactics.ts';

/** One dash towards a goal. */
export interface Bound {
  to: Spot;
  /** The length of the way from there to the goal. */
  left: number;
  /** Whether it ends at the goal. */
  last: boolean;
  why: string;
}

/** How far off the safest way a stop may be, as the cost of so many steps in the open. */
const WIDEST_DETOUR = 2;
const SHORTEST_BOUND = 2;

/** `detour` is in steps in the open, and `beside` is whether any obstacle is at hand. */
const PREFER = { cover: 14, shelter: 3, beside: 3, lineOfFire: 2, detour: -6 };
const PER_STEP_AMISS = 0.4;

/** A last bound may be this much longer than the one wanted. */
const STRETCH = 1.3;

/**
 * The next cover on or near the safest way to a goal, or else a free place within some steps of the goal itself.
 * `wanted` is given the length of that way, and says how far to go. Every bound lowers the cost that is left.
 */
export function nextBound(
  tactics: Tactics,
  situation: Situation & { goal: Position },
  within: number,
  wanted: (left: number) => number,
): Bound | undefined {
  const { from, goal, caution = 0, taken = [] } = situation;
  const { space } = waryFinder(tactics, situation);
  space.catchUp();
  const start = space.locate(space.resolve(from, 'from'), 'start');
  const end = space.locate(space.resolve(goal, 'goal'), 'goal');
  if (start < 0 || end < 0 || !space.reachFrom(start)(end)) return undefined;

  const back = new Frontier();
  back.begin(space, [end], { estimate: () => 0, isGoal: (node) => node === start });
  if (back.run(space, true) < 0) return void space.refreshRegions();
  const whole = back.costOf(start);
  const lengths = lengthsOf(back, (node) => space.positionOf(node));
  const leftAt = (node: number): number => lengths.get(node) ?? Infinity;

  // With the true cost to go as its guide, this visits just the places that are a small detour.
  const out = space.frontier;
  out.begin(space, [start], { estimate: (node) => Math.min(whole, back.costOf(node)), isGoal: () => false });
  out.run(space, false, Infinity, whole + WIDEST_DETOUR * (1 + caution));
  const ahead = [...out.nodes.subarray(0, out.count)].filter(
    (node, slot) => out.settled[slot] === 1 && (back.costOf(node) < whole || node === start),
  );
  const detours = new Map(ahead.map((node) => [node, (out.costOf(node) + back.costOf(node) - whole) / (1 + caution)]));

  const [left, ideal] = [leftAt(start), wanted(leftAt(start))];
  const { nodes } = tactics.points;
  const stops = ahead
    .filter((node) => leftAt(node) <= left - SHORTEST_BOUND && leftAt(node) > within)
    .flatMap((node) => (nodes[tactics.pointOfNode(node)] === node ? [tactics.pointOfNode(node)] : []));
  const choice = new Contest(tactics, stops, taken).judge(
    { ...PREFER, advance: { ideal, weight: PER_STEP_AMISS } },
    measuresOf(tactics, situation, {
      advance: (point) => left - leftAt(nodes[point]),
      detour: (point) => detours.get(nodes[point]) ?? 0,
      beside: (point) => Number(tactics.obstacles(point).length > 0),
    }),
  );
  const straightOn = PREFER.cover - PER_STEP_AMISS * Math.max(0, left - STRETCH * ideal);
  if (choice.status === 'found' && left > STRETCH * ideal && choice.score > straightOn)
    return {
      to: choice.position,
      left: leftAt(nodes[choice.point]),
      last: false,
      why: phraseChoice(choice, situation.nameOf),
    };

  const isFree = (node: number): boolean =>
    taken.every((other) => separation(other, space.positionOf(node)) >= tactics.settings.size);
  const berths = [...lengths.keys()].filter((node) => leftAt(node) <= within);
  const berth = berths.filter(isFree).sort((a, b) => out.costOf(a) - out.costOf(b) || a - b)[0] ?? end;
  const why = left > STRETCH * ideal ? 'there is no better cover before the goal' : 'the goal is one bound away';
  return { to: { z: 0, ...space.positionOf(berth) }, left: 0, last: true, why };
}

/** For each node that a search has reached, the length of its way from the search's start. */
function lengthsOf({ nodes, parents, count }: Frontier, positionOf: (node: number) => Position): Map<number, number> {
  const lengths = new Map([[nodes[0], 0]]);
  for (let slot = 1; slot < count; slot++) {
    const unmeasured = [];
    for (let at = slot; !lengths.has(nodes[at]); at = parents[at]) unmeasured.push(at);
    for (const at of unmeasured.reverse()) {
      const [node, before] = [nodes[at], nodes[parents[at]]];
      lengths.set(node, (lengths.get(before) ?? 0) + separation(positionOf(node), positionOf(before)));
    }
  }
  return lengths;
}
