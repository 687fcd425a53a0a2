import type { Frontier } from '../search/frontier.ts';
import type { Network, Steps } from '../search/space.ts';
import type { BitGrid } from '../uniform/bit-grid.ts';
import { sign } from '../uniform/octile.ts';
import type { GraphSteps } from './graph-steps.ts';
import type { Ground } from './ground.ts';
import type { JumpMap } from './jump-map.ts';

/** Scanning this many cells takes as long as one expansion. To begin a scan counts as `SCAN_START` cells. */
const CELLS_PER_WORK = 1024;
const SCAN_START = 128;

/** What the steps from a stop take, beyond an expansion on open ground. */
const STOP_WORK = 2;

/**
 * Jump point search as a network for A*. From a stop it offers the graph's own steps. From any other cell it offers
 * legs over open ground, diagonal and then straight, that end at a jump point or a stop.
 */
export class JumpSteps implements Network {
  readonly nodeCount: number;
  private readonly steps: GraphSteps;
  private readonly map: JumpMap;
  private readonly frontier: Frontier;
  private readonly blocked: BitGrid;
  private readonly stops: BitGrid;
  private readonly extraStops: number[];
  private readonly rate: number;
  private readonly startX: number;
  private readonly startY: number;
  /** Cells scanned and not yet charged to the frontier. */
  private scanned = 0;

  constructor(steps: GraphSteps, ground: Ground, map: JumpMap, frontier: Frontier, start: number, goals: number[]) {
    this.nodeCount = steps.nodeCount;
    this.steps = steps;
    this.map = map;
    this.frontier = frontier;
    this.blocked = map.blocked;
    this.stops = map.stops;
    this.rate = steps.body.stepRates[0];
    const { x, y } = steps.positionOf(start);
    this.startX = Math.floor(x);
    this.startY = Math.floor(y);
    this.extraStops = goals.filter((goal) => goal < ground.cellCount);
    for (const point of steps.permit.points)
      if (point < ground.cellCount) this.extraStops.push(...ground.cellsAround(point, 1));
  }

  /** To be called before each slice, since other searches share the map. */
  resume(): void {
    this.map.setExtraStops(this.extraStops);
  }

  offerSteps(node: number, backwards: boolean, steps: Steps, parent = -1): void {
    const { width, rows } = this.blocked;
    const y = (node / width) | 0;
    const x = node - y * width;
    // An added point lies past the last row, which counts as a stop.
    if (this.stops.isSolid(x, y)) {
      this.frontier.work += STOP_WORK;
      return this.steps.offerSteps(node, backwards, steps);
    }
    const parentY = (parent / width) | 0;
    const legX = x - (parent - parentY * width);
    const legY = y - parentY;
    const dx = sign(legX);
    const dy = sign(legY);
    if (parent < 0) {
      for (let side = -1; side < 2; side += 2) {
        this.alongRow(x, y, side, 0);
        this.alongColumn(x, y, side, 0);
        this.slant(x, y, side, side);
        this.slant(x, y, side, -side);
      }
    } else if (Math.abs(legX) > Math.abs(legY)) {
      this.alongRow(x, y, dx, 0);
      for (let side = -1; side < 2; side += 2) {
        if (rows.at(y + side, x - dx) === 0) continue;
        this.alongColumn(x, y, side, 0);
        this.slant(x, y, dx, side);
      }
    } else if (Math.abs(legX) < Math.abs(legY)) {
      this.alongColumn(x, y, dy, 0);
      for (let side = -1; side < 2; side += 2) {
        if (rows.at(y - dy, x + side) === 0) continue;
        this.alongRow(x, y, side, 0);
        this.slant(x, y, side, dy);
      }
    } else {
      this.alongRow(x, y, dx, 0);
      this.alongColumn(x, y, dy, 0);
      this.slant(x, y, dx, dy);
    }
    this.frontier.work += (this.scanned / CELLS_PER_WORK) | 0;
    this.scanned %= CELLS_PER_WORK;
  }

  /** Every point along a chain that the search found. */
  fillIn(chain: readonly number[]): number[] {
    const { stops } = this;
    const { width } = stops;
    this.resume();
    const nodes = [chain[0]];
    for (let index = 1; index < chain.length; index++) {
      let x = chain[index - 1] % width;
      let y = (chain[index - 1] / width) | 0;
      const toX = chain[index] % width;
      const toY = (chain[index] / width) | 0;
      if (stops.isSolid(x, y)) nodes.push(chain[index]);
      else while (x !== toX || y !== toY) nodes.push((y += sign(toY - y)) * width + (x += sign(toX - x)));
    }
    return nodes;
  }

  /** A run goes no further than the search has come from its start, so that a short search in the open stays short. */
  private slant(x: number, y: number, dx: number, dy: number): void {
    const { rows, width } = this.blocked;
    const longest = Math.max(Math.abs(x - this.startX), Math.abs(y - this.startY));
    for (let run = 1; (rows.at(y, x + dx) | rows.at(y + dy, x) | rows.at(y + dy, x + dx)) === 0; run++) {
      x += dx;
      y += dy;
      if (run > longest || this.stops.rows.at(y, x))
        return this.frontier.add(y * width + x, run * Math.SQRT2 * this.rate);
      this.alongRow(x, y, dx, run);
      this.alongColumn(x, y, dy, run);
    }
  }

  private alongRow(x: number, y: number, dx: number, diagonals: number): void {
    const run = this.blocked.rows.scan(y, x, dx, this.stops.rows);
    this.endRun(y * this.blocked.width + x + run * dx, run, diagonals);
  }

  private alongColumn(x: number, y: number, dy: number, diagonals: number): void {
    const run = this.blocked.columns.scan(x, y, dy, this.stops.columns);
    this.endRun((y + run * dy) * this.blocked.width + x, run, diagonals);
  }

  /** `run` is below 0 when the scan met a wall. */
  private endRun(cell: number, run: number, diagonals: number): void {
    this.scanned += SCAN_START + Math.abs(run);
    if (run > 0) this.frontier.add(cell, (run + diagonals * Math.SQRT2) * this.rate);
  }
}
