import type { Point } from '../../core/geometry.ts';
import { layoutOf, type Level, planLevel } from '../../level/index.ts';
import { checkOnMap } from '../../nav/checks.ts';
import { nodesAlong } from '../../nav/grid/grid-path.ts';
import { type Bake, bakeGraph, createGrid, createHexGrid, findPath, pathShapes } from '../../nav/index.ts';
import { graphOptions } from '../level-graph.ts';
import type { Answer, Question } from './question.ts';
import { endShapes, finderFor, searchGraph } from './square.ts';

function withPoints<R extends Answer['path']>(path: R, change: (points: Point[]) => Point[]): R {
  return path.status === 'none' ? path : { ...path, points: change(path.points) };
}

/** Its points are positions in the plan. */
function searchPlan(level: Level, bake: Bake | undefined, question: Question): Omit<Answer, 'shapes'> {
  const { moves, size, abilities, nearest } = question;
  const layout = layoutOf(level);
  const [from, to] = [question.from, question.to].map((cell) => layout.centreOf(cell));
  if (abilities || (layout.hexes && (size > 1 || moves === 'any'))) {
    const graph = abilities
      ? (bake?.graph ?? bakeGraph(level, graphOptions(level)))
      : bakeGraph({ ...level, objects: [] });
    return searchGraph(graph, from, to, { size, abilities: abilities ?? ['swim', 'ladder'] }, nearest);
  }
  if (layout.hexes) {
    const path = findPath(createHexGrid(level), question.from, question.to, { nearest });
    return { path: withPoints(path, (cells) => cells.map((cell) => layout.centreOf(cell))) };
  }
  const grid = bake?.grid ?? createGrid(planLevel(level));
  const finder = finderFor(grid, bake, question);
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
export function searchStaggered(level: Level, bake: Bake | undefined, question: Question): Answer {
  const layout = layoutOf(level);
  for (const end of ['from', 'to'] as const) checkOnMap(end, question[end].x, question[end].y, level);
  const { path, why } = searchPlan(level, bake, question);
  return {
    path: withPoints(path, (points) => points.map((point) => layout.cellAt(point))),
    why,
    shapes: [...pathShapes(path), ...endShapes(layout.centreOf(question.from), layout.centreOf(question.to))],
  };
}
