import { Terrain } from '../../level/level.ts';
import { nodesAlong } from '../grid/grid-path.ts';
import { BitGrid } from '../uniform/bit-grid.ts';
import { JumpSearch } from '../uniform/jump-search.ts';
import type { GraphData } from './graph-data.ts';
import type { GraphSteps } from './graph-steps.ts';
import { CROSSINGS, GAPS, type Ground } from './ground.ts';

/** Whether, for one search, every cell of a graph is either open ground or no better than a wall. */
export function isPlain({ data, body, permit }: GraphSteps): boolean {
  const { ground } = data;
  if (ground === undefined || ground.plan.costs !== null || permit.points.size > 0 || permit.toll) return false;
  if (data.edges.length + data.points.length + data.doors.size + data.closed.size > 0) return false;
  const present = ground.presentTerrains;
  if (
    present & body.minded ||
    (present & Terrain.pit && body.jumpRate < Infinity) ||
    (present & Terrain.lowWall && body.vaultRate < Infinity)
  )
    return false;
  return [GAPS, Terrain.water, Terrain.ladder].every((bits) => !(present & bits) || body.stepRates[bits] === Infinity);
}

/** Jump point search for the bodies of one span, on a graph that is plain for them. */
export class PlainSearch {
  private readonly data: GraphData;
  private readonly ground: Ground;
  private readonly span: number;
  private readonly blocked: BitGrid;
  private readonly search: JumpSearch;
  private editsSeen = -Infinity;

  constructor(data: GraphData, ground: Ground, span: number) {
    this.data = data;
    this.ground = ground;
    this.span = span;
    this.blocked = new BitGrid(ground.width, ground.height);
    this.search = new JumpSearch(this.blocked);
  }

  /** The points of a cheapest way between two at which the body can stand. */
  find(start: number, goal: number): number[] | undefined {
    const { data, span, blocked } = this;
    const { width } = this.ground;
    if (this.editsSeen !== data.edits.count) {
      const footprints = this.ground.footprints(span);
      const points = data.edits.since(this.editsSeen)?.flatMap((point) => data.pointsAffectedBy(point, span >> 1));
      for (const point of points ?? footprints.keys())
        blocked.setSolid(point % width, (point / width) | 0, (footprints[point] & CROSSINGS) !== 0);
      this.editsSeen = data.edits.count;
    }
    const path = this.search.find(start % width, (start / width) | 0, goal % width, (goal / width) | 0);
    return path === null ? undefined : nodesAlong(path.points, width);
  }
}
