import type { Point } from '../core/geometry.ts';
import { direction } from '../core/maths.ts';
import type { Shape } from '../core/shapes.ts';

/** How cells map to the pen's pixels. A scenario's `frame` is one. */
export interface Placing {
  cellWidth: number;
  cellHeight: number;
  origin: { x: number; y: number };
  /** On an isometric or hex map, what one cell along x, and along y, adds to `origin`. They replace the cell's size. */
  across?: Point;
  down?: Point;
}

export type Slant = Required<Pick<Placing, 'origin' | 'across' | 'down'>>;

const RIM = Array.from({ length: 24 }, (_, corner) => direction(15 * corner));

/** A circle this small marks a point, and stays round. */
const DOT = 0.2;

export function slantPoint({ x, y }: Point, { origin, across, down }: Slant): Point {
  return { x: origin.x + x * across.x + y * down.x, y: origin.y + x * across.y + y * down.y };
}

/** A shape of the plan, as it lies on slanted ground. */
export function slantShape(shape: Shape, slant: Slant): Shape {
  const { role, owner } = shape;
  const place = (point: Point): Point => slantPoint(point, slant);
  const polygon = (points: Point[]): Shape => ({ type: 'polygon', role, owner, points: points.map(place) });
  if (shape.type === 'text') return { ...shape, ...place(shape) };
  if ('points' in shape) return { ...shape, points: shape.points.map(place) };
  const { x, y } = shape;
  if (shape.type === 'rect')
    return polygon(
      [0, 1, 3, 2].map((corner) => ({ x: x + shape.width * (corner & 1), y: y + shape.height * (corner >> 1) })),
    );
  if (shape.radius <= DOT) return { ...shape, ...place(shape), radius: shape.radius * Math.abs(slant.across.x) };
  return polygon(RIM.map((way) => ({ x: x + way.x * shape.radius, y: y + way.y * shape.radius })));
}
