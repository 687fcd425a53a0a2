import type { Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import { layoutOf, type Level, planLevel } from '../level/index.ts';
import { checkOnMap } from '../nav/checks.ts';
import { nodesAlong } from '../nav/grid/grid-path.ts';
import {
  type Bake,
  bakeGraph,
  createGrid,
  createHexGrid,
  createPathfinder,
  findPath,
  type PathResult,
  pathShapes,
  type RouteResult,
} from '../nav/index.ts';
import { graphOptions } from './level-graph.ts';

interface Request {
  from: Point;
  to: Point;
  moves: string;
  size: number;
  abilities?: string[];
  nearest?: boolean;
}

interface Answer {
  path: PathResult | RouteResult;
  why?: string;
}

function withPoints<R extends Answer['path']>(path: R, change: (points: Point[]) => Point[]): R {
  return path.status === 'none' ? path : { ...path, points: change(path.points) };
}

/** Its points are positions in the plan. */
function searchPlan(level: Level, bake: Bake | undefined, request: Request): Answer {
  const { size, abilities, nearest } = request;
  const layout = layoutOf(level);
  const [from, to] = [request.from, request.to].map((cell) => layout.centreOf(cell));
  if (abilities || (layout.hexes && (size > 1 || request.moves === 'any'))) {
    const graph = abilities
      ? (bake?.graph ?? bakeGraph(level, graphOptions(level)))
      : bakeGraph({ ...level, objects: [] });
    const traveller = { size, abilities: abilities ?? ['swim', 'ladder'] };
    const path = graph.find(from, to, traveller, { nearest });
    return { path, why: path.status === 'found' ? undefined : graph.explain(from, to, traveller)?.text };
  }
  if (layout.hexes) {
    const path = findPath(createHexGrid(level), request.from, request.to, { nearest });
    return { path: withPoints(path, (cells) => cells.map((cell) => layout.centreOf(cell))) };
  }
  const moves = request.moves === 'any' ? 'any' : request.moves === '4' ? 4 : 8;
  const grid = bake?.grid ?? createGrid(planLevel(level));
  const finder = (moves === 8 && size === 1 ? bake?.finders[0] : undefined) ?? createPathfinder(grid, { moves, size });
  const inset = moves === 'any' && size === 1 ? 0 : 0.5;
  const [start, goal] = [from, to].map(({ x, y }) => ({ x: x - inset, y: y - inset }));
  const everyStep = (turns: Point[]): Point[] =>
    nodesAlong(turns, grid.width).map((node) => ({ x: node % grid.width, y: Math.floor(node / grid.width) }));
  const path = withPoints(findPath(finder, start, goal, { nearest }), (turns) =>
    (moves === 'any' ? turns : everyStep(turns)).map(({ x, y }) => ({ x: x + inset, y: y + inset })),
  );
  return { path };
}

/** A path on a hex or staggered map. Its ends and its points are cells of the level's rows. */
export function searchStaggered(level: Level, bake: Bake | undefined, request: Request): Answer & { shapes: Shape[] } {
  const layout = layoutOf(level);
  for (const end of ['from', 'to'] as const) checkOnMap(end, request[end].x, request[end].y, level);
  const { path, why } = searchPlan(level, bake, request);
  const mark = (role: string, cell: Point): Shape => ({ type: 'circle', role, ...layout.centreOf(cell), radius: 0.4 });
  return {
    path: withPoints(path, (points) => points.map((point) => layout.cellAt(point))),
    why,
    shapes: [...pathShapes(path), mark('start', request.from), mark('goal', request.to)],
  };
}
