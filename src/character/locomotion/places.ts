import type { Point } from '../../core/geometry.ts';
import { findReachable } from '../../nav/queries/movement-range.ts';
import { ANY_WAY, type PlatformGraph } from '../../nav/platform/platform-graph.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Stage } from '../cast/runtime.ts';
import type { Ways } from '../space/query-filter.ts';

export type Reached = Point & { steps: number };

/** Where a body could come to stand within so many steps, nearest first. */
export function placesWithin(stage: Stage, ways: Ways, body: Thing, steps: number): Reached[] {
  const platforms = stage.world.scenario.platformsOf(body.kind);
  return platforms ? floorsWithin(platforms, body, steps) : stage.flood.within(ways.walls(), body, steps);
}

function floorsWithin(platforms: PlatformGraph, from: Point, steps: number): Reached[] {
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
