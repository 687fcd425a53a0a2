/** A position or a direction. y grows downwards. */
export interface Point {
  x: number;
  y: number;
}

/** A body: its centre, width and height. */
export interface Box extends Point {
  w: number;
  h: number;
}

/** An area: its top-left corner, width and height. */
export interface Rect extends Point {
  width: number;
  height: number;
}

export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: Point, b: Point): number {
  return norm(a.x - b.x, a.y - b.y);
}

/** The space between two boxes along the axis on which they are furthest apart. Negative when they overlap. */
export function gap(a: Box, b: Box): number {
  return Math.max(Math.abs(a.x - b.x) - (a.w + b.w) / 2, Math.abs(a.y - b.y) - (a.h + b.h) / 2);
}

/** A box that is written again and again. As with `Vector`, a class of its own keeps each write from making garbage. */
export class MutableBox implements Box {
  x = 0.5;
  y = 0.5;
  w = 0.5;
  h = 0.5;
  /** Keeps the compiler from taking any other box for one. */
  declare private readonly brand: never;
}
