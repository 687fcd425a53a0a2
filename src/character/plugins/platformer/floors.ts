import type { Point } from '../../../core/geometry.ts';
import { outsideOf } from '../../../level/outside.ts';
import { ANY_WAY } from '../../../nav/platform/any-way.ts';
import { SLIVER } from '../../../nav/platform/scene.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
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

/** Whether a body there stands only on the level's bottom edge, as at the foot of a pit. */
export function isOnEdge({ level, rig }: PlatformGraph, { y }: Point): boolean {
  return y + rig.model.h / 2 > level.height - SLIVER;
}

/** The middle of the longest floor: one in the level's rooms if it has any, and else one that was drawn. */
export function longestFloor(platforms: PlatformGraph): Point {
  const { level, rig } = platforms;
  const { footing } = rig;
  const middleOf = (spots: number[]): Point => footing.spots[spots[spots.length >> 1]];
  const outside = outsideOf(level);
  const floors = footing.ledges.filter(({ kind }) => kind === 'floor').map(({ spots }) => spots);
  const drawn = floors.filter((spots) => !isOnEdge(platforms, middleOf(spots)));
  const inside = drawn.filter(
    (spots) => !outside?.[Math.floor(middleOf(spots).y) * level.width + Math.floor(middleOf(spots).x)],
  );
  const best = [inside, drawn].find((some) => some.length > 0) ?? floors;
  const { x = 0, y = 0 } =
    middleOf(best.reduce((most, spots) => (spots.length > most.length ? spots : most), [])) ?? {};
  return { x, y };
}
