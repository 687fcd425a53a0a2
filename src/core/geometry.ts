/** A position or a direction. y grows downwards. */
export interface Point {
  x: number;
  y: number;
  /** Only in 3D. Inside a cast it is the height of the feet. */
  z?: number;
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

/** Things whose heights differ by less than this many cells, as on stairs, are on one storey. */
export const STOREY = 1.5;

/** How far apart in height two things are, or 0 if they are on one storey or either has no height. */
export function rise(a: Point, b: Point): number {
  const { z } = a;
  const height = z === undefined ? 0 : Math.abs(z - (b.z ?? z));
  return height < STOREY ? 0 : height;
}

/** A copy of where something is. */
export function placeOf({ x, y, z }: Point): Point {
  return z === undefined ? { x, y } : { x, y, z };
}

/** A copy of a body, at its own place or another. */
export function boxOf(body: Box, { x, y, z }: Point = body): Box {
  const { w, h } = body;
  return z === undefined ? { x, y, w, h } : { x, y, z, w, h };
}

export function isSamePlace(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y && rise(a, b) === 0;
}

/** As seen from above. */
export function planDistance(a: Point, b: Point): number {
  return norm(a.x - b.x, a.y - b.y);
}

/** Heights count between storeys. */
export function distance(a: Point, b: Point): number {
  const across = a.x - b.x;
  const down = a.y - b.y;
  const up = rise(a, b);
  return Math.sqrt(across * across + down * down + up * up);
}

/** The space between two boxes along the axis on which they are furthest apart. Negative when they overlap. */
export function gap(a: Box, b: Box): number {
  const inPlan = Math.max(Math.abs(a.x - b.x) - (a.w + b.w) / 2, Math.abs(a.y - b.y) - (a.h + b.h) / 2);
  const up = rise(a, b);
  return up === 0 ? inPlan : Math.max(inPlan, up - STOREY / 2);
}

/** A box that is written again and again. As with `Vector`, a class of its own keeps each write from making garbage. */
export class MutableBox implements Box {
  x = 0.5;
  y = 0.5;
  w = 0.5;
  h = 0.5;
  declare z?: number;
  /** Keeps the compiler from taking any other box for one. */
  declare private readonly brand: never;
}
