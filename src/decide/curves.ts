import { clamp } from '../core/maths.ts';

/** Each takes 0 to 1 and gives 0 to 1, by exact operations only. */
export const CURVES = {
  linear: (x: number): number => x,
  square: (x: number): number => x * x,
  cube: (x: number): number => x * x * x,
  root: (x: number): number => Math.sqrt(x),
  /** An S: slow, fast, slow. */
  smooth: (x: number): number => x * x * (3 - 2 * x),
  /** Highest in the middle. */
  bell: (x: number): number => 16 * x * x * (1 - x) * (1 - x),
  step: (x: number): number => (x < 0.5 ? 0 : 1),
};

/** A response curve: a named one, or points in order of x, joined by straight lines and level beyond the ends. */
export type Curve = keyof typeof CURVES | readonly (readonly [x: number, y: number])[];

/** What an input counts for. With no range, points take the input as it is, and a named curve takes it from 0 to 1. */
export function respond(input: number, curve?: Curve, range?: readonly [number, number]): number {
  const x = range ? clamp((input - range[0]) / (range[1] - range[0]), 0, 1) : input;
  if (curve === undefined || Number.isNaN(x)) return x;
  if (typeof curve === 'string') return CURVES[curve](clamp(x, 0, 1));
  if (x <= curve[0][0]) return curve[0][1];
  for (let index = 1; index < curve.length; index++) {
    const from = curve[index - 1];
    const to = curve[index];
    if (x < to[0]) return from[1] + ((to[1] - from[1]) * (x - from[0])) / (to[0] - from[0]);
  }
  return curve[curve.length - 1][1];
}
