import type { Box, Point } from '../../core/geometry.ts';

/** A space's cells, by number: squares, hexes, or spots on the floor about a metre apart. They are its graph's first points. */
export interface Cells {
  readonly shape: 'square' | 'hex' | 'floor';
  readonly count: number;
  /** The cell that holds a place, or -1 off the level. */
  at(place: Point): number;
  centreOf(cell: number): Point;
  /** Those that share a side with it, solid or not, in a fixed order. With `corners`, then those that share only a corner. */
  neighbours(cell: number, corners?: boolean): number[];
  /** The cells of the level that a box covers. A point covers its own. */
  under(box: Box): number[];
  /** Those whose centres may be within a range of a place, and perhaps a few more, in rising order. */
  near(place: Point, range: number): number[];
  /** On hexes, the corners of one that is stretched to a body's size. */
  outline?(box: Box): Point[];
  /** The bits of its terrain as they are now. */
  terrainOf(cell: number): number;
}
