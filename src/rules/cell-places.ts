import type { Box, Point } from '../core/geometry.ts';
import { cellsUnder } from '../level/level.ts';
import type { Cursor } from './cursor.ts';

/** Where the cells that a scenario names are. */
export interface CellPlaces {
  /** The centre of the cell in that column and row of the level's file. */
  centreOf(cell: Point): Point;
  /** A place in each cell that a body overlaps. */
  under(box: Box): Point[];
  /** Only on a 3D level: the place at a point in the file's own axes and units. */
  placeAt?(point: [number, number, number]): Point;
}

export const SQUARE_PLACES: CellPlaces = {
  centreOf: ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }),
  under: cellsUnder,
};

/** The place that a scenario writes as a cell, `[3, 4]`, or as a point of a 3D level, `[3, 2.5, 4]`. */
export function writtenPlace([x, y, z]: readonly number[], places = SQUARE_PLACES, at: Cursor): Point {
  if (z !== undefined && places.placeAt) return places.placeAt([x, y, z]);
  if (z !== undefined) at.report('three numbers are a point of a 3D level. On this level, give a cell as [x, y].');
  return places.centreOf({ x, y });
}
