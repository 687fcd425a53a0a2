import { Key, sideOf } from '../../nav/platform/keys.ts';
import type { PlatformStep } from '../../nav/platform/scene.ts';
import { moveAndSeparate } from './separate.ts';

/** How a body runs and jumps in Arcade physics, in pixels and seconds. */
export interface Jumper {
  runSpeed: number;
  jumpSpeed: number;
  gravity: number;
  /** The fastest that it falls. One and a half times `jumpSpeed` unless given. */
  fallSpeed?: number;
  /** The world's `TILE_BIAS`, if the game has changed it from 16. */
  tileBias?: number;
}

export function fallSpeedOf({ jumpSpeed, fallSpeed = 1.5 * jumpSpeed }: Jumper): number {
  return Math.max(fallSpeed, jumpSpeed);
}

type Recipe = Parameters<typeof arcadeStep>;

/** What each step function was made from, so that the studio can make the same. */
export const arcadeRecipes = new WeakMap<PlatformStep, Recipe>();

/** Arcade physics as a step function to bake jumps with. It adds gravity before it moves, so a jump is a little low. */
export function arcadeStep(jumper: Jumper, cell: { cellWidth: number; cellHeight: number }): PlatformStep {
  const runSpeed = jumper.runSpeed / cell.cellWidth;
  const [jumpSpeed, gravity, fallSpeed] = [jumper.jumpSpeed, jumper.gravity, fallSpeedOf(jumper)].map(
    (pixels) => pixels / cell.cellHeight,
  );
  const tiles = { cellWidth: cell.cellWidth, cellHeight: cell.cellHeight, bias: jumper.tileBias ?? 16 };
  const step: PlatformStep = (body, keys, dt, { level }) => {
    body.vx = sideOf(keys) * runSpeed;
    body.vy = Math.min(fallSpeed, (keys & Key.jump && body.onSurface ? -jumpSpeed : body.vy) + gravity * dt);
    moveAndSeparate(body, dt, level, tiles);
  };
  arcadeRecipes.set(step, [jumper, { cellWidth: cell.cellWidth, cellHeight: cell.cellHeight }]);
  return step;
}
