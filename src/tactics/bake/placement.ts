import type { GraphSpace } from '../../nav/graph/graph-space.ts';
import { nodesWithin } from '../../nav/search/nodes-within.ts';
import { separation } from '../../nav/search/space.ts';
import type { Probe } from './probe.ts';

/** Points at cover may be this share of the spacing apart. */
const COVER_SPACING = 0.75;

/** Picks a graph's points: first at cover, then wherever a body could stand with none in plain view within `spacing`. */
export function placePoints(space: GraphSpace, probe: Probe, spacing: number): number[] {
  const nodes = Array.from({ length: space.nodeCount }, (_, node) => node);
  if (spacing === 0) return nodes;
  const open = nodes.filter((node) => space.canStand(node) && !probe.isBuried(space.positionOf(node)));
  const gaps = new Float64Array(nodes.length).fill(Infinity);
  const chosen: number[] = [];
  const choose = (node: number): void => {
    const at = space.positionOf(node);
    chosen.push(node);
    for (const other of nodesWithin(space, at, spacing)) {
      const there = space.positionOf(other);
      const gap = separation(at, there);
      if (gap < gaps[other] && probe.isOpen(there, at)) gaps[other] = gap;
    }
  };
  for (const node of open)
    if (gaps[node] > COVER_SPACING * spacing && probe.isCover(space.positionOf(node))) choose(node);
  for (const node of open) if (gaps[node] > spacing) choose(node);
  return chosen;
}
