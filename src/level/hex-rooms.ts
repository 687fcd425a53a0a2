import { type Box, distance, type Point, type Rect } from '../core/geometry.ts';
import { HEX_SIDE, type HexLayout } from './hex-layout.ts';
import { BLOCKS_WALKING, type Level } from './level.ts';
import { boundsOf, coversPoint } from './outline.ts';
import { NO_ROOM, type Room, roomNamer, type Rooms, roomsOf } from './room.ts';

/** `findRooms` for the plan of a hex level. A room's centre is that of the free hex nearest its middle. */
export function findHexRooms({ terrain, regions }: Level, hexes: HexLayout, doors: readonly Box[]): Rooms {
  const free = Uint8Array.from(terrain, (bits) => Number(!(bits & BLOCKS_WALKING)));
  for (const door of doors) for (const cell of hexes.indicesUnder(door)) free[cell] = 0;
  const centreOf = (cell: number): Point => hexes.centreOf(hexes.cellOf(cell));
  const middleOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });
  const roomOf = (name: string, { x, y, width, height }: Rect, places: Point[]): Room => {
    const bounds = { x, y, width, height };
    const middle = middleOf(bounds);
    const nearer = (best: Point, place: Point): Point =>
      distance(place, middle) < distance(best, middle) ? place : best;
    return { name, bounds, centre: places.reduce(nearer, places[0] ?? middle) };
  };

  const labels = new Int32Array(free.length).fill(NO_ROOM);
  const list = regions.map((region, label) => {
    const near = hexes.indicesNear(middleOf(region), region.width / 2, region.height / 2);
    const cells = near.filter((cell) => coversPoint(region, centreOf(cell)));
    for (const cell of cells) if (labels[cell] === NO_ROOM) labels[cell] = label;
    return roomOf(region.name, region, cells.filter((cell) => free[cell]).map(centreOf));
  });

  const nextName = roomNamer(regions);
  const [halfWidth, halfHeight] = hexes.isFlat ? [HEX_SIDE, 0.5] : [0.5, HEX_SIDE];
  for (let start = 0; start < free.length; start++) {
    if (!free[start] || labels[start] !== NO_ROOM) continue;
    const cells = [start];
    labels[start] = list.length;
    for (const cell of cells) {
      for (let way = 0; way < 6; way++) {
        const next = hexes.neighbour(cell, way);
        if (next < 0 || !free[next] || labels[next] !== NO_ROOM) continue;
        labels[next] = list.length;
        cells.push(next);
      }
    }
    const places = cells.map(centreOf);
    const { x, y, width, height } = boundsOf(places);
    const bounds = {
      x: x - halfWidth,
      y: y - halfHeight,
      width: width + 2 * halfWidth,
      height: height + 2 * halfHeight,
    };
    list.push(roomOf(nextName(), bounds, places));
  }

  const at = ({ x, y }: Point): Room | undefined => list[labels[hexes.indexAt(x, y)] ?? NO_ROOM];
  return roomsOf(list, regions, at, (region, point) => coversPoint(region, hexes.centreOf(hexes.cellAt(point))));
}
