import { checkAmount } from '../checks.ts';
import type { Path } from '../path-result.ts';
import type { Finder, Position } from '../search/space.ts';

export interface Reached extends Position {
  cost: number;
}

/** Every cell or point that can be reached for at most `cost`, cheapest first and then row by row. */
export function findReachable<P extends Path, At>(finder: Finder<P, At>, from: At, cost: number): Reached[] {
  const { space } = finder;
  checkAmount('cost', cost);
  space.catchUp();
  space.resolve(from, 'from');
  const start = space.locate(from, 'start');
  if (start < 0) return [];
  const { frontier } = space;
  frontier.begin(space, [start]);
  frontier.run(space, false, Infinity, cost);
  const { nodes, costs, settled } = frontier;
  return Array.from({ length: frontier.count }, (_, slot) => slot)
    .filter((slot) => settled[slot] === 1)
    .sort((a, b) => costs[a] - costs[b] || nodes[a] - nodes[b])
    .map((slot) => ({ ...space.positionOf(nodes[slot]), cost: costs[slot] }));
}
