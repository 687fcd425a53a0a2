import type { Box } from '../../core/geometry.ts';
import type { Point3 } from '../../level/mesh.ts';
import type { MeshPoint } from './nav-mesh.ts';
import type { Surface } from './surface.ts';

/** A box that the mesh's point must keep out of. With `z` it stands on that floor, and otherwise on every storey. */
export interface MeshBox extends Box {
  z?: number;
}

/** A box blocks floors that are less than this many metres above or below its own. */
const BOX_REACH = 1.5;
/** How far outside a box a route turns. */
const CLEARANCE = 1e-3;
const TOUCHING = 1e-9;

export function isOnStorey(box: MeshBox, z: number): boolean {
  return box.z === undefined || Math.abs(box.z - z) < BOX_REACH;
}

/** Whether a straight walk from a polygon enters a box on the box's own storey. */
export function entersBox(
  surface: Surface,
  polygon: number,
  box: MeshBox,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
): boolean {
  const share = middleIn(box, fromX, fromY, toX, toY);
  if (share < 0 || box.z === undefined) return share >= 0;
  const x = fromX + (toX - fromX) * share;
  const y = fromY + (toY - fromY) * share;
  const there = surface.walk(polygon, fromX, fromY, x, y);
  return isOnStorey(
    box,
    there < 0 ? surface.mesh.heights.at(polygon, fromX, fromY) : surface.mesh.heights.at(there, x, y),
  );
}

/** The boxes that one search keeps out of. */
export class Avoided {
  readonly boxes: MeshBox[];
  private readonly surface: Surface;

  /** A box that holds the start is cut back, so that the way out is by its nearest side. */
  constructor(surface: Surface, boxes: readonly MeshBox[], start?: Point3) {
    this.surface = surface;
    this.boxes = boxes.map(({ x, y, z, w, h }) => {
      const box = { x, y, z, w, h };
      if (!start || !holds(box, start)) return box;
      const [acrossX, acrossY] = [w / 2 - Math.abs(start.x - x), h / 2 - Math.abs(start.y - y)];
      return acrossX < acrossY
        ? { ...box, x: x + (start.x < x ? acrossX : -acrossX) / 2, w: w - acrossX }
        : { ...box, y: y + (start.y < y ? acrossY : -acrossY) / 2, h: h - acrossY };
    });
  }

  /** The first box that holds a point, or -1. */
  holding(point: Point3): number {
    return this.boxes.findIndex((box) => holds(box, point));
  }

  /** The first box that a straight walk from a polygon enters, or -1. */
  blocking(polygon: number, fromX: number, fromY: number, toX: number, toY: number): number {
    const { boxes, surface } = this;
    for (let index = 0; index < boxes.length; index++)
      if (entersBox(surface, polygon, boxes[index], fromX, fromY, toX, toY)) return index;
    return -1;
  }

  /** The points of the mesh just outside a box's corners. */
  cornersOf(index: number): MeshPoint[] {
    const { mesh } = this.surface;
    const box = this.boxes[index];
    return outlineOf(box).flatMap(([x, y]) =>
      mesh.grid
        .within(x, y, x, y)
        .filter((polygon) => mesh.holds(polygon, x, y))
        .map((polygon) => ({ x, y, z: mesh.heights.at(polygon, x, y), polygon }))
        .filter(({ z }) => box.z === undefined || Math.abs(box.z - z) < BOX_REACH + (box.w + box.h) / 2)
        .filter(({ z }, at, all) => all.findIndex((other) => Math.abs(other.z - z) < CLEARANCE) === at),
    );
  }

  /** For each side of a box that crosses a polygon, the point just outside it that is nearest to a place. */
  sidesOn(index: number, polygon: number, place: Point3): MeshPoint[] {
    const { mesh } = this.surface;
    const corners = outlineOf(this.boxes[index]);
    return corners.flatMap(([fromX, fromY], side) => {
      const [dx, dy] = [corners[(side + 1) % 4][0] - fromX, corners[(side + 1) % 4][1] - fromY];
      let [low, high] = [0, 1];
      for (let edge = mesh.firstEdge[polygon]; edge < mesh.firstEdge[polygon + 1]; edge++) {
        const depth = (fromX - mesh.x[edge]) * mesh.normalX[edge] + (fromY - mesh.y[edge]) * mesh.normalY[edge];
        const rate = dx * mesh.normalX[edge] + dy * mesh.normalY[edge];
        if (rate > 0) low = Math.max(low, -depth / rate);
        else if (rate < 0) high = Math.min(high, -depth / rate);
        else if (depth < 0) return [];
      }
      if (low > high) return [];
      const along = ((place.x - fromX) * dx + (place.y - fromY) * dy) / (dx * dx + dy * dy);
      const share = Math.max(low, Math.min(high, along));
      const [x, y] = [fromX + dx * share, fromY + dy * share];
      return { x, y, z: mesh.heights.at(polygon, x, y), polygon };
    });
  }
}

function holds(box: MeshBox, { x, y, z }: Point3): boolean {
  return Math.abs(x - box.x) < box.w / 2 - TOUCHING && Math.abs(y - box.y) < box.h / 2 - TOUCHING && isOnStorey(box, z);
}

function outlineOf({ x, y, w, h }: Box): [number, number][] {
  const [across, down] = [w / 2 + CLEARANCE, h / 2 + CLEARANCE];
  return [
    [x - across, y - down],
    [x + across, y - down],
    [x + across, y + down],
    [x - across, y + down],
  ];
}

/** The share of a line at which it is half way through a box, as seen from above; or -1 if it at most touches it. */
export function middleIn(box: Box, fromX: number, fromY: number, toX: number, toY: number): number {
  const left = box.x - box.w / 2 + TOUCHING;
  const right = box.x + box.w / 2 - TOUCHING;
  if ((fromX <= left && toX <= left) || (fromX >= right && toX >= right)) return -1;
  const top = box.y - box.h / 2 + TOUCHING;
  const bottom = box.y + box.h / 2 - TOUCHING;
  if ((fromY <= top && toY <= top) || (fromY >= bottom && toY >= bottom)) return -1;
  const dx = toX - fromX;
  const dy = toY - fromY;
  const enter = Math.max(0, dx && ((dx > 0 ? left : right) - fromX) / dx, dy && ((dy > 0 ? top : bottom) - fromY) / dy);
  const leave = Math.min(
    1,
    dx ? ((dx > 0 ? right : left) - fromX) / dx : 1,
    dy ? ((dy > 0 ? bottom : top) - fromY) / dy : 1,
  );
  return enter < leave ? (enter + leave) / 2 : -1;
}
