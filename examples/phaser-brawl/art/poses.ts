import type { Figure } from './figures.ts';
import { outline, type Pen, rowsOf, stamp, stampTurned } from './pixels.ts';

/** The pixels below a figure's feet in its frame. */
export const FEET = 6;

/** How a figure's parts are put together for one frame. Angles are in degrees, and `swing` is the weapon's. */
interface Pose {
  legs?: number;
  lean?: number;
  crouch?: number;
  swing?: number;
  raise?: number;
  tumble?: number;
  isFierce?: boolean;
  isHurt?: boolean;
}

export const ANIMATIONS: Record<string, { frameRate: number; repeat: number; poses: Pose[] }> = {
  stand: { frameRate: 3, repeat: -1, poses: [{}, { crouch: 1 }] },
  walk: { frameRate: 10, repeat: -1, poses: [{ legs: 1 }, { crouch: 1 }, { legs: 2 }, { crouch: 1 }] },
  windup: {
    frameRate: 14,
    repeat: -1,
    poses: [-1, -2].map((lean) => ({ legs: 1, lean, crouch: 1, swing: -135, raise: 0.8, isFierce: true })),
  },
  // A charge's run.
  blow: { frameRate: 16, repeat: -1, poses: [1, 2].map((legs) => ({ legs, lean: 3, crouch: 1, swing: 0 })) },
  strike: {
    frameRate: 16,
    repeat: 0,
    poses: [-45, 0, 45].map((swing) => ({ legs: 1, lean: 2, crouch: 1, swing, raise: 0.1, isFierce: true })),
  },
  recover: { frameRate: 4, repeat: -1, poses: [1, 2].map((crouch) => ({ lean: 1, crouch, swing: 20 })) },
  hurt: { frameRate: 1, repeat: -1, poses: [{ legs: 2, lean: -2, swing: -45, isHurt: true }] },
  roll: { frameRate: 13, repeat: -1, poses: [90, 180, 270, 0].map((tumble) => ({ tumble })) },
};

export function drawPose(pen: Pen, figure: Figure, pose: Pose, eye: string): void {
  const { legs = 0, lean = 0, crouch = 0, swing = -90, raise = 0, tumble } = pose;
  const { weapon, hovers } = figure;
  const body = ((pose.isFierce && figure.fierce) || figure.body).replaceAll('e', pose.isHurt ? 'w' : eye);
  const [width, height] = [rowsOf(body)[0].length, rowsOf(body).length];
  const [left, floor] = [Math.round((pen.canvas.width - width) / 2), pen.canvas.height - FEET];
  const hips = floor - (hovers ?? rowsOf(figure.legs[0]).length);
  const [x, y] = [left + lean, hips - height + crouch];
  if (tumble !== undefined) {
    stampTurned(pen, body, [width >> 1, height >> 1], left + width / 2, floor - height / 2, tumble);
  } else {
    if (hovers) stamp(pen, figure.legs[legs || 2 * (crouch % 2)], x, y);
    else stamp(pen, figure.legs[legs], left, hips);
    stamp(pen, body, x, y);
    if (weapon?.isSwung)
      stampTurned(pen, weapon.picture, weapon.grip, x + weapon.hand[0], y + weapon.hand[1] * (1 - raise), swing);
    else if (weapon) stampTurned(pen, weapon.picture, weapon.grip, left + weapon.hand[0], y + weapon.hand[1], 0);
  }
  outline(pen);
}
