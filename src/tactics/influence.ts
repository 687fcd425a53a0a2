import { planDistance } from '../core/geometry.ts';
import { checkAmount } from '../nav/checks.ts';
import type { Traveller } from '../nav/graph/types.ts';
import type { Position } from '../nav/search/space.ts';
import { exposureTo } from './exposure.ts';
import type { Tactics } from './tactics.ts';

export interface Force extends Position {
  /** 1 unless given. */
  strength?: number;
}

/** A value for each tactical point, as the map and the forces were when it was made. */
export type InfluenceMap = (point: number) => number;

/** The fire that can fall on each point: each threat that sees it adds its strength, less and less out to the range. */
export function threatMap(tactics: Tactics, threats: readonly Force[]): InfluenceMap {
  const views = threats.map((threat) => ({ ...threat, isSeen: exposureTo(tactics, [threat]) }));
  return (point) => {
    const at = tactics.position(point);
    let sum = 0;
    for (const view of views) {
      const share = view.isSeen(point, 'crouched') ? 1 : view.isSeen(point, 'standing') ? 0.5 : 0;
      sum += share * (view.strength ?? 1) * Math.max(0, 1 - planDistance(view, at) / tactics.settings.range);
    }
    return sum;
  };
}

/** Who holds each point: friends add their strength and threats take theirs away, less and less out to a walk of `reach`. */
export function controlMap(
  tactics: Tactics,
  friends: readonly Force[],
  threats: readonly Force[],
  { reach = 15, traveller = { size: tactics.settings.size } }: { reach?: number; traveller?: Traveller } = {},
): InfluenceMap {
  checkAmount('reach', reach);
  const { space } = tactics.graph.finderFor(traveller);
  const { frontier } = space;
  const byNode = new Map<number, number>();
  space.catchUp();
  [...friends, ...threats].forEach((force, index) => {
    const start = space.locate(space.resolve(force, 'A force'), 'start');
    if (start < 0) return;
    const strength = (index < friends.length ? 1 : -1) * (force.strength ?? 1);
    frontier.begin(space, [start]);
    frontier.run(space, false, Infinity, reach);
    for (let slot = 0; slot < frontier.count; slot++) {
      const [node, cost] = [frontier.nodes[slot], frontier.costs[slot]];
      if (cost < reach) byNode.set(node, (byNode.get(node) ?? 0) + strength * (1 - cost / reach));
    }
  });
  return (point) => byNode.get(tactics.points.nodes[point]) ?? 0;
}
