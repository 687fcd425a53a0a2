import type { Box, Point } from '../../../core/geometry.ts';
import { cellsUnder, Terrain } from '../../../level/level.ts';
import { bears, type Scene, SLIVER } from '../../../nav/platform/scene.ts';
import { settle } from '../../../nav/platform/slope-moves.ts';
import { isInWall, surfacesOf } from '../../../nav/platform/surfaces.ts';
import type { CellBarriers } from '../../space/cell-barriers.ts';
import type { Character } from '../../tasks/character.ts';
import { nearestClear } from './nearest-clear.ts';

/** The nearest place where a character fits, if that `share` of its box is in a wall or a shut door. */
export function wayOutOfWall(
  { self, space }: Character,
  level: Scene['level'],
  body: Box,
  share = 1 - 10 * SLIVER,
): Point | null {
  const { x, y, w, h } = body;
  const barriers = space.barriers as CellBarriers;
  const isIn = (box: Box): boolean =>
    level.shaped
      ? isInWall(level, box) || (barriers.shut.size > 0 && cellsUnder(box).some(({ x, y }) => barriers.shutAt(x, y)))
      : !space.isClear(box, box, Terrain.solid);
  if (!isIn({ x, y, w: w * share, h: h * share }) || self.values.holder || barriers.shut.has(self)) return null;
  return (level.shaped && nearestClear(body, isIn)) ?? space.nearestStandable(self, Terrain.solid);
}

/** The y at which a body that is just over the ground stands on it. */
export function groundUnder(level: Scene['level'], { x, y, w, h }: Box): number | undefined {
  const surfaces = surfacesOf(level);
  const body = { x, y, w, h };
  if (surfaces) return !surfaces.overlaps(body) && settle(body, 1, surfaces, Infinity) ? body.y : undefined;
  const row = Math.ceil(y + h / 2 - SLIVER);
  return bears(level, body, row) ? row - h / 2 : undefined;
}
