import { distance, type Point } from '../../core/geometry.ts';
import type { Graph } from '../graph/graph.ts';
import type { Place, Route } from '../graph/types.ts';
import { nodesAlong } from '../grid/grid-path.ts';
import type { GridSpace } from '../grid/grid-space.ts';
import type { PathResult } from '../path-result.ts';
import type { Pathfinder } from '../pathfinder.ts';
import type { Finder } from '../search/space.ts';
import { straighten } from '../search/straighten.ts';
import { canSweep } from '../sweep.ts';

/** A point gets a little breadth, or it could slip between two walls that meet at a corner. */
const POINT_SIDE = 1e-6;

/**
 * Pulls one of a finder's paths tight: it joins points by straight lines at any angle, wherever the whole body clears
 * the walls and the ground costs no more. Portals and one-way cells stay as they were. A graph's route is
 * given back as it is, since a graph pulls its own routes tight wherever it knows the ground between its points.
 */
export function smoothPath<R extends PathResult>(finder: Pathfinder | Finder<Route, Place> | Graph, path: R): R {
  if (path.status === 'none' || !('space' in finder) || 'legs' in path) return path;
  const { space } = finder as Pathfinder;
  space.catchUp();
  for (const point of path.points) space.resolve(point, 'A point of the path');
  if (space.moves === 'any' && space.cells.isUniform) return path;
  const points = everyStep(space, path.points);

  const { inset, cells } = space;
  // Among the nodes a body is one cell wide.
  const side = inset > 0 ? POINT_SIDE : 1;
  const centres = points.map(({ x, y }) => ({ x: x + 0.5 - inset, y: y + 0.5 - inset }));
  const rates = points.slice(1).map((to, leg) => rateOf(space, points[leg], to));
  const kept = [0];
  let { length } = path;
  for (let first = 0, last = 1; first < rates.length; first = last++) {
    const rate = rates[first];
    if (rate === undefined) {
      kept.push(last);
      continue;
    }
    while (rates[last] === rate) last++;
    for (let leg = first; leg < last; leg++) length -= rate * distance(points[leg], points[leg + 1]);
    const isSolid = (x: number, y: number): boolean => !space.isPlain(x, y) || space.costOf(y * cells.width + x) > rate;
    for (const corner of straighten(first, last, (a, b) =>
      canSweep({ isSolid }, { ...centres[a], w: side, h: side }, centres[b]),
    )) {
      length += rate * distance(points[kept[kept.length - 1]], points[corner]);
      kept.push(corner);
    }
  }
  return { ...path, points: kept.map((index) => points[index]), length: Math.max(0, length) };
}

/** A path with every cell on its way filled in. Legs that run at other angles are left whole. */
function everyStep(space: GridSpace, turns: readonly Point[]): Point[] {
  const { inset, cells } = space;
  const cellOf = ({ x, y }: Point): Point => ({ x: x - inset, y: y - inset });
  return turns.flatMap((turn, index) => {
    const [from, to] = [turns[index - 1] ?? turn, turn].map(cellOf);
    const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    const inLine = [from.x, from.y, dx, dy].every(Number.isInteger) && (dx === 0 || dy === 0 || dx === dy);
    if (index === 0 || !inLine || cells.portalsFrom.has(from.y * cells.width + from.x)) return [turn];
    return nodesAlong([from, to], cells.width)
      .slice(1)
      .map((node) => space.positionOf(node));
  });
}

/** The cost of a unit of distance on a leg, or undefined when it is a portal. */
function rateOf(space: GridSpace, from: Point, to: Point): number | undefined {
  const [start, end] = [space.locate(from), space.locate(to)];
  if (start < 0 || end < 0) return undefined;
  const portal = space.cells.portalsFrom.get(start)?.find((each) => each.to === end && each.to !== start);
  const costs: number[] = [];
  if (portal !== undefined) space.offerSteps(start, false, { add: (next, cost) => next === end && costs.push(cost) });
  return portal?.cost === Math.min(...costs) ? undefined : space.costOf(end);
}
