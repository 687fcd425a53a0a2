import { checkAmount } from '../checks.ts';
import type { Path, PathResult } from '../path-result.ts';
import { Frontier } from '../search/frontier.ts';
import { nodesWithin } from '../search/nodes-within.ts';
import { type Finder, gapIn, type Network } from '../search/space.ts';

/** A threat that stands where this body cannot counts as being at the places within this distance of it. */
const THREAT_REACH = 2;

/**
 * A path that costs at most `cost`, to the place that the threats would take longest to reach if they moved as this
 * body does. It never enters a place that a threat would reach sooner, so it does not run past one. Of equally safe
 * places it takes the furthest in a straight line. A cornered body gets a path of one point.
 */
export function findAway<P extends Path, At>(
  finder: Finder<P, At>,
  from: At,
  threats: At | readonly At[],
  cost: number,
): PathResult<P> {
  const { space } = finder;
  checkAmount('cost', cost);
  const places = (Array.isArray(threats) ? threats : [threats]) as readonly At[];
  space.catchUp();
  space.resolve(from, 'from');
  const positions = places.map((threat) => space.resolve(threat, 'threat'));
  const start = space.locate(from, 'start');
  if (start < 0) return { status: 'none', reason: 'start-blocked' };
  const sources = places
    .flatMap((threat, index) => {
      const node = space.locate(threat, 'start');
      return node >= 0 ? [node] : nodesWithin(space, positions[index], THREAT_REACH);
    })
    .filter((source) => space.reachFrom(source)(start));

  // No place within `cost` is further from the threats than the start is, plus `cost`.
  const chase = new Frontier(space.frontier);
  chase.begin(space, sources, { estimate: () => 0, isGoal: (node) => node === start });
  const met = chase.run(space);
  const lead = met < 0 ? Infinity : chase.costs[met];
  chase.begin(space, met < 0 ? [] : sources);
  chase.run(space, false, Infinity, lead + cost);
  const danger = new Map<number, number>();
  for (let slot = 0; slot < chase.count; slot++) danger.set(chase.nodes[slot], chase.costs[slot]);
  const dangerAt = (node: number): number => danger.get(node) ?? Infinity;

  const { frontier } = space;
  const ahead: Network = {
    nodeCount: space.nodeCount,
    offerSteps(node, _, steps) {
      const spent = frontier.costOf(node);
      space.offerSteps(node, false, {
        add: (next, step) => spent + step <= Math.min(cost, dangerAt(next)) + 1e-9 && steps.add(next, step),
      });
    },
  };
  frontier.begin(ahead, [start]);
  frontier.run(ahead);
  const safest = dangerAt(frontier.nodes[frontier.best((node) => -dangerAt(node))]);
  const gap = (node: number): number =>
    positions.reduce((least, at) => Math.min(least, gapIn(space, at, space.positionOf(node))), Infinity);
  const slot = frontier.best((node) => (dangerAt(node) >= safest - 1e-9 ? -gap(node) : Infinity));
  return { status: 'found', ...space.describe(frontier.trace(slot), frontier.costs[slot], from) };
}
