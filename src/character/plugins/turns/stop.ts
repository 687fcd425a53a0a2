/** A node that can be reached, what that costs, and the one before it. */
export interface Stop {
  node: number;
  cost: number;
  before: Stop | null;
}

/** The nodes to enter on the way to a stop. */
export function pathTo(stop: Stop): number[] {
  const path: number[] = [];
  for (let at = stop; at.before; at = at.before) path.push(at.node);
  return path.reverse();
}
