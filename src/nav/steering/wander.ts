import type { Point } from '../../core/geometry.ts';
import { clamp, direction } from '../../core/maths.ts';
import { createRandom, type Random, randomFloat } from '../../core/random.ts';
import { checkAmount } from '../checks.ts';

/** A wanderer's state. It is plain data: copy it to save it. */
export interface Wander {
  /** In degrees, clockwise on screen from east. */
  heading: number;
  /** How hard it is turning, from -1 to 1. */
  turn: number;
  random: Random;
}

export interface WanderOptions {
  /** The fastest that it turns, in degrees a second. 120 unless given. */
  turnRate?: number;
  /** How quickly it changes its mind about turning. 2 unless given; at 0 it walks straight. */
  jitter?: number;
}

/** Wanderers with one seed and different names go their own ways. */
export function createWander(seed: number, name = ''): Wander {
  const random = createRandom(seed, name);
  return { heading: randomFloat(random) * 360, turn: 0, random };
}

/** Advances `state` by `dt` seconds, and gives a velocity that curves at random. */
export function wander(
  state: Wander,
  speed: number,
  dt: number,
  { turnRate = 120, jitter = 2 }: WanderOptions = {},
): Point {
  checkAmount('speed', speed);
  checkAmount('turnRate', turnRate);
  // A random walk spreads as the root of time, so this wanders alike at any tick rate.
  const spread = checkAmount('jitter', jitter) * Math.sqrt(checkAmount('dt', dt));
  state.turn = clamp(state.turn + (2 * randomFloat(state.random) - 1) * spread, -1, 1);
  state.heading = (((state.heading + state.turn * turnRate * dt) % 360) + 360) % 360;
  const { x, y } = direction(state.heading);
  return { x: x * speed + 0, y: y * speed + 0 };
}
