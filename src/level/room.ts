import type { Point, Rect } from '../core/geometry.ts';
import type { Region } from './level.ts';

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

/** The label of a cell that is in no room. */
export const NO_ROOM = -1;

/** Gives `room-1`, `room-2` and so on, passing over the names of the level's own regions. */
export function roomNamer(regions: readonly Region[]): () => string {
  const taken = new Set(regions.map(({ name }) => name));
  let number = 0;
  return () => {
    do number++;
    while (taken.has(`room-${number}`));
    return `room-${number}`;
  };
}

/** `list` starts with a room for each region. Regions may overlap, so `covers` is asked of any but the first at a point. */
export function roomsOf(
  list: Room[],
  regions: readonly Region[],
  at: Rooms['at'],
  covers: (region: Region, point: Point) => boolean,
): Rooms {
  const regionOf = new Map(regions.map((region, index) => [list[index], region]));
  return {
    list,
    at,
    contains(room, point) {
      const first = at(point);
      if (first === undefined || first === room) return first !== undefined;
      const region = regionOf.get(room);
      return region !== undefined && covers(region, point);
    },
  };
}
