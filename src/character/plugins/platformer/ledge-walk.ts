import { NOWHERE } from '../../../nav/platform/footing.ts';
import { keyTowards } from '../../../nav/platform/keys.ts';
import type { Rig } from '../../../nav/platform/rig.ts';
import { copyBody, type PlatformBody } from '../../../nav/platform/scene.ts';

/** The longest that a body is expected to skid, in seconds. */
const LONGEST_SKID = 2;

/** How far a body goes on towards a side if it presses the other way from now. */
function skidOf({ model }: Rig, body: PlatformBody, side: number, time: number): number {
  const { level, lifts, step, hz } = model;
  const skidding = copyBody(body);
  for (let tick = 0; tick < LONGEST_SKID * hz && skidding.vx * side > 0; tick++)
    step(skidding, keyTowards(-side), 1 / hz, { level, lifts, time });
  return Math.max(0, (skidding.x - body.x) * side);
}

/** Whether a body can run `dx` and still turn round with its centre on its ledge. True if it is on none. */
export function staysOnLedge(rig: Rig, body: PlatformBody, dx: number, time: number): boolean {
  const { footing, model } = rig;
  const ledge = footing.ledgeOf(footing.locate(body, { lifts: model.lifts, time }));
  if (ledge === NOWHERE || body.climbing) return true;
  const side = Math.sign(dx);
  const { low, high } = footing.ledges[ledge];
  const room = ((side > 0 ? high : low) - footing.placeOn(ledge, body, time)) * side;
  return room >= Math.abs(dx) + body.w / 2 + skidOf(rig, body, side, time);
}
