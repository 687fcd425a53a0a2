import type { Box, Point } from '../../../core/geometry.ts';
import { direction } from '../../../core/maths.ts';

/** In cells: how far a way out of an outline is looked for, and how finely. */
const LOOK = { far: 4, fine: 1 / 16 };

const WAYS_OUT = [270, 225, 315, 180, 0, 135, 45, 90].map((degrees) => direction(degrees));

/** A place near a box that is among outlines. A body is most often put with its feet in the ground, so up comes first. */
export function nearestClear({ x, y, w, h }: Box, isIn: (box: Box) => boolean): Point | undefined {
  for (let up = 0; up <= h; up += LOOK.fine) if (!isIn({ x, y: y - up, w, h })) return { x, y: y - up };
  for (let out = LOOK.fine; out <= LOOK.far; out += LOOK.fine) {
    const free = WAYS_OUT.map((way) => ({ x: x + way.x * out, y: y + way.y * out })).find(
      (at) => !isIn({ ...at, w, h }),
    );
    if (free) return free;
  }
  return undefined;
}
