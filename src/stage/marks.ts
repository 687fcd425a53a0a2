import type { Point, Rect } from '../core/geometry.ts';
import { direction } from '../core/maths.ts';
import type { Sprite } from './scene.ts';

export interface Ink {
  fill?: string;
  stroke?: string;
  lineWidth?: number;
  dashes?: number[];
  opacity?: number;
}

/**
 * One stroke of a drawing, in pixels. Icons and text are placed by their middles. A `stamp` holds marks that lie
 * within `radius` of 0, 0, and stamps that look alike share that list, so a canvas can keep a picture of it.
 */
export type Mark =
  | (Ink & Point & { type: 'disc'; radius: number })
  | (Ink & Rect & { type: 'box'; corner?: number })
  | (Ink & { type: 'line' | 'polygon'; points: Point[] })
  | (Ink & Point & { type: 'icon'; path: string; size: number; degrees?: number })
  | (Ink & Point & { type: 'text'; text: string; size: number; isBold?: boolean })
  | (Ink & Point & { type: 'sprite'; sprite: Sprite; size: number; isMirrored?: boolean })
  | (Point & { type: 'stamp'; radius: number; marks: readonly Mark[] });

/** How the cast's cells come to be on the screen. A view in 3D gives its own. */
export interface Projection {
  /** Of the whole drawing, in pixels. */
  width: number;
  height: number;
  /** What it gives for a place that cannot be seen is off the drawing. */
  project(place: Point): Point;
  /** The pixels in a cell there. */
  scaleAt(place: Point): number;
}

export function around({ x, y }: Point, radius: number, degrees: number): Point {
  const way = direction(degrees);
  return { x: x + radius * way.x, y: y + radius * way.y };
}

export function arc(centre: Point, radius: number, from: number, to: number): Point[] {
  const steps = Math.max(1, Math.ceil(Math.abs(to - from) / 12));
  return Array.from({ length: steps + 1 }, (_, step) => around(centre, radius, from + ((to - from) * step) / steps));
}
