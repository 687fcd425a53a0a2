import type { Box, Point } from '../core/geometry.ts';
import { cellsUnder } from '../level/level.ts';

/** Where the cells that a scenario names are. */
export interface CellPlaces {
  /** The centre of the cell in that column and row of the level's file. */
  centreOf(cell: Point): Point;
  /** A place in each cell that a body overlaps. */
  under(box: Box): Point[];
}

export const SQUARE_PLACES: CellPlaces = {
  centreOf: ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }),
  under: cellsUnder,
};
