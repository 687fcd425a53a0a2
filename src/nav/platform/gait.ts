import type { Box } from '../../core/geometry.ts';
import type { Footing, Model } from './footing.ts';
import { Key } from './keys.ts';
import { copyBody, type PlatformBody } from './scene.ts';

/** What a body was seen to do, since a game's step function does not say. In cells and seconds. */
export interface Gait {
  speed: number;
  climbSpeed: number;
  /** The height of its highest jump, and the time to the top. */
  rise: number;
  riseTime: number;
  /** Whether it takes time to get up to speed, so that a run-up counts. */
  hasMomentum: boolean;
}

const TRIAL_SECONDS = 2;

/** Runs, climbs and jumps from everywhere, and keeps the best. */
export function measureGait({ level, step, hz }: Model, footing: Footing): Gait {
  const gait = { speed: 0, climbSpeed: 0, rise: 0, riseTime: 0, hasMomentum: false };
  const scene = { level, lifts: [], time: 0 };
  let firstSpeed = 0;
  const hold = (start: PlatformBody, keys: number, goesOn: (dx: number, dy: number, tick: number) => boolean): void => {
    const body = copyBody(start);
    for (let tick = 1; tick <= TRIAL_SECONDS * hz; tick++) {
      const { x, y } = body;
      step(body, keys, 1 / hz, scene);
      if (!goesOn(body.x - x, body.y - y, tick)) return;
    }
  };
  for (const spot of footing.spots) {
    const { kind } = footing.ledges[spot.ledge];
    if (kind === 'lift') continue;
    const body = footing.bodyAt(spot.ledge, footing.placeOn(spot.ledge, spot, 0));
    let [rise, latest] = [0, 0];
    hold(body, Key.jump, (_, dy, tick) => {
      rise -= dy;
      if (rise > gait.rise + 1e-9) [gait.rise, gait.riseTime] = [rise, tick / hz];
      return dy < 0;
    });
    hold(body, kind === 'ladder' ? Key.up : Key.right, (dx, dy, tick) => {
      const speed = (kind === 'ladder' ? -dy : dx) * hz;
      if (kind === 'ladder') gait.climbSpeed = Math.max(gait.climbSpeed, speed);
      else gait.speed = Math.max(gait.speed, speed);
      if (kind === 'floor' && tick === 1) firstSpeed = Math.max(firstSpeed, speed);
      return latest < (latest = speed);
    });
  }
  gait.hasMomentum = firstSpeed < 0.99 * gait.speed;
  gait.speed ||= 1;
  gait.climbSpeed ||= gait.speed;
  return gait;
}

/** No more than how far a body gets sideways before it has come down to `depth` below the top of its arc. */
export function rangeAt({ speed, rise, riseTime }: Gait, depth: number, mayRise: boolean): number {
  const fallSpeed = rise > 0.5 ? rise / riseTime : speed;
  return speed * ((mayRise ? 1.5 : 0.5) * riseTime + Math.max(0, depth) / fallSpeed);
}

/** False only when a body's centre cannot get into a box before it next lands, whatever the walls. */
export function mayReach(gait: Gait, body: PlatformBody, box: Box): boolean {
  const mayRise = body.onSurface || body.vy < 0;
  const depth = box.y + box.h / 2 - body.y + (mayRise ? gait.rise : 0);
  return depth >= 0 && Math.abs(body.x - box.x) - box.w / 2 <= rangeAt(gait, depth, mayRise);
}
