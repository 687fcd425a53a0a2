import type { Point } from '../../core/geometry.ts';
import type { Cells } from './cells.ts';

/** The first and last of some nodes, every turn, and both ends of each step that a portal might be. */
export function turnsOf({ width, portalsFrom }: Cells, nodes: readonly number[]): number[] {
  return nodes.filter((node, index) => {
    const before = nodes[index - 1];
    const next = nodes[index + 1];
    const straight =
      node - before === next - node && (node % width) - (before % width) === (next % width) - (node % width);
    return !straight || portalsFrom.has(node) || portalsFrom.has(before);
  });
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
