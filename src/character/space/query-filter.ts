import type { Box } from '../../core/geometry.ts';
import { EVERY_KEY } from '../../nav/graph/graph-steps.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { Access, Traveller } from '../../nav/graph/types.ts';
import type { Travel } from '../scenario/travel.ts';

/** Something in the way, as it was at one moment. */
export interface Obstacle extends Box {
  id: string;
}

/** Where one body can go: by its size and abilities, the doors that it cannot open, and the map that it has. */
export interface QueryFilter {
  graph: Graph;
  size: number;
  travel: Travel;
  /** Doors of the graph that it cannot pass. */
  doors: readonly string[];
  /** Other things to keep clear of. */
  boxes: readonly Obstacle[];
}

/** A copy of a thing's id and box, for routes to avoid. */
export function obstacleOf({ id, x, y, z, w, h }: Obstacle): Obstacle {
  return z === undefined ? { id, x, y, w, h } : { id, x, y, z, w, h };
}

function isSameBox(a: Box, b: Box): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w && a.h === b.h;
}

export function isSameFilter(a: QueryFilter, b: QueryFilter): boolean {
  if (a.graph !== b.graph || a.size !== b.size || a.travel !== b.travel) return false;
  if (a.doors.length !== b.doors.length || a.boxes.length !== b.boxes.length) return false;
  return a.doors.every((id, at) => id === b.doors[at]) && a.boxes.every((box, at) => isSameBox(box, b.boxes[at]));
}

/** A query filter's body, as a graph's searches take it. */
export function travellerOf({ size, travel: { abilities, bias } }: QueryFilter): Traveller {
  return { size, abilities, bias };
}

/** A query filter's doors and obstacles, as a graph's searches take them. */
export function accessOf({ doors, boxes }: QueryFilter): Access {
  return { keys: EVERY_KEY, avoid: { doors, boxes } };
}
