import type { Cast } from '../character/cast/cast.ts';
import type { Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import { layoutOf } from '../level/layout.ts';
import type { Level } from '../level/level.ts';
import { viewOf } from '../sim/level-view.ts';

/** Lines within one cell, as x and y from 0 to 1, that tell a terrain by more than its colour. */
const TEXTURES = new Map([
  ['water', [[0.15, 0.55, 0.32, 0.42, 0.5, 0.55, 0.68, 0.42, 0.85, 0.55]]],
  ['hazard', [[0.05, 0.9, 0.2, 0.3, 0.35, 0.9, 0.5, 0.3, 0.65, 0.9, 0.8, 0.3, 0.95, 0.9]]],
  ['ladder', [[0.25, 0, 0.25, 1], [0.75, 0, 0.75, 1], [0.25, 0.25, 0.75, 0.25], [0.25, 0.75, 0.75, 0.75]]],
  ['lowWall', [[0, 0.5, 1, 0.5], [0.3, 0, 0.3, 0.5], [0.7, 0.5, 0.7, 1]]],
  ['oneWay', [[0, 0.08, 1, 0.08]]],
]); // prettier-ignore
/** A larger level is never seen closely enough as a whole, and gets no lines for its cells. */
const MOST_CELLS = 20_000;

/** A level's terrain as it is seen, with the lines between its cells, and textures whose roles are such as `texture:water`. */
export function terrainShapes(level: Level): Shape[] {
  const view = viewOf(level);
  const { width, height, terrain, terrainNames, orientation } = level.drawn ?? level;
  const shapes = view.terrain();
  const ground: Shape[] = view.isSlanted
    ? shapes.filter(({ role }) => role === 'ground')
    : [{ type: 'rect', role: 'floor', x: 0, y: 0, width, height }];
  const rest = shapes.filter(({ role }) => role !== 'ground');
  if (width * height > MOST_CELLS || level.mesh) return [...ground, ...rest];
  const layout = layoutOf(level);
  const line = (role: string, points: Point[]): Shape => ({ type: 'line', role, points: points.map(view.place) });
  const cells = Array.from(terrain, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));
  const grid = view.isSlanted
    ? cells.map((cell) => line('grid', [...layout.cornersOf(cell), layout.cornersOf(cell)[0]]))
    : [
        ...cells.slice(1, width).map(({ x }) =>
          line(
            'grid',
            [0, height].map((y) => ({ x, y })),
          ),
        ),
        ...cells.slice(1, height).map((_, row) =>
          line(
            'grid',
            [0, width].map((x) => ({ x, y: row + 1 })),
          ),
        ),
      ];
  const size = orientation === 'hexagonal' ? 0.65 : 1;
  const textures = [...TEXTURES].flatMap(([name, lines]) => {
    const bit = 1 << terrainNames.indexOf(name);
    return cells
      .filter((_, index) => terrain[index] & bit && !(terrain[index] & 1))
      .flatMap((cell) => {
        const { x, y } = layout.centreOf(cell);
        const pointsOf = (pairs: number[]): Point[] =>
          pairs.flatMap((across, at) =>
            at % 2 ? [] : { x: x + (across - 0.5) * size, y: y + (pairs[at + 1] - 0.5) * size },
          );
        return lines.map((pairs) => line(`texture:${name}`, pointsOf(pairs)));
      });
  });
  return [...ground, ...(view.isSlanted ? [...rest, ...grid] : [...grid, ...rest]), ...textures];
}

/** The cells whose terrain a game has changed, such as by felling a wall, to draw over the level's own. They are in the cast's cells. */
export function changedTerrain({ graph, scenario: { level } }: Cast): Shape[] {
  const ground = level.mesh ? undefined : graph.data.ground;
  if (!ground) return [];
  const { width, hexes, terrain, changed } = ground;
  const side = level.width / width;
  return [...changed].flatMap((cell) =>
    ['ground', ...level.terrainNames.filter((_, bit) => terrain[cell] & (1 << bit))].map((role): Shape =>
      hexes
        ? { type: 'polygon', role, points: hexes.cornersOf(hexes.cellOf(cell)) }
        : {
            type: 'rect',
            role,
            x: (cell % width) * side,
            y: Math.floor(cell / width) * side,
            width: side,
            height: side,
          },
    ),
  );
}
