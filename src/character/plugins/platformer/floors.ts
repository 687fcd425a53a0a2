import type { Box, Point } from '../../../core/geometry.ts';
import { outsideOf } from '../../../level/outside.ts';
import { ANY_WAY } from '../../../nav/platform/any-way.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import { SLIVER } from '../../../nav/platform/scene.ts';
import { isInWall } from '../../../nav/platform/surfaces.ts';
import { findReachable } from '../../../nav/queries/movement-range.ts';
import type { Reached } from '../../space/space.ts';

/** Where the seed may place a kind of body that is seen from the side. */
export class Floors {
  private readonly platforms: PlatformGraph;

  constructor(platforms: PlatformGraph) {
    this.platforms = platforms;
  }

  /** Whether it meets the level's outlines, and not whole cells. */
  get isShaped(): boolean {
    return this.platforms.rig.model.level.shaped !== undefined;
  }

  isInWall(box: Box): boolean {
    return isInWall(this.platforms.level, box);
  }

  connects(from: Point, to: Point): boolean {
    return this.platforms.find(from, to).status === 'found';
  }

  /** Where it could come to stand within so many steps, nearest first. */
  within(from: Point, steps: number): Reached[] {
    const { graph, rig } = this.platforms;
    const start = this.platforms.startAt({ x: from.x, y: from.y });
    if (start < 0) return [];
    return findReachable(graph.finderFor(ANY_WAY), start, Math.min(steps, Number.MAX_VALUE))
      .filter((place) => rig.footing.ledges[rig.footing.ledgeOf(graph.pointAt(place) ?? -1)]?.kind === 'floor')
      .map(({ x, y, cost }) => ({ x, y, steps: cost }));
  }

  /** Whether there it stands only on the level's bottom edge, as at the foot of a pit. */
  isOnEdge({ y }: Point): boolean {
    const { level, rig } = this.platforms;
    return y + rig.model.h / 2 > level.height - SLIVER;
  }

  /** The middle of the longest floor: one in the level's rooms if it has any, and else one that was drawn. */
  longest(): Point {
    const { level, rig } = this.platforms;
    const { footing } = rig;
    const middleOf = (spots: number[]): Point => footing.spots[spots[spots.length >> 1]];
    const outside = outsideOf(level);
    const floors = footing.ledges.filter(({ kind }) => kind === 'floor').map(({ spots }) => spots);
    const drawn = floors.filter((spots) => !this.isOnEdge(middleOf(spots)));
    const inside = drawn.filter(
      (spots) => !outside?.[Math.floor(middleOf(spots).y) * level.width + Math.floor(middleOf(spots).x)],
    );
    const best = [inside, drawn].find((some) => some.length > 0) ?? floors;
    const { x = 0, y = 0 } =
      middleOf(best.reduce((most, spots) => (spots.length > most.length ? spots : most), [])) ?? {};
    return { x, y };
  }
}
