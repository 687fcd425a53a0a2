import { type Point, type Rect, STOREY } from '../../core/geometry.ts';
import type { Region } from '../../level/level.ts';
import type { Room, Rooms } from '../../level/rooms.ts';
import { encloses } from '../../level/shaped.ts';
import type { FloorGraph } from '../../nav/mesh/floor-graph.ts';
import { boundsOf, separation } from '../../nav/search/space.ts';

function holds(region: Region & { z?: number; tall?: number }, { x, y, z }: Required<Point>): boolean {
  const { points, z: foot = z, tall = 0 } = region;
  const isAtHeight = z > foot - STOREY && z < foot + Math.max(STOREY, tall - STOREY / 2);
  if (!isAtHeight || x < region.x || y < region.y || x > region.x + region.width || y > region.y + region.height)
    return false;
  return !points || encloses({ points, isClosed: true }, { x, y });
}

/** The level's regions, and then the stretches of floor that ledges, walls and doors bound. */
export function findFloorRooms(floor: FloorGraph, regions: readonly Region[]): Rooms {
  const { plan, edgeCount } = floor;
  const { edgesAt } = floor.graph.data;
  const points = floor.graph.data.points.slice(0, plan.points.length);
  const labels = new Int32Array(points.length).fill(-1);
  const roomOf = (name: string, cells: readonly number[], bounds: Rect): Room => {
    const { z0, z1 } = boundsOf(cells.map((cell) => points[cell]));
    const middle = {
      x: bounds.x + bounds.width / 2,
      y: bounds.y + bounds.height / 2,
      z: cells.length > 0 ? (z0 + z1) / 2 : 0,
    };
    const { x, y, z } = cells
      .map((cell): Required<Point> => points[cell])
      .reduce(
        (best, point) => (separation(point, middle) < separation(best, middle) ? point : best),
        points[cells[0]] ?? middle,
      );
    return { name, bounds, centre: { x, y, z } };
  };
  const list = regions.map((region, index) => {
    const bounds = { x: region.x, y: region.y, width: region.width, height: region.height };
    const near = plan.index.within(region.x, region.y, region.x + region.width, region.y + region.height);
    const cells = near.filter((cell) => holds(region, points[cell]));
    for (const cell of cells) if (labels[cell] < 0) labels[cell] = index;
    return roomOf(region.name, cells, bounds);
  });
  const regionOf = new Map(list.map((room, index) => [room, regions[index]]));
  const taken = new Set(regions.map(({ name }) => name));
  const walksAt = (cell: number): typeof floor.graph.data.edges =>
    (edgesAt.get(cell) ?? []).filter(({ id }) => id < edgeCount);
  for (let seed = 0, number = 0; seed < points.length; seed++) {
    // A point whose every edge is a door's is in the doorway.
    if (labels[seed] >= 0 || (walksAt(seed).length > 0 && walksAt(seed).every(({ door }) => door !== undefined)))
      continue;
    const cells = [seed];
    labels[seed] = list.length;
    for (const cell of cells)
      for (const { from, to, door } of walksAt(cell)) {
        const next = from === cell ? to : from;
        if (door !== undefined || labels[next] >= 0) continue;
        labels[next] = list.length;
        cells.push(next);
      }
    do number++;
    while (taken.has(`room-${number}`));
    const { x0, y0, x1, y1 } = boundsOf(cells.map((cell) => points[cell]));
    const [x, y] = [Math.floor(x0), Math.floor(y0)];
    list.push(roomOf(`room-${number}`, cells, { x, y, width: Math.floor(x1) + 1 - x, height: Math.floor(y1) + 1 - y }));
  }
  const at = (point: Point): Room | undefined => list[labels[floor.pointAt(point)]];
  return {
    list,
    at,
    contains(room, point) {
      const [region, cell] = [regionOf.get(room), floor.pointAt(point)];
      return at(point) === room || (region !== undefined && cell >= 0 && holds(region, points[cell]));
    },
  };
}
