import { type Box, boxOf } from '../../core/geometry.ts';
import type { Detector } from './scene.ts';

const WALLS = ['solid'];
/** The middle of a body: its outer tenth on each side may brush a wall unnoticed. */
const CORE = 0.8;
/** Besides the time to walk out, one that finds itself in a wall has so many seconds to notice; and so many in all. */
const SECONDS = { toNotice: 1, most: 10 };

/** In a wall or a shut door: it has walked in up to its middle, or has not stepped out in good time. */
export const inWall: Detector = (body, scene) => {
  const isIn = (box: Box): boolean => scene.meetsTerrain(box, WALLS) || scene.shutDoorAt(box, body) !== undefined;
  let [ticks, walkedIn] = [0, false];
  return () => {
    const { x, y, dx, dy } = body;
    const core = boxOf(body);
    core.w *= CORE;
    core.h *= CORE;
    if (body.isHeld || body.crossing !== null || !isIn(core)) {
      ticks = 0;
      return undefined;
    }
    if (ticks++ === 0) walkedIn = body.placedAt < scene.tick && !isIn({ ...core, x: x - dx, y: y - dy });
    const door = scene.shutDoorAt(core, body);
    // A door may have shut just after it stepped in.
    const isDeep = walkedIn && (!door || ticks > 1) && isIn({ ...core, w: 0, h: 0 });
    const seconds = Math.min(SECONDS.most, SECONDS.toNotice + (body.size + 1) / body.topSpeed);
    if (!isDeep && ticks <= scene.ticksIn(seconds, 3)) return undefined;
    return door ? { does: `is inside the shut ${door.id}`, other: door } : { does: 'is inside a wall' };
  };
};
