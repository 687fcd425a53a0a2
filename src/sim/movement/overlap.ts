import { distance, gap } from '../../core/geometry.ts';
import type { Body, Detector } from './scene.ts';

/** As shares of the smaller body's size: an overlap that shows if it lasts, and one that shows at once. */
const DEPTH = { lasting: 0.1, glaring: 0.5 };
/** How long is lasting, and how long bodies that were put on each other have to part. */
const SECONDS = { lasting: 0.5, grace: 1 };

/** Bodies may meet as boxes or as discs, so only what is an overlap for both counts. */
function depthOf(a: Body, b: Body): number {
  return Math.min(-gap(a, b), (a.size + b.size) / 2 - distance(a, b)) / Math.min(a.w, a.h, b.w, b.h);
}

/** Two solid bodies in one place. Time in which they are coming apart does not count. */
export const overlap: Detector = (body, scene) => {
  const [lasting, grace] = [scene.ticksIn(SECONDS.lasting, 2), scene.ticksIn(SECONDS.grace, 3)];
  const counts = ({ crossing, placedAt }: Body): boolean => crossing === null && scene.tick - placedAt > grace;
  let [ticks, before] = [0, Infinity];
  return () => {
    if (!body.traits.solid) return undefined;
    let other: Body | undefined;
    let depth = DEPTH.lasting;
    for (const near of counts(body) ? scene.solids.near(body) : [])
      if (counts(near) && depthOf(body, near) > depth) [other, depth] = [near, depthOf(body, near)];
    const isParting = depth < before - 1e-9;
    // The first tick after a grace has nothing to be compared with.
    const isFirst = other && scene.tick - Math.max(body.placedAt, other.placedAt) === grace + 1;
    before = depth;
    if (!other) ticks = 0;
    if (!other || isParting || isFirst) return undefined;
    return ++ticks >= lasting || depth > DEPTH.glaring ? { does: `overlaps ${other.id}`, other } : undefined;
  };
};
