import { placeOf, type Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import type { HexLayout } from '../level/hex-layout.ts';
import { cellEdgeType } from './graph/cell-parts.ts';
import { STEP } from './graph/graph-steps.ts';
import type { Graph } from './graph/graph.ts';
import type { Ground } from './graph/ground.ts';
import type { Route } from './graph/types.ts';
import type { Path, PathResult } from './path-result.ts';
import type { FlowField } from './queries/flow-field.ts';

/** The radius of the dot that marks a point. */
const DOT = 0.15;

/** How much of a step an arrow of a flow field covers. */
const ARROW = 0.6;

function line(role: string, points: readonly Point[], shift = 0): Shape {
  return { type: 'line', role, points: points.map((at) => ({ ...placeOf(at), x: at.x + shift, y: at.y + shift })) };
}

/** The two strokes at the far end of an arrow. */
function arrowhead(from: Point, to: Point, length: number): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const scale = length / (Math.sqrt(dx * dx + dy * dy) || 1);
  const barb = (side: number): Point => ({
    x: to.x - (dx + (side * dy) / 2) * scale,
    y: to.y - (dy - (side * dx) / 2) * scale,
  });
  return [barb(1), to, barb(-1)];
}

/**
 * A graph from above. Edges have the role `edge:TYPE`, or `edge:closed` when closed or locked, and added points the
 * role `point`. Between a level's cells, diagonals are left out and edges in line are joined.
 */
export function graphShapes(graph: Graph): Shape[] {
  const { data } = graph;
  const shapes = data.ground === undefined ? [] : cellShapes(graph, data.ground);
  for (const { id, from, to, type, via, oneWay, door } of data.edges) {
    const role =
      data.closed.has(id) || (door !== undefined && data.doorState(door) === 'locked') ? 'edge:closed' : `edge:${type}`;
    const points = [data.positionOf(from), ...via, data.positionOf(to)];
    shapes.push(line(role, points));
    if (oneWay) shapes.push(line(role, arrowhead(points[points.length - 2], points[points.length - 1], 2 * DOT)));
  }
  for (const { x, y } of data.points) shapes.push({ type: 'circle', role: 'point', x, y, radius: DOT });
  return shapes;
}

function isInLine(hexes: HexLayout, first: number, middle: number, last: number): boolean {
  return hexes.wayBetween(first, middle) === hexes.wayBetween(middle, last);
}

function cellShapes(graph: Graph, ground: Ground): Shape[] {
  const { data } = graph;
  const anyone = graph.anyone();
  const runs: { role: string; from: number; to: number }[] = [];
  // The runs that may yet go on, by their last cell: for each direction that is drawn.
  const growing = Array.from({ length: ground.hexes ? 3 : 2 }, () => new Map<number, (typeof runs)[0]>());
  for (let cell = 0; cell < ground.cellCount; cell++) {
    anyone.offerSteps(cell, false, {
      add(next, _, how) {
        const edge = how < 0 && next > cell ? ground.edgeBetween(cell, next, how !== STEP) : -1;
        if (edge < 0 || edge % 4 >= growing.length) return;
        const locked = [cell, next].some((end) =>
          anyone.doorsAt(end).some((door) => data.doorState(door) === 'locked'),
        );
        const role =
          locked || data.closed.has(edge)
            ? 'edge:closed'
            : `edge:${cellEdgeType(anyone.footprints[cell] | anyone.footprints[next], how)}`;
        let run = growing[edge % 4].get(cell);
        if (run?.role === role && how === STEP && (!ground.hexes || isInLine(ground.hexes, run.from, cell, next)))
          run.to = next;
        else runs.push((run = { role, from: cell, to: next }));
        if (how === STEP) growing[edge % 4].set(next, run);
      },
    });
    for (const ends of growing) ends.delete(cell);
  }
  // Leaps lie over the flights that cross the same gaps.
  const isLeap = ({ role }: { role: string }): number => Number(role === 'edge:jump' || role === 'edge:vault');
  return runs
    .sort((a, b) => isLeap(a) - isLeap(b))
    .map(({ role, from, to }) => line(role, [data.positionOf(from), data.positionOf(to)]));
}

/**
 * A path, with the role `path`; a route's special legs are drawn over it as `edge:TYPE`. `shift` is added to x and y:
 * give half the body's size for a path of cells.
 */
export function pathShapes(path: Path | Route | PathResult | PathResult<Route>, shift = 0): Shape[] {
  if (!('points' in path)) return [];
  const { points } = path;
  const legs = 'legs' in path ? path.legs : [];
  const special = legs.flatMap(({ type }, leg) =>
    type === 'walk' ? [] : [line(`edge:${type}`, points.slice(leg, leg + 2), shift)],
  );
  return [line('path', points, shift), ...special];
}

/** An arrow for each step of a flow field, with the role `flow`. `shift` is as for `pathShapes`. */
export function flowShapes<P extends Path, At>(field: FlowField<P, At>, shift = 0): Shape[] {
  return Array.from(field.steps(), ([from, to]) => {
    const tip = { x: from.x + (to.x - from.x) * ARROW, y: from.y + (to.y - from.y) * ARROW };
    return line('flow', [from, tip, ...arrowhead(from, tip, DOT)], shift);
  });
}
