import type { Shape } from '../core/shapes.ts';
import { INK, type Look, lookOf, ownerColour } from './looks.ts';
import { type Placing, slantShape } from './placing.ts';

/** The part of a `CanvasRenderingContext2D` that is used. */
export interface Pen {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  globalAlpha: number;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  fill(): void;
  stroke(): void;
  fillText(text: string, x: number, y: number): void;
  setLineDash(dashes: number[]): void;
}

export type { Placing };

const AS_THEY_ARE: Placing = { cellWidth: 1, cellHeight: 1, origin: { x: 0, y: 0 } };

function trace(pen: Pen, shape: Shape, { cellWidth, cellHeight, origin }: Placing): void {
  const [toX, toY] = [
    (x: number): number => origin.x + x * cellWidth,
    (y: number): number => origin.y + y * cellHeight,
  ];
  if (shape.type === 'text') pen.fillText(shape.text, toX(shape.x), toY(shape.y));
  else if (shape.type === 'rect')
    pen.rect(toX(shape.x), toY(shape.y), shape.width * cellWidth, shape.height * cellHeight);
  else if (shape.type === 'circle') {
    const radius = Math.max(2, shape.radius * cellWidth);
    pen.moveTo(toX(shape.x) + radius, toY(shape.y));
    pen.arc(toX(shape.x), toY(shape.y), radius, 0, 2 * Math.PI);
  } else {
    shape.points.forEach(({ x, y }, index) => (index === 0 ? pen.moveTo(toX(x), toY(y)) : pen.lineTo(toX(x), toY(y))));
    if (shape.type === 'polygon') pen.closePath();
  }
}

/**
 * Draws shapes on a 2D canvas. Neighbours that look alike are drawn as one path. `colourOf` gives each owner's colour,
 * and `looks` each role's look.
 */
export function drawShapes(
  pen: Pen,
  shapes: readonly Shape[],
  placing: Placing,
  colourOf: (owner?: string) => string = ownerColour,
  looks: (role: string) => Look = lookOf,
): void {
  const { origin, across, down } = placing;
  if (across && down)
    return drawShapes(
      pen,
      shapes.map((shape) => slantShape(shape, { origin, across, down })),
      AS_THEY_ARE,
      colourOf,
      looks,
    );
  for (let index = 0; index < shapes.length;) {
    const { role, owner, type } = shapes[index];
    const { fill, stroke, width = 1, dashes, opacity = 1 } = looks(role);
    const colour = (given = INK): string => (given === 'own' ? colourOf(owner) : given);
    Object.assign(pen, {
      fillStyle: colour(type === 'text' ? looks('caption').fill : fill),
      strokeStyle: colour(stroke),
      lineWidth: width,
      globalAlpha: opacity,
    });
    pen.setLineDash(dashes?.split(' ').map(Number) ?? []);
    pen.beginPath();
    for (
      let next = shapes[index];
      next?.role === role && next.owner === owner && next.type === type;
      next = shapes[++index]
    )
      trace(pen, next, placing);
    if (fill && type !== 'line') pen.fill();
    if (stroke) pen.stroke();
  }
  pen.globalAlpha = 1;
  pen.setLineDash([]);
}
