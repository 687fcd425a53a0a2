import type { Box, Point, Rect } from '../core/geometry.ts';
import { findHexRooms } from './hex-rooms.ts';
import { layoutOf } from './layout.ts';
import { BLOCKS_WALKING, cellsUnder, type Level, type Region } from './level.ts';
import { coversCell, fillOutline, firstCellFrom } from './outline.ts';
import { needsPlan, planBox, planLevel } from './plan-level.ts';
import { NO_ROOM, type Room, roomNamer, type Rooms, roomsOf } from './room.ts';

export type { Room, Rooms };

/** `cells` is called only when the middle will not do. Of cells equally near, the first in reading order wins. */
function findCentre(
  bounds: Rect,
  width: number,
  canStand: (cell: Point) => boolean,
  cells: () => Iterable<number>,
): Point {
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  if (cellsUnder({ ...middle, w: 1, h: 1 }).every(canStand)) return middle;
  let nearest = -1;
  let least = Infinity;
  for (const cell of cells()) {
    const across = (cell % width) + 0.5 - middle.x;
    const down = Math.floor(cell / width) + 0.5 - middle.y;
    const squared = across * across + down * down;
    if (squared < least || (squared === least && cell < nearest)) [nearest, least] = [cell, squared];
  }
  return nearest < 0 ? middle : { x: (nearest % width) + 0.5, y: Math.floor(nearest / width) + 0.5 };
}

function regionRoom(region: Region, { width, height }: Level, isFree: (cell: Point) => boolean): Room {
  const bounds = { x: region.x, y: region.y, width: region.width, height: region.height };
  const freeCells = (): number[] => {
    const [left, top] = [firstCellFrom(bounds.x, width), firstCellFrom(bounds.y, height)];
    const window = {
      width: firstCellFrom(bounds.x + bounds.width, width) - left,
      height: firstCellFrom(bounds.y + bounds.height, height) - top,
    };
    const shift = ({ x, y }: Point): Point => ({ x: x - left, y: y - top });
    const covered = new Uint8Array(window.width * window.height);
    fillOutline(covered, window, { ...bounds, ...shift(bounds), points: region.points?.map(shift) }, 1);
    const cells: number[] = [];
    covered.forEach((isCovered, index) => {
      const cell = { x: left + (index % window.width), y: top + Math.floor(index / window.width) };
      if (isCovered && isFree(cell)) cells.push(cell.y * width + cell.x);
    });
    return cells;
  };
  const canStand = (cell: Point): boolean => isFree(cell) && coversCell(region, cell.x, cell.y);
  return { name: region.name, bounds, centre: findCentre(bounds, width, canStand, freeCells) };
}

/** Gives `label` to the free, unlabelled cells that are 4-connected to `start`, and lists them in `queue`. */
function flood(
  start: number,
  label: number,
  { width, free, labels, queue }: { width: number; free: Uint8Array; labels: Int32Array; queue: Int32Array },
): { bounds: Rect; count: number } {
  let count = 0;
  const reach = (cell: number): void => {
    if (!free[cell] || labels[cell] !== NO_ROOM) return;
    labels[cell] = label;
    queue[count++] = cell;
  };
  let [left, right, last] = [width, 0, start];
  reach(start);
  for (let next = 0; next < count; next++) {
    const cell = queue[next];
    const x = cell % width;
    if (x < left) left = x;
    if (x > right) right = x;
    if (cell > last) last = cell;
    if (x > 0) reach(cell - 1);
    if (x < width - 1) reach(cell + 1);
    if (cell >= width) reach(cell - width);
    if (cell + width < free.length) reach(cell + width);
  }
  const top = Math.floor(start / width);
  return { bounds: { x: left, y: top, width: right - left + 1, height: Math.floor(last / width) - top + 1 }, count };
}

/**
 * The rooms of a level. `doors` are boxes measured as its objects are; outside any region, their cells are in no room.
 * On a hex or staggered map the rooms are in the plan.
 */
export function findRooms(level: Level, doors: readonly Box[] = []): Rooms {
  if (needsPlan(level))
    return findRooms(
      planLevel(level),
      doors.map((door) => planBox(layoutOf(level), door)),
    );
  const hexes = level.orientation === 'hexagonal' ? layoutOf(level).hexes : undefined;
  if (hexes) return findHexRooms(level, hexes, doors);
  const { width, height, terrain, regions } = level;
  const indexOf = ({ x, y }: Point): number =>
    x >= 0 && y >= 0 && x < width && y < height ? Math.floor(y) * width + Math.floor(x) : -1;
  const free = new Uint8Array(terrain.length);
  for (let cell = 0; cell < free.length; cell++) free[cell] = terrain[cell] & BLOCKS_WALKING ? 0 : 1;
  for (const door of doors) for (const cell of cellsUnder(door).map(indexOf)) if (cell >= 0) free[cell] = 0;

  const labels = new Int32Array(free.length).fill(NO_ROOM);
  for (let index = regions.length - 1; index >= 0; index--) fillOutline(labels, level, regions[index], index);
  const list = regions.map((region) => regionRoom(region, level, (cell) => free[indexOf(cell)] === 1));

  const nextName = roomNamer(regions);
  const grid = { width, free, labels, queue: new Int32Array(free.length) };
  for (let start = 0; start < free.length; start++) {
    if (!free[start] || labels[start] !== NO_ROOM) continue;
    const label = list.length;
    const { bounds, count } = flood(start, label, grid);
    const canStand = (cell: Point): boolean => labels[indexOf(cell)] === label;
    list.push({
      name: nextName(),
      bounds,
      centre: findCentre(bounds, width, canStand, () => grid.queue.subarray(0, count)),
    });
  }

  const at = (point: Point): Room | undefined => {
    const cell = indexOf(point);
    return cell < 0 || labels[cell] === NO_ROOM ? undefined : list[labels[cell]];
  };
  return roomsOf(list, regions, at, (region, point) => coversCell(region, Math.floor(point.x), Math.floor(point.y)));
}
