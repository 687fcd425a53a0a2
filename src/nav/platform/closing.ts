import { clamp } from '../../core/maths.ts';
import { keyTowards } from './keys.ts';
import type { Rig } from './rig.ts';
import { type PlatformBody, type Scene, SLIVER } from './scene.ts';

/** Where a body should end a tick, and the speed at which it should leave there. */
export interface Stop {
  x: number;
  vx: number;
}

/**
 * The last stretch along a floor or a lift, to within `reach` of a mark that moves at `vx`. With `isExact` the physics
 * will end the run at `stop`. Without, only whole ticks of a key can be had.
 */
export function closeIn(
  rig: Rig,
  body: PlatformBody,
  ledge: number,
  mark: Stop & { reach: number },
  scene: Scene,
  isExact: boolean,
): { keys: number; stop: Stop; isThere: boolean } {
  const { low, high } = rig.footing.ledges[ledge];
  const origin = body.x - rig.footing.placeOn(ledge, body, scene.time);
  const next = mark.x + mark.vx * rig.dt;
  const wanted = clamp(body.x, next - mark.reach, next + mark.reach);
  const x = clamp(wanted, origin + low, origin + high);
  const side = Math.abs(x - body.x) > SLIVER ? Math.sign(x - body.x) : 0;
  const vx = x === wanted && mark.vx * side > 0 ? mark.vx : 0;
  const slide = (body.vx - vx) * side > 0 ? rig.slideFrom(body, body.vx - vx, scene) : 0;
  const keys = Math.abs(x - body.x) > slide ? keyTowards(side) : 0;
  // One that is in reach already may slide on as far as the mark.
  const stop = { x: side === 0 ? clamp(next, origin + low, origin + high) : x, vx };
  return { keys: isExact || rig.restAfter(body, keys, scene) !== null ? keys : 0, stop, isThere: side === 0 };
}
