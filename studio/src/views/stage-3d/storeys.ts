import type { Point } from 'gumption/core';
import type { Figure } from 'gumption/stage';
import type { LevelModel } from './model.ts';

/** In metres: a floor this far above someone's feet hides them. */
export const STOREY = 1.5;
/** In metres. A ray for each of a crowd on every frame would be slow, so one is cast again only after such a move. */
const RECHECK = 0.4;

export function isHiddenAt(model: LevelModel, cut: number, { x, y, z = 0 }: Point): boolean {
  return z > cut || (model.topAt({ x, y }, cut) ?? z) > z + STOREY;
}

/** Gives a function that says which figures are above the cut, or under a floor that is shown. */
export function hiddenFinder(model: LevelModel, cut: number): (figures: readonly Figure[]) => Set<string | undefined> {
  const checks = new Map<string, { at: Point; isHidden: boolean }>();
  const hasMoved = (a: Point, b: Point): boolean =>
    Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs((a.z ?? 0) - (b.z ?? 0)) > RECHECK;
  return (figures) => {
    if (checks.size > 2 * figures.length) checks.clear();
    const hidden = figures.filter((figure) => {
      let check = checks.get(figure.id);
      if (!check || hasMoved(check.at, figure))
        checks.set(figure.id, (check = { at: figure, isHidden: isHiddenAt(model, cut, figure) }));
      return check.isHidden;
    });
    return new Set(hidden.map(({ id }) => id));
  };
}
