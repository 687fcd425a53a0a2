import type { Point, Rect } from './geometry.ts';

/** Something to draw, as data that any renderer can take. `role` says what it shows, such as `solid` or `path`. In 3D its points have `z`. */
export type Shape = { role: string; owner?: string } & (
  | ({ type: 'rect' } & Rect)
  | ({ type: 'circle'; radius: number } & Point)
  | { type: 'line'; points: Point[] }
  | { type: 'polygon'; points: Point[] }
  | ({ type: 'text'; text: string } & Point)
);
