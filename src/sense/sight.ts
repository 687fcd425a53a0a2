import { MutableBox, type Point } from '../core/geometry.ts';
import { direction } from '../core/maths.ts';
import type { Shape } from '../core/shapes.ts';
import { canSweepBox, type Walls } from '../nav/sweep.ts';

export interface Sight {
  /** In cells. */
  range: number;
  /** The whole width of the cone, in degrees. */
  angle: number;
  /** The cosine of half the angle. */
  edge: number;
}

/** Where someone stands, and the unit vector along which they look. */
export interface Eye extends Point {
  facing: Point;
}

/** A vision cone: its `range` in cells, and its whole `angle` in degrees. */
export function createSight({ range, angle = 360 }: { range: number; angle?: number }): Sight {
  if (!(range >= 0 && angle >= 0 && angle <= 360)) {
    throw new RangeError(`Sight needs a range from 0 and an angle from 0 to 360, not ${range} and ${angle}.`);
  }
  return { range, angle, edge: direction(angle / 2).x };
}

/** A ray has a little width, so it cannot slip between two walls that meet at a corner. */
const RAY_WIDTH = 1e-6;
const [ray, rayEnd] = [new MutableBox(), new MutableBox()];

/** Whether no wall lies between two points. A line that grazes a wall's corner is not clear. */
export function clearLine(walls: Walls, from: Point, to: Point): boolean {
  ray.x = from.x;
  ray.y = from.y;
  ray.w = ray.h = RAY_WIDTH;
  rayEnd.x = to.x;
  rayEnd.y = to.y;
  return canSweepBox(walls, ray, rayEnd);
}

/** Whether a point is within the range and the angle, whatever is in between. */
export function inCone({ range, angle, edge }: Sight, eye: Eye, point: Point): boolean {
  const dx = point.x - eye.x;
  const dy = point.y - eye.y;
  const square = dx * dx + dy * dy;
  if (square > range * range) return false;
  return angle === 360 || dx * eye.facing.x + dy * eye.facing.y >= edge * Math.sqrt(square);
}

/** Whether a point is inside the vision cone, with no wall in the way. */
export function canSee(walls: Walls, sight: Sight, eye: Eye, point: Point): boolean {
  return inCone(sight, eye, point) && clearLine(walls, eye, point);
}

const DEGREES_PER_RAY = 2;
const HALVINGS = 12;

/** What the eye can see, as a polygon that stops at the walls. */
export function sightShape(walls: Walls, sight: Sight, eye: Eye): Shape {
  return coneShape(sight, eye, (point) => clearLine(walls, eye, point));
}

/** The same, for anything that says whether a point can be seen. */
export function coneShape({ range, angle }: Sight, eye: Eye, shows: (point: Point) => boolean): Shape {
  const { x, y } = eye;
  const { x: aheadX, y: aheadY } = eye.facing;
  const points: Point[] = angle < 360 ? [{ x, y }] : [];
  const rays = Math.max(1, Math.ceil(angle / DEGREES_PER_RAY));
  for (let ray = 0; ray <= rays; ray++) {
    const turn = direction(angle * (ray / rays - 0.5));
    const along = (length: number): Point => ({
      x: x + (aheadX * turn.x - aheadY * turn.y) * length,
      y: y + (aheadX * turn.y + aheadY * turn.x) * length,
    });
    let clear = 0;
    for (let halving = 0, step = range; halving <= HALVINGS && clear < range; halving++, step /= 2) {
      if (shows(along(clear + step))) clear += step;
    }
    points.push(along(clear));
  }
  return { type: 'polygon', role: 'sight', points };
}
