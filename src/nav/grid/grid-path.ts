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

/**
 * Pulls a path tight wherever the ground costs the same, so it never gets dearer. Given real `ends`, the path is a
 * point's, through the centres of cells; otherwise it is the whole body's, from cell to cell.
 */
export function pullTight(body: BodyCells, nodes: readonly number[], cost: number, ends?: [Point, Point?]): Path {
  const { points, rates } = chainOf(body, nodes);
  let length = cost;
  const centres = points.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
  if (ends !== undefined) {
    const [from, to] = ends;
    rates.unshift(body.costOf(nodes[0]));
    centres.unshift({ x: from.x, y: from.y });
    length += distance(from, centres[1]) * body.costOf(nodes[0]);
    if (to !== undefined) {
      const rate = body.costOf(nodes[nodes.length - 1]);
      length += distance(to, centres[centres.length - 1]) * rate;
      rates.push(rate);
      centres.push({ x: to.x, y: to.y });
    }
  }
  // A point gets a little breadth, or it could slip between two walls that meet at a corner.
  const side = ends === undefined ? 1 : 1e-6;
  const kept = [0];
  for (let first = 0, last = 1; first < rates.length; first = last++) {
    const rate = rates[first];
    if (rate === undefined) {
      kept.push(last);
      continue;
    }
    for (length -= rate * distance(centres[first], centres[last]); rates[last] === rate; last++) {
      length -= rate * distance(centres[last], centres[last + 1]);
    }
    const walls = {
      isSolid: (x: number, y: number) => !body.isPlain(x, y) || body.costOf(y * body.cells.width + x) > rate,
    };
    for (const corner of straighten(first, last, (a, b) =>
      canSweep(walls, { ...centres[a], w: side, h: side }, centres[b]),
    )) {
      length += rate * distance(centres[kept[kept.length - 1]], centres[corner]);
      kept.push(corner);
    }
  }
  const all = kept.map((index) => (ends === undefined ? points : centres)[index]);
  return {
    points: all.filter((point, index) => index === 0 || distance(point, all[index - 1]) > 0),
    length: Math.max(0, length),
  };
}
