import type { Shape } from '../core/shapes.ts';
import type { Level } from './level.ts';

/** Covers the matching cells with rectangles: each run of a row, grown downwards while the run below is the same. */
function addRectangles(
  shapes: Shape[],
  { width, height }: Level,
  role: string,
  matches: (cell: number) => boolean,
): void {
  const above = new Array<(Shape & { type: 'rect' }) | undefined>(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const left = x;
      while (x < width && matches(y * width + x)) x++;
      if (x === left) continue;
      const rect = above[left];
      if (rect && rect.width === x - left && rect.y + rect.height === y) rect.height++;
      else shapes.push((above[left] = { type: 'rect', role, x: left, y, width: x - left, height: 1 }));
    }
  }
}

/**
 * A level's terrain as rectangles in cells, in the order in which to draw them. A role is a terrain's name, or `cost`
 * for cells that cost more than 1.
 */
export function levelShapes(level: Level): Shape[] {
  const { terrain, terrainNames, costs } = level;
  const shapes: Shape[] = [];
  if (costs) addRectangles(shapes, level, 'cost', (cell) => costs[cell] > 1);
  const present = terrain.reduce((all, bits) => all | bits, 0);
  terrainNames.forEach((name, index) => {
    const bit = 1 << index;
    if (present & bit) addRectangles(shapes, level, name, (cell) => (terrain[cell] & bit) !== 0);
  });
  return shapes;
}
