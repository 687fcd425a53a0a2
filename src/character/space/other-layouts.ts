// Levels that are not plain squares: isometric, staggered, hexagonal, subdivided and 3D ones.
import type { Point } from '../../core/geometry.ts';
import { layoutOf as levelLayoutOf } from '../../level/layout.ts';
import type { Level } from '../../level/level.ts';
import { toCast } from '../../level/mesh-axes.ts';
import { planLevel } from '../../level/plan-level.ts';
import { type CellPlaces, SQUARE_PLACES } from '../../rules/cell-places.ts';
import { Frame } from '../scenario/frame.ts';
import { SlantedFrame } from '../scenario/slanted-frame.ts';
import { FineSpace } from './fine.ts';
import { HexSpace } from './hex.ts';
import { cellLayout, type Layout } from './layout.ts';
import { SquareSpace } from './square.ts';

function inItsSpace(level: Level, frame: Frame): Layout {
  return cellLayout(level, frame, level.orientation === 'hexagonal' ? HexSpace : level.fine ? FineSpace : SquareSpace);
}

/** Where a level's cells are, unless they are plain squares. */
export function placesOn(level: Level): CellPlaces | undefined {
  const { mesh } = level;
  if (mesh) return { ...SQUARE_PLACES, placeAt: (point) => toCast(mesh, point) };
  if (level.orientation !== 'hexagonal' && level.orientation !== 'staggered') return undefined;
  const layout = levelLayoutOf(level);
  const { hexes } = layout;
  const centreOf = (cell: Point): Point => layout.centreOf(cell);
  if (!hexes) return { ...SQUARE_PLACES, centreOf };
  return {
    centreOf,
    under: (box) => [...hexes.indicesUnder(box).map((cell) => centreOf(hexes.cellOf(cell))), ...hexes.outline(box)],
  };
}

/** For a level that no plugin lays out. `tile` replaces its own size of cell or, on a slanted map, its width. */
export function layoutOf(level: Level, tile?: number): Layout {
  if (level.orientation === 'orthogonal') return inItsSpace(level, new Frame(level, tile));
  const drawn = levelLayoutOf(level);
  const scale = tile === undefined ? 1 : tile / level.cellWidth;
  const [origin, across, down, size] = [drawn.origin, drawn.xAxis, drawn.yAxis, drawn.tiling.tile].map(({ x, y }) => ({
    x: x * scale,
    y: y * scale,
  }));
  return inItsSpace(
    planLevel(level),
    new SlantedFrame({ origin, across, down, cellWidth: size.x, cellHeight: size.y }),
  );
}
