import type { Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import type { HexLayout } from './hex-layout.ts';
import { layoutOf } from './layout.ts';
import type { Level } from './level.ts';
import { planLevel } from './plan-level.ts';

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

/** Covers the matching hexes with a polygon for each straight run of them. */
function addHexes(shapes: Shape[], hexes: HexLayout, role: string, matches: (cell: number) => boolean): void {
  const isIn = (cell: number): boolean => cell >= 0 && matches(cell);
  for (let first = 0; first < hexes.width * hexes.height; first++) {
    if (!matches(first) || isIn(hexes.neighbour(first, 3))) continue;
    const run: Point[][] = [];
    for (let cell = first; isIn(cell); cell = hexes.neighbour(cell, 0)) run.push(hexes.cornersOf(hexes.cellOf(cell)));
    const out = [run[0][3], ...run.flatMap((corners) => [corners[4], corners[5]])];
    const back = [...run.reverse().flatMap((corners) => [corners[0], corners[1]]), run[run.length - 1][2]];
    shapes.push({ type: 'polygon', role, points: [...out, ...back] });
  }
}

/** All of a level's cells, with the role `ground`. */
export function groundShapes(level: Level): Shape[] {
  const shapes: Shape[] = [];
  painterOf(planLevel(level))(shapes, 'ground', () => true);
  return shapes;
}

/** It leaves out the squares that pad a staggered map. */
function painterOf(plan: Level): (shapes: Shape[], role: string, matches: (cell: number) => boolean) => void {
  const { drawn, width } = plan;
  if (!drawn) return (shapes, role, matches) => addRectangles(shapes, plan, role, matches);
  const layout = layoutOf(plan);
  const { hexes } = layout;
  if (hexes) return (shapes, role, matches) => addHexes(shapes, hexes, role, matches);
  const isOnMap = (cell: number): boolean => {
    const { x, y } = layout.cellAt({ x: cell % width, y: Math.floor(cell / width) });
    return x >= 0 && y >= 0 && x < drawn.width && y < drawn.height;
  };
  return (shapes, role, matches) => addRectangles(shapes, plan, role, (cell) => matches(cell) && isOnMap(cell));
}

/**
 * A level's terrain as rectangles in the plan, or polygons on a hex map, in the order in which to draw them. A role is
 * a terrain's name, or `cost` for cells that cost more than 1.
 */
export function levelShapes(level: Level): Shape[] {
  const plan = planLevel(level);
  const { terrain, terrainNames, costs } = plan;
  const paint = painterOf(plan);
  const shapes: Shape[] = [];
  if (costs) paint(shapes, 'cost', (cell) => costs[cell] > 1);
  const present = terrain.reduce((all, bits) => all | bits, 0);
  terrainNames.forEach((name, index) => {
    const bit = 1 << index;
    if (present & bit) paint(shapes, name, (cell) => (terrain[cell] & bit) !== 0);
  });
  return shapes;
}
