import type { Point } from '../../../core/geometry.ts';
import { ANY_WAY, type PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import { findReachable } from '../../../nav/queries/movement-range.ts';
import type { Reached } from '../../space/space.ts';

/** Where a body could come to stand within so many steps, nearest first. */
export function floorsWithin(platforms: PlatformGraph, from: Point, steps: number): Reached[] {
  const { graph, rig } = platforms;
  const start = platforms.startAt({ x: from.x, y: from.y });
  if (start < 0) return [];
  return findReachable(graph.finderFor(ANY_WAY), start, Math.min(steps, Number.MAX_VALUE))
    .filter((place) => rig.footing.ledges[rig.footing.ledgeOf(graph.pointAt(place) ?? -1)]?.kind === 'floor')
    .map(({ x, y, cost }) => ({ x, y, steps: cost }));
}

/** The middle of the longest floor. */
export function longestFloor({ rig: { footing } }: PlatformGraph): Point {
  const floors = footing.ledges.filter(({ kind }) => kind === 'floor').map(({ spots }) => spots);
  const longest = floors.reduce((most, spots) => (spots.length > most.length ? spots : most), []);
  const { x = 0, y = 0 } = footing.spots[longest[longest.length >> 1]] ?? {};
  return { x, y };
}
