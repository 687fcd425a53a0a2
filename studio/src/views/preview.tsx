import type { Shape } from 'gumption/core';
import type { Level } from 'gumption/level';
import { drawShapes, viewOf } from 'gumption/sim';
import { type ReactNode, useEffect, useRef } from 'react';

export const GROUND = '#f6f3ea';

export interface PreviewProps {
  level: Level;
  shapes?: Shape[];
}

/** Sizes a canvas, in CSS pixels, for the screen's own density, and clears it. */
export function penFor(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
}

export function Preview({ level, shapes, width, height }: PreviewProps & { width: number; height: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    const pen = penFor(canvas.current, width, height);
    const view = viewOf(level);
    const cell = Math.min(width / view.width, height / view.height);
    const origin = { x: (width - cell * view.width) / 2, y: (height - cell * view.height) / 2 };
    pen.fillStyle = GROUND;
    if (!view.isSlanted) pen.fillRect(origin.x, origin.y, cell * view.width, cell * view.height);
    drawShapes(pen, [...view.terrain(), ...view.shapes(shapes ?? [])], { cellWidth: cell, cellHeight: cell, origin });
  }, [level, shapes, width, height]);
  return <canvas ref={canvas} role="img" aria-label={`The level ${level.name}`} style={{ width, height }} />;
}
