import { hash } from '../core/hash.ts';
import type { Level } from './level.ts';

/** What a save knows its level by. */
export function groundPrint({ width, terrain }: Pick<Level, 'width' | 'terrain'>): string {
  return hash([width, terrain]);
}

export function objectsPrint(objects: Level['objects']): string {
  return hash(
    objects.map(({ id, type, shape, x, y, w, h, points, fields }) => [id, type, shape, x, y, w, h, points, fields]),
  );
}

/** What a bake knows it by. Where a level is saved, and how its file is laid out, do not count. */
export function levelPrints(
  level: Pick<Level, 'width' | 'height' | 'terrain' | 'terrainNames' | 'costs' | 'objects'>,
): Record<string, string> {
  const { width, height, terrain, terrainNames, costs, objects } = level;
  return {
    size: hash([width, height]),
    terrain: hash([terrainNames, terrain]),
    costs: hash(costs),
    objects: objectsPrint(objects),
  };
}
