import type { Box, Point } from '../../core/geometry.ts';
import { type Level, Terrain } from '../../level/level.ts';

/** A moving platform, where it is at time 0. It goes to and fro for ever, and is solid only from above. */
export interface Lift extends Box {
  /** Where its centre turns back. */
  to: Point;
  /** How long it takes one way. */
  seconds: number;
  /** How long it rests on reaching each end. */
  pause?: number;
}

/** What a body moves in. Cells outside the level are solid. */
export interface Scene {
  level: Pick<Level, 'width' | 'height' | 'terrain' | 'shaped'>;
  lifts: readonly Lift[];
  /** Seconds since the lifts set off, at the start of the step. */
  time: number;
}

/** A body seen from the side, in cells and seconds. */
export interface PlatformBody extends Box {
  vx: number;
  vy: number;
  /** Whether it stands on something, or holds a ladder. */
  onSurface: boolean;
  climbing: boolean;
  /** For a game's step that keeps more, such as the ticks since the body left the ground. Absent on a body at rest. */
  extra?: Record<string, number | boolean>;
}

/** Written out, since searches run several times slower on bodies that were spread. */
export function copyBody({ x, y, w, h, vx, vy, onSurface, climbing, extra }: PlatformBody): PlatformBody {
  return { x, y, w, h, vx, vy, onSurface, climbing, extra: extra && { ...extra } };
}

/** One tick of a game's physics. It changes the body and nothing else. `keys` holds bits of `Key`. */
export type PlatformStep = (body: PlatformBody, keys: number, dt: number, scene: Scene) => void;

/** An overlap thinner than this is rounding. */
export const SLIVER = 1e-6;

export const firstCell = (centre: number, size: number): number => Math.floor(centre - size / 2 + SLIVER);
export const lastCell = (centre: number, size: number): number => Math.floor(centre + size / 2 - SLIVER);

export function terrainAt({ width, height, terrain }: Scene['level'], column: number, row: number): number {
  return column < 0 || row < 0 || column >= width || row >= height ? Terrain.solid : terrain[row * width + column];
}

/** The terrain bits of all the cells that a box covers. */
export function terrainUnder(level: Scene['level'], x: number, y: number, w: number, h: number): number {
  const left = firstCell(x, w);
  const right = lastCell(x, w);
  let bits = 0;
  for (let row = firstCell(y, h), bottom = lastCell(y, h); row <= bottom; row++) {
    for (let column = left; column <= right; column++) bits |= terrainAt(level, column, row);
  }
  return bits;
}

/** Whether the top of a row bears a body. The top of a ladder is a one-way platform. */
export function bears(level: Scene['level'], { x, w }: Box, row: number, dropping = false): boolean {
  for (let column = firstCell(x, w), right = lastCell(x, w); column <= right; column++) {
    const bits = terrainAt(level, column, row);
    if (bits & Terrain.solid) return true;
    if (dropping) continue;
    if (bits & Terrain.oneWay) return true;
    if (bits & Terrain.ladder && !(terrainAt(level, column, row - 1) & Terrain.ladder)) return true;
  }
  return false;
}

/** Whether a ladder runs through the middle of a body, or through what lies that far below it. */
export function atLadder(level: Scene['level'], { x, y, h }: Box, below = 0): boolean {
  const column = Math.floor(x);
  for (let row = firstCell(y, h), bottom = lastCell(y + below, h); row <= bottom; row++) {
    if (terrainAt(level, column, row) & Terrain.ladder) return true;
  }
  return false;
}

/** In seconds. */
export function cycleOf({ seconds, pause = 0 }: Lift): number {
  return 2 * (seconds + pause);
}

/** Where a lift's centre is. */
export function liftAt(lift: Lift, time: number): Point {
  const { x, y, to, seconds } = lift;
  const cycle = cycleOf(lift);
  const phase = time % cycle;
  const share = phase < cycle / 2 ? Math.min(1, phase / seconds) : Math.max(0, 1 - (phase - cycle / 2) / seconds);
  return { x: x + (to.x - x) * share, y: y + (to.y - y) * share };
}

/** All that a lift passes through. */
export function sweepOf({ x, y, w, h, to }: Lift): Box {
  return { x: (x + to.x) / 2, y: (y + to.y) / 2, w: w + Math.abs(to.x - x), h: h + Math.abs(to.y - y) };
}

/** How far a lift's top is below a body's feet. Infinity when the body is beside it. */
export function heightOver(body: Box, lift: Lift, time: number): number {
  const reach = (body.w + lift.w) / 2 - SLIVER;
  if (body.x + reach < Math.min(lift.x, lift.to.x) || body.x - reach > Math.max(lift.x, lift.to.x)) return Infinity;
  const { x, y } = liftAt(lift, time);
  return Math.abs(body.x - x) < reach ? y - lift.h / 2 - body.y - body.h / 2 : Infinity;
}
