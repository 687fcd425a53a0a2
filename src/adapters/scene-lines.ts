import type { Cast } from '../character/cast/cast.ts';
import type { ShapeOptions } from '../character/world/overlays.ts';
import type { Point } from '../core/geometry.ts';
import { direction } from '../core/maths.ts';
import type { Shape } from '../core/shapes.ts';
import type { Point3 } from '../level/mesh.ts';
import { INK, lookOf, ownerColour } from '../sim/looks.ts';

/** In metres: lines are lifted this far off the floor. */
const LIFT = 0.05;
const CIRCLE_SIDES = 16;

function outlineOf(shape: Shape): Point[] {
  if (shape.type === 'text') return [];
  if (shape.type === 'line') return shape.points;
  if (shape.type === 'polygon') return [...shape.points, ...shape.points.slice(0, 1)];
  const { x, y, z } = shape;
  if (shape.type === 'rect')
    return [0, 1, 3, 2, 0].map((at) => ({ x: x + (at & 1) * shape.width, y: y + (at >> 1) * shape.height, z }));
  return Array.from({ length: CIRCLE_SIDES + 1 }, (_, at) => direction((360 * at) / CIRCLE_SIDES)).map((way) => ({
    x: x + way.x * shape.radius,
    y: y + way.y * shape.radius,
    z,
  }));
}

/** What the characters see and mean to do, as lines in the game's axes and units. */
export function sceneLines(
  cast: Cast,
  options: ShapeOptions = { overlays: ['sight', 'paths', 'memory', 'throws'] },
): { colour: string; points: Point3[] }[] {
  const { frame } = cast.scenario;
  return cast.shapes(options).flatMap((shape) => {
    const { fill = INK, stroke = fill } = lookOf(shape.role);
    const points = outlineOf(shape).map(({ x, y, z = 0 }) => frame.toGame({ x, y, z: z + LIFT }) as Point3);
    return points.length > 1 ? { colour: stroke === 'own' ? ownerColour(shape.owner) : stroke, points } : [];
  });
}
