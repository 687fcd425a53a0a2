import { Regions } from '../search/regions.ts';
import type { Body } from './body.ts';
import type { GraphData } from './graph-data.ts';
import { GraphSteps, plainPermit } from './graph-steps.ts';

/** The tag of a crossing lists its doors, so that locks and keys need no new labels. */
export type GraphRegions = Regions<readonly string[]>;

/** Floods a graph for one body. Regions end at doorways and one-way edges. */
export function labelGraph(data: GraphData, body: Body): GraphRegions {
  const network = new GraphSteps(data, body, plainPermit('doors'));
  const regions: GraphRegions = new Regions(data.pointCount);
  const { labels } = regions;
  const crossings: [from: number, to: number, doors: readonly string[]][] = [];
  const waiting: number[] = [];
  const hasDoors = data.doors.size > 0;
  let node = 0;
  const flood = {
    add(next: number, _: number, how: number): void {
      if (how >= 0 || hasDoors) {
        const doors = network.doorsEntered(node, next, how);
        const oneWay = how >= 0 && data.edges[how - data.firstEdge].oneWay;
        if (oneWay || doors.length > 0 || network.doorsEntered(next, node, how).length > 0) {
          crossings.push([node, next, doors]);
          return;
        }
      }
      if (labels[next] !== 0) return;
      labels[next] = regions.count;
      waiting.push(next);
    },
  };
  for (let seed = 0; seed < labels.length; seed++) {
    if (labels[seed] !== 0 || !network.canStand(seed)) continue;
    labels[seed] = ++regions.count;
    for (let next: number | undefined = seed; next !== undefined; next = waiting.pop()) {
      network.offerSteps((node = next), false, flood);
    }
  }
  for (const [from, to, doors] of crossings) regions.link(from, to, doors);
  return regions;
}
