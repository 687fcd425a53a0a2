// Shapes and bodies of a 3D level, flattened onto the stage.
import type { Point, Shape } from 'gumption/core';
import type { Figure, Projection } from 'gumption/stage';
import { themedLook } from '../stage/theme.ts';

const CIRCLE_CORNERS = 24;
/** More shadows than this are a smudge. */
const MOST_FOOTED = 100;

function ring(centre: Point, radius: number): Point[] {
  return Array.from({ length: CIRCLE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / CIRCLE_CORNERS;
    return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle), z: centre.z };
  });
}

function cornersOf(shape: Shape): Point[] {
  if (shape.type === 'text') return [shape];
  if (shape.type === 'circle') return ring(shape, shape.radius);
  if (shape.type !== 'rect') return shape.points;
  const { x, y, z, width, height } = shape as typeof shape & Point;
  return [0, 1, 3, 2].map((corner) => ({ x: x + width * (corner & 1), y: y + height * (corner >> 1), z }));
}

/** In pixels. What is wholly above the cut is left out, and what has no height lies on the floor that is seen. */
export function flatten(
  shapes: readonly Shape[],
  view: Projection,
  cut: number,
  floorAt: (place: Point) => number | undefined,
): Shape[] {
  return shapes.flatMap((shape): Shape | [] => {
    const corners = cornersOf(shape);
    const floor = corners.some(({ z }) => z === undefined) ? floorAt(corners[0]) : undefined;
    if (corners.every(({ z = floor ?? 0 }) => z > cut)) return [];
    const points = corners.map(({ x, y, z = floor }) => view.project({ x, y, z }));
    const { role, owner } = shape;
    if (shape.type === 'text') return { ...shape, ...points[0] };
    return { type: shape.type === 'line' ? 'line' : 'polygon', role, owner, points };
  });
}

/** How far above its feet a figure's token is drawn, in metres. */
export function riseOf({ isCharacter, barrier }: Figure): number {
  return isCharacter ? 1.3 : barrier ? 0 : 0.3;
}

/** A shadow at each character's feet, and a line up to its token, show which floor it stands on. */
export function paintFootings(pen: CanvasRenderingContext2D, figures: readonly Figure[], view: Projection): void {
  const characters = figures.filter(({ isCharacter }) => isCharacter);
  if (characters.length > MOST_FOOTED) return;
  const flatness =
    Math.abs(view.project({ x: 0, y: 0, z: 1 }).y - view.project({ x: 0, y: 0, z: 0 }).y) /
    view.scaleAt({ x: 0, y: 0 });
  const squash = Math.sqrt(Math.max(0, 1 - flatness * flatness));
  const [shadows, stalks] = [new Path2D(), new Path2D()];
  for (const figure of characters) {
    const [feet, radius] = [view.project(figure), Math.max(3, (figure.w / 2) * view.scaleAt(figure))];
    shadows.moveTo(feet.x + radius, feet.y);
    shadows.ellipse(feet.x, feet.y, radius, radius * squash, 0, 0, 2 * Math.PI);
    stalks.moveTo(feet.x, feet.y);
    stalks.lineTo(feet.x, view.project({ ...figure, z: (figure.z ?? 0) + riseOf(figure) }).y);
  }
  Object.assign(pen, { fillStyle: '#11131a40', strokeStyle: themedLook('caption').fill, lineWidth: 1.5 });
  pen.fill(shadows);
  pen.stroke(stalks);
}
