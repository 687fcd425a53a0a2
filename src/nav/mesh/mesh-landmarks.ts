import { Heap } from '../../core/heap.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

export const LANDMARKS = 6;

/**
 * Each waypoint's distance from a few that are far apart, `LANDMARKS` numbers to a waypoint. The difference between two
 * waypoints' numbers is a least cost that knows of walls and stairs. Every part of the graph has landmarks of its own.
 */
export function measureLandmarks(graph: VisibilityGraph, withLinks: boolean): Float64Array {
  const { count, cornerCount, x, y, z } = graph.waypoints;
  const size = withLinks ? count : cornerCount;
  // A walk that is tight at only one end counts too, which brings the distances close to the true ones.
  const walks = Array.from({ length: size }, (): number[] => []);
  for (let from = 0; from < size; from++)
    for (const to of graph.walksFrom(from).seen) {
      if (to >= size) continue;
      walks[from].push(to);
      walks[to].push(from);
    }
  const [heap, costs, parts] = [new Heap(), new Float64Array(size), new Int32Array(size).fill(-1)];
  const reach = (node: number, cost: number, part: number): void => {
    if (cost >= costs[node]) return;
    costs[node] = cost;
    parts[node] = part;
    heap.push(node, cost);
  };
  const spread = (): void => {
    while (heap.size > 0) {
      const cost = heap.lowest;
      const node = heap.pop();
      if (cost > costs[node]) continue;
      for (const to of walks[node]) {
        const dx = x[to] - x[node];
        const dy = y[to] - y[node];
        const dz = z[to] - z[node];
        reach(to, cost + Math.sqrt(dx * dx + dy * dy + dz * dz), parts[node]);
      }
      const end = node - cornerCount;
      if (end >= 0) reach(cornerCount + (end ^ 1), cost + graph.links[end >> 1].length, parts[node]);
    }
  };
  costs.fill(Infinity);
  for (let node = 0; node < size; node++) {
    if (parts[node] < 0) reach(node, 0, node);
    spread();
  }
  const table = new Float64Array(LANDMARKS * size);
  let nearest = costs.slice();
  for (let landmark = 0; landmark < LANDMARKS; landmark++) {
    const furthest = new Map<number, number>();
    parts.forEach((part, node) => {
      if (!(nearest[node] <= nearest[furthest.get(part) ?? -1])) furthest.set(part, node);
    });
    costs.fill(Infinity);
    for (const [part, node] of furthest) reach(node, 0, part);
    spread();
    costs.forEach((cost, node) => (table[LANDMARKS * node + landmark] = cost));
    nearest = nearest.map((least, node) => (landmark === 0 ? costs[node] : Math.min(least, costs[node])));
  }
  return table;
}
