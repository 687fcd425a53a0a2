import { Terrain } from '../../level/level.ts';
import { BitGrid } from '../uniform/bit-grid.ts';
import type { Body } from './body.ts';
import type { GraphData } from './graph-data.ts';
import { CROSSINGS, DOOR, type Ground } from './ground.ts';

const NONE: readonly number[] = [];

/**
 * A level as jump point search reads it, for one kind of body. A jump ends at a stop: a cell that has an added edge,
 * or that is on or beside anything but open ground and walls. Doors are stops in every state.
 */
export class JumpMap {
  readonly blocked: BitGrid;
  readonly stops: BitGrid;
  /** The points edited since `catchUp`. */
  readonly stale = new Set<number>();
  private readonly data: GraphData;
  private readonly ground: Ground;
  private readonly body: Body;
  private readonly footprints: Int32Array;
  /** The stops that one search asked for, and those of them that were not stops already. */
  private extraStops = NONE;
  private marked = NONE;

  constructor(data: GraphData, ground: Ground, body: Body) {
    const { width, height, cellCount } = ground;
    this.data = data;
    this.ground = ground;
    this.body = body;
    this.footprints = ground.footprints(body.span);
    this.blocked = new BitGrid(width, height);
    this.stops = new BitGrid(width, height);
    for (let cell = 0; cell < cellCount; cell++) {
      if (this.isBlocked(cell)) this.set(this.blocked, cell, true);
      if (!this.isSpecial(cell)) continue;
      const x = cell % width;
      const y = (cell - x) / width;
      // Cells outside the level count as set, so they are left alone.
      for (let dy = -1; dy < 2; dy++) for (let dx = -1; dx < 2; dx++) this.stops.setSolid(x + dx, y + dy, true);
    }
    for (const end of data.edgesAt.keys()) if (end < cellCount) this.set(this.stops, end, true);
  }

  catchUp(): void {
    const { ground, stale } = this;
    if (stale.size === 0) return;
    this.setExtraStops(NONE);
    for (const point of stale) {
      for (const cell of point < ground.cellCount ? ground.cellsAround(point, (this.body.span >> 1) + 2) : NONE) {
        const stops = this.data.edgesAt.has(cell) || ground.cellsAround(cell, 1).some((near) => this.isSpecial(near));
        this.set(this.blocked, cell, this.isBlocked(cell));
        this.set(this.stops, cell, stops);
      }
    }
    stale.clear();
  }

  /** Makes stops of one search's cells, in place of another's. */
  setExtraStops(cells: readonly number[]): void {
    if (cells === this.extraStops) return;
    const { stops } = this;
    for (const cell of this.marked) this.set(stops, cell, false);
    this.extraStops = cells;
    this.marked = cells.filter((cell) => !stops.isSolid(cell % stops.width, (cell / stops.width) | 0));
    for (const cell of this.marked) this.set(stops, cell, true);
  }

  private set(bits: BitGrid, cell: number, value: boolean): void {
    bits.setSolid(cell % bits.width, (cell / bits.width) | 0, value);
  }

  private isBlocked(cell: number): boolean {
    return this.body.stepRates[this.footprints[cell] & CROSSINGS] === Infinity;
  }

  private isSpecial(cell: number): boolean {
    const { body, data } = this;
    const bits = this.footprints[cell];
    if (bits & Terrain.solid) return false;
    if (this.isBlocked(cell)) return (bits & body.leaps) !== 0;
    return (
      (bits & (CROSSINGS | DOOR | body.minded)) !== 0 ||
      this.ground.costUnder(cell, body.span) !== 1 ||
      (data.fenced.size > 0 && data.fenced.has(cell))
    );
  }
}
