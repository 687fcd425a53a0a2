import { distance, type Point } from '../../core/geometry.ts';
import type { Path } from '../path-result.ts';
import { straighten } from '../search/straighten.ts';
import { canSweep } from '../sweep.ts';
import type { BodyCells } from './body-cells.ts';

/** A path that is being put together. `rates[i]` is the cost of a unit of leg i, or undefined for a portal. */
interface Chain {
  points: Point[];
  rates: (number | undefined)[];
}

function chainOf(body: BodyCells, nodes: readonly number[]): Chain {
  const { width, portalsFrom } = body.cells;
  const rates = nodes.slice(1).map((node, index) => {
    const portal = portalsFrom.get(nodes[index])?.find(({ to }) => to === node);
    let ways = 0;
    let cheapest = Infinity;
    if (portal !== undefined) {
      body.offerSteps(portal.from, false, {
        add(next, cost) {
          if (next === node) [ways, cheapest] = [ways + 1, Math.min(cheapest, cost)];
        },
      });
    }
    return portal !== undefined && (ways === 1 || portal.cost === cheapest) ? undefined : body.costOf(node);
  });
  return { points: nodes.map((node) => ({ x: node % width, y: (node / width) | 0 })), rates };
}

/** The start, every turn, both ends of each portal, and the goal. */
export function turnsOf(body: BodyCells, nodes: readonly number[]): Point[] {
  const { width, portalsFrom } = body.cells;
  const turns = (before: number, node: number, next: number): boolean =>
    node - before !== next - node || (node % width) - (before % width) !== (next % width) - (node % width);
  return nodes
    .filter((node, index) => {
      if (index === 0 || index === nodes.length - 1) return true;
      const before = nodes[index - 1];
      return turns(before, node, nodes[index + 1]) || portalsFrom.has(node) || portalsFrom.has(before);
    })
    .map((node) => ({ x: node % width, y: (node / width) | 0 }));
}

/** Every node along a path whose legs are straight or diagonal. */
export function nodesAlong(points: readonly Point[], width: number): number[] {
  let { x, y } = points[0];
  const nodes = [y * width + x];
  for (const to of points) {
    while (x !== to.x || y !== to.y) nodes.push((y += Math.sign(to.y - y)) * width + (x += Math.sign(to.x - x)));
  }
  return nodes;
}

/** Pulls a path tight wherever the ground costs the same, so it never gets dearer. `ends` are real positions. */
export function pullTight(
  body: BodyCells,
  nodes: readonly number[],
  cost: number,
  ends?: [Point, Point?],
  isPoint = false,
): Path {
  const { points, rates } = chainOf(body, nodes);
  let length = cost;
  if (isPoint) for (const point of points) [point.x, point.y] = [point.x + 0.5, point.y + 0.5];
  const [from, to] = ends ?? [];
  if (from !== undefined) {
    const rate = body.costOf(nodes[0]);
    length += distance(from, points[0]) * rate;
    rates.unshift(rate);
    points.unshift({ x: from.x, y: from.y });
  }
  if (to !== undefined) {
    const rate = body.costOf(nodes[nodes.length - 1]);
    length += distance(to, points[points.length - 1]) * rate;
    rates.push(rate);
    points.push({ x: to.x, y: to.y });
  }
  // Among the nodes a body is one cell wide. A point gets a little breadth, or it could slip between two corners.
  const side = isPoint ? 1e-6 : 1;
  const centres = isPoint ? points : points.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
  const kept = [0];
  for (let first = 0, last = 1; first < rates.length; first = last++) {
    const rate = rates[first];
    if (rate === undefined) {
      kept.push(last);
      continue;
    }
    while (rates[last] === rate) last++;
    for (let leg = first; leg < last; leg++) length -= rate * distance(points[leg], points[leg + 1]);
    const isSolid = (x: number, y: number): boolean =>
      !body.isPlain(x, y) || body.costOf(y * body.cells.width + x) > rate;
    const canCut = (a: number, b: number): boolean =>
      canSweep({ isSolid }, { ...centres[a], w: side, h: side }, centres[b]);
    for (const corner of straighten(first, last, canCut)) {
      length += rate * distance(points[kept[kept.length - 1]], points[corner]);
      kept.push(corner);
    }
  }
  const corners = kept.map((index) => points[index]);
  return {
    points: corners.filter((point, index) => index === 0 || distance(point, corners[index - 1]) > 0),
    length: Math.max(0, length),
  };
}
