import type { Path } from '../path-result.ts';
import { gapIn, type Position, type Space } from './space.ts';

/** The nodes where the body may be within a straight-line range of a position, in rising order. */
export function nodesWithin<At>(space: Space<Path, At>, centre: Position, range: number): number[] {
  const { inset } = space;
  const { width = 0, height = 0 } = space.cells ?? {};
  const near = space.cellsNear?.(centre, range);
  const nodes = near?.filter((node) => space.fits(node) && gapIn(space, space.positionOf(node), centre) <= range) ?? [];
  for (
    let y = Math.max(0, Math.ceil(centre.y - inset - range));
    !near && y < height && y + inset <= centre.y + range;
    y++
  ) {
    for (let x = Math.max(0, Math.ceil(centre.x - inset - range)); x < width && x + inset <= centre.x + range; x++) {
      const node = y * width + x;
      if (space.fits(node) && gapIn(space, { x: x + inset, y: y + inset }, centre) <= range) nodes.push(node);
    }
  }
  for (const node of space.addedWithin?.(centre, range) ?? []) if (space.fits(node)) nodes.push(node);
  return nodes;
}
