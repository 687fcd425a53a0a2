import type { Point } from '../core/geometry.ts';
import { direction } from '../core/maths.ts';
import { createNumbering } from './draft.ts';
import type { LevelObject, Region } from './level.ts';

const ROOM_NAME = /^(room|region|area|zone)s?$/i;
const ELLIPSE_CORNERS = 48;

function outlineOf({ shape, points, x, y, w, h }: LevelObject): Point[] | undefined {
  if (shape !== 'ellipse') return points;
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const along = direction((corner * 360) / ELLIPSE_CORNERS);
    return { x: x + (along.x * w) / 2, y: y + (along.y * h) / 2 };
  });
}

/** The objects with an area whose layer or type is `holder`, or by convention one such as "Rooms". */
export function findRegions(objects: readonly LevelObject[], holder?: string): Region[] {
  const holds = (name: string): boolean => (holder === undefined ? ROOM_NAME.test(name.trim()) : name === holder);
  const number = createNumbering();
  return objects
    .filter(({ type, layer, shape, w, h }) => (holds(type) || holds(layer)) && shape !== 'polyline' && w > 0 && h > 0)
    .map((object) => {
      const { name, x, y, w, h } = object;
      const points = outlineOf(object);
      return {
        name: name || number('region'),
        x: x - w / 2,
        y: y - h / 2,
        width: w,
        height: h,
        ...(points && { points }),
      };
    });
}
