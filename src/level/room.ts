import type { Point, Rect } from '../core/geometry.ts';

/** All in cells. */
export interface Room {
  name: string;
  bounds: Rect;
  /** The middle of its bounds if a one-cell body can stand there, or else the centre of its nearest walkable cell. */
  centre: Point;
}

/** A point is in a room when its cell is, and a cell is in a region that covers the cell's centre. */
export interface Rooms {
  /** The level's regions, and then the areas that walls and doors bound, by their first cell in reading order. */
  list: Room[];
  /** The first room that holds a point. */
  at(point: Point): Room | undefined;
  contains(room: Room, point: Point): boolean;
}
