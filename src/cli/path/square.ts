import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Level } from '../../level/level.ts';
import {
  type Bake,
  bakeGraph,
  createGrid,
  createPathfinder,
  findPath,
  type Graph,
  type Grid,
  type Pathfinder,
  pathShapes,
  type Traveller,
} from '../../nav/index.ts';
import { graphOptions } from '../level-graph.ts';
import type { Answer, Question } from './question.ts';

export function endShapes(start: Point, goal: Point, radius = 0.4): Shape[] {
  return [
    { type: 'circle', role: 'start', ...start, radius },
    { type: 'circle', role: 'goal', ...goal, radius },
  ];
}

/** A bake's own finder, if that answers the question. */
export function finderFor(grid: Grid, bake: Bake | undefined, { size, ...question }: Question): Pathfinder {
  const moves = question.moves === 'any' ? 'any' : question.moves === '4' ? 4 : 8;
  return (moves === 8 && size === 1 ? bake?.finders[0] : undefined) ?? createPathfinder(grid, { moves, size });
}

export function searchGraph(
  graph: Graph,
  from: Point,
  to: Point,
  traveller: Traveller,
  nearest?: boolean,
): Omit<Answer, 'shapes'> {
  const path = graph.find(from, to, traveller, { nearest });
  return { path, why: path.status === 'found' ? undefined : graph.explain(from, to, traveller)?.text };
}

/** A path on a map of squares: over its graph if abilities are given, or else over its grid. */
export function searchSquares(level: Level, bake: Bake | undefined, question: Question): Answer {
  const { from, to, moves, size, abilities, nearest } = question;
  if (abilities) {
    const [start, goal] = [from, to].map(({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 }));
    const graph = bake?.graph ?? bakeGraph(level, graphOptions(level));
    const found = searchGraph(graph, start, goal, { size, abilities }, nearest);
    return { ...found, shapes: [...pathShapes(found.path), ...endShapes(start, goal)] };
  }
  const path = findPath(finderFor(bake?.grid ?? createGrid(level), bake, question), from, to, { nearest });
  const toCentre = moves === 'any' && size === 1 ? 0 : size / 2;
  const [start, goal] = [from, to].map(({ x, y }) => ({ x: x + toCentre, y: y + toCentre }));
  return { path, shapes: [...pathShapes(path, toCentre), ...endShapes(start, goal)] };
}
