import type { Box, Point } from '../core/geometry.ts';
import { BLOCKS_WALKING, type Level } from '../level/level.ts';
import { type BodyPathOptions, cellsAcross, findBodyPath } from '../nav/follow/body-path.ts';
import { createGrid, type Grid } from '../nav/grid.ts';
import type { PathResult } from '../nav/path-result.ts';
import { createPathfinder, type Pathfinder } from '../nav/pathfinder.ts';
import { canSweep } from '../nav/sweep.ts';
import type { Chart } from '../sense/chart.ts';

/** Paths over the ground that a character knows of: the whole level, or what it has charted. */
export class Wayfinder {
  readonly grid: Grid;
  private readonly level: Level;
  private readonly finders = new Map<number, Pathfinder>();
  private readonly leastCost: number;

  private constructor(level: Level, grid: Grid) {
    this.level = level;
    this.grid = grid;
    this.leastCost = level.costs?.reduce((least, cost) => Math.min(least, cost)) ?? 1;
  }

  static fromMap(level: Level): Wayfinder {
    return new Wayfinder(level, createGrid(level));
  }

  /** What has not been seen counts as solid. */
  static fromChart(level: Level, chart: Chart): Wayfinder {
    const { width } = level;
    const terrain = level.terrain.map((bits, cell) =>
      chart.hasSeen(cell % width, Math.floor(cell / width)) ? bits : BLOCKS_WALKING,
    );
    return new Wayfinder(level, createGrid({ ...level, terrain }));
  }

  reveal(cells: readonly Point[]): void {
    const { terrain, width } = this.level;
    for (const { x, y } of cells) this.grid.setSolid(x, y, (terrain[y * width + x] & BLOCKS_WALKING) !== 0);
  }

  /** `barred` cells are solid for this search alone. */
  find(body: Box, goal: Point, barred: readonly Point[], options: BodyPathOptions): PathResult {
    const { grid } = this;
    const size = cellsAcross(body);
    const finder = this.finders.get(size) ?? createPathfinder(grid, { size });
    this.finders.set(size, finder);
    const canCut = (from: Point, to: Point): boolean =>
      this.isCheap(body, from, to) && (options.canCut?.(from, to) ?? true);
    const closed = barred.filter(({ x, y }) => !grid.isSolid(x, y));
    for (const { x, y } of closed) grid.setSolid(x, y, true);
    const path = findBodyPath(finder, body, goal, { ...options, canCut });
    for (const { x, y } of closed) grid.setSolid(x, y, false);
    return path;
  }

  /** A short cut must not cross ground that the search would have gone round. */
  private isCheap(body: Box, from: Point, to: Point): boolean {
    const { costs, width } = this.level;
    return (
      costs === null || canSweep({ isSolid: (x, y) => costs[y * width + x] > this.leastCost }, { ...body, ...from }, to)
    );
  }
}
