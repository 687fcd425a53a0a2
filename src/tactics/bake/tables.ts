import { type Box, norm } from '../../core/geometry.ts';
import type { Settings } from '../settings.ts';
import { Ballistics } from './arcs.ts';
import { PairTable } from './pair-table.ts';
import type { Points } from './points.ts';
import { type Obstacle, OBSTACLE_BYTES, type Probe } from './probe.ts';
import { Rows } from './rows.ts';

export interface ThrowTable {
  ballistics: Ballistics;
  /** By target and then thrower, so that one row says from where a place can be hit. */
  lofts: PairTable;
}

/** All that is baked for some points. A row is worked out when it is first read. */
export class Tables {
  /** By viewer: whom it sees even when they crouch, and whom only when they stand. */
  readonly inOpen: PairTable;
  readonly overCover: PairTable;
  readonly obstacles: Rows;
  readonly throws = new Map<string, ThrowTable>();
  private readonly points: Points;
  private readonly probe: Probe;

  constructor(points: Points, probe: Probe, { range, standing, crouched, throws }: Settings) {
    this.points = points;
    this.probe = probe;
    this.inOpen = new PairTable(points, range, 1, (viewer, at) => Number(probe.sees(viewer, at, crouched)));
    this.overCover = new PairTable(points, range, 1, (viewer, at) =>
      Number(probe.sees(viewer, at, standing) && !probe.sees(viewer, at, crouched)),
    );
    this.obstacles = new Rows(points.count, (point, put) =>
      probe
        .measureObstacles(points.spot(point))
        .forEach((bytes, turn) => bytes?.forEach((byte, part) => put(turn * OBSTACLE_BYTES + part, byte))),
    );
    for (const [name, missile] of Object.entries(throws)) {
      const ballistics = new Ballistics(probe, missile, standing);
      const lofts = new PairTable(points, missile.range, 4, (target, thrower) => ballistics.search(thrower, target));
      this.throws.set(name, { ballistics, lofts });
    }
  }

  /** In the order in which they are stored. */
  get rows(): Rows[] {
    return [this.obstacles, ...this.pairTables.map(({ rows }) => rows)];
  }

  obstaclesAt(point: number): Obstacle[] {
    const bytes = new Uint8Array(this.probe.compass.length * OBSTACLE_BYTES);
    this.obstacles.addTo(point, bytes);
    const found: Obstacle[] = [];
    for (let turn = 0, end = OBSTACLE_BYTES; turn < this.probe.compass.length; turn++, end += OBSTACLE_BYTES)
      if (bytes[end - 1] !== 0) found.push(this.probe.readObstacle(turn, bytes.subarray(end - OBSTACLE_BYTES, end)));
    return found;
  }

  /** Measures again whatever has been baked from rays through a box. */
  update(box: Box): void {
    for (const table of this.pairTables) table.update(box);
    for (const point of this.points.within(box, this.probe.reach + norm(box.w, box.h) / 2))
      if (this.obstacles.isBaked(point)) this.obstacles.bake(point);
  }

  private get pairTables(): PairTable[] {
    return [this.inOpen, this.overCover, ...[...this.throws.values()].map(({ lofts }) => lofts)];
  }
}
