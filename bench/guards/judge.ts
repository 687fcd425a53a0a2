// Watches a game from outside. It has the level, the places and the entrant's reports, and none of the library's code.
import type { Point } from 'gumption/core';
import { type Entrant, type Game, GUARD, HZ, startingPlaces } from './game.ts';

/** Guards may start on one spot, and have this many ticks to part. */
const PARTED_BY = 30;
/** In cells. A guard turns for its next stop at 0.5. */
const AT_STOP = 0.6;
/** Two discs overlap when they are this far into each other, in cells. */
const OVERLAP = 0.01;
const ROUNDING = 1e-6;
/** A sighting is owed only if it is this far inside the range and clear of every wall, in cells. */
const SIGHT_MARGIN = 0.05;
/** The same for the cone, in degrees: the judge takes a guard to face the way that it walks. */
const CONE_MARGIN = 10;
const CONE_EDGE = Math.cos(((GUARD.angle / 2 - CONE_MARGIN) * Math.PI) / 180);
/** A guard may be stepping aside, and looking elsewhere, unless it has held its course and pace for so many ticks. */
const STEADY_TICKS = 2;
/** Or if another is this near, in cells. */
const JOSTLED = 3;

/** All but the stops are summed over ticks: one pair that overlaps for a second counts 30 times. */
export interface Counts {
  stops: number;
  sightingsOwed: number;
  sightingsMissed: number;
  overlaps: number;
  inWalls: number;
}

export class Judge {
  readonly counts: Counts = { stops: 0, sightingsOwed: 0, sightingsMissed: 0, overlaps: 0, inWalls: 0 };
  private readonly game: Game;
  private readonly entrant: Entrant;
  private readonly width: number;
  /** 1 for a wall or a shut door. */
  private readonly solid: Uint8Array;
  /** Each guard's place before the latest tick, and the move that took it there. */
  private readonly before: Record<'x' | 'y' | 'dx' | 'dy', Float64Array>;
  private readonly steadyFor: Int32Array;
  private readonly lastStop: Uint8Array;
  /** The guards from left to right. */
  private readonly order: Int32Array;
  private tick = 0;

  constructor(game: Game, entrant: Entrant) {
    const count = game.rounds.length;
    this.game = game;
    this.entrant = entrant;
    this.width = game.rows[0].length;
    this.solid = Uint8Array.from(game.rows.join(''), (letter) => Number(letter !== '.'));
    for (const door of game.doors) this.solid[this.cellOf(door)] = 1;
    this.before = { ...startingPlaces(game), dx: new Float64Array(count), dy: new Float64Array(count) };
    this.steadyFor = new Int32Array(count);
    this.lastStop = new Uint8Array(count);
    this.order = Int32Array.from(game.rounds.keys()).sort((a, b) => this.before.x[a] - this.before.x[b]);
  }

  get doorsOpened(): number {
    return this.game.doors.filter((door) => !this.solid[this.cellOf(door)]).length;
  }

  /** Call it after each tick. */
  watch(): void {
    // Guards look before anything moves or opens.
    for (let thief = 0; thief < this.game.thieves; thief++) this.countSightings(this.game.thiefAt(thief, this.tick));
    this.tick++;
    this.game.doors.forEach((door, index) => {
      if (this.solid[this.cellOf(door)] && !this.entrant.isShut?.(index)) this.solid[this.cellOf(door)] = 0;
    });
    for (let guard = 0; guard < this.order.length; guard++) {
      this.noteMove(guard);
      this.countStop(guard);
      if (this.isInWall(guard)) this.counts.inWalls++;
    }
    this.countOverlaps();
  }

  private cellOf({ x, y }: Point): number {
    return Math.floor(y) * this.width + Math.floor(x);
  }

  private noteMove(guard: number): void {
    const { before, entrant } = this;
    const dx = entrant.x[guard] - before.x[guard];
    const dy = entrant.y[guard] - before.y[guard];
    const length = Math.sqrt(dx * dx + dy * dy);
    if (!Number.isFinite(length)) throw new Error(`Guard ${guard} has no place on tick ${this.tick}.`);
    const change = Math.abs(dx - before.dx[guard]) + Math.abs(dy - before.dy[guard]);
    const isSteady = length >= (0.95 * GUARD.patrolSpeed) / HZ && change < 0.1 * length;
    this.steadyFor[guard] = isSteady ? this.steadyFor[guard] + 1 : 0;
    before.x[guard] = entrant.x[guard];
    before.y[guard] = entrant.y[guard];
    before.dx[guard] = dx;
    before.dy[guard] = dy;
  }

  /** A stop counts when a guard has left the last one that it reached, and comes to another of its own. */
  private countStop(guard: number): void {
    const round = this.game.rounds[guard];
    if (this.isAt(guard, round[this.lastStop[guard]])) return;
    for (let stop = 0; stop < round.length; stop++) {
      if (!this.isAt(guard, round[stop])) continue;
      this.lastStop[guard] = stop;
      this.counts.stops++;
      return;
    }
  }

  private isAt(guard: number, { x, y }: Point): boolean {
    return (this.entrant.x[guard] - x) ** 2 + (this.entrant.y[guard] - y) ** 2 <= AT_STOP ** 2;
  }

  /** A body is a box against walls. */
  private isInWall(guard: number): boolean {
    return this.touchesSolid(this.entrant.x[guard], this.entrant.y[guard], GUARD.size / 2 - ROUNDING);
  }

  private touchesSolid(x: number, y: number, half: number): boolean {
    for (let row = Math.floor(y - half); row <= y + half; row++)
      for (let column = Math.floor(x - half); column <= x + half; column++)
        if (column < 0 || column >= this.width || this.solid[row * this.width + column] !== 0) return true;
    return false;
  }

  /** A body is a disc against others. Every pair is tried that is near enough from left to right. */
  private countOverlaps(): void {
    const { order, steadyFor } = this;
    const { x, y } = this.entrant;
    // An insertion sort, as the order hardly changes in a tick.
    for (let next = 1; next < order.length; next++) {
      const guard = order[next];
      let at = next;
      for (; at > 0 && x[order[at - 1]] > x[guard]; at--) order[at] = order[at - 1];
      order[at] = guard;
    }
    for (let left = 0; left < order.length; left++) {
      const a = order[left];
      for (let right = left + 1; right < order.length && x[order[right]] - x[a] < JOSTLED; right++) {
        const b = order[right];
        const square = (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2;
        if (square < JOSTLED ** 2) steadyFor[a] = steadyFor[b] = 0;
        if (square < (GUARD.size - OVERLAP) ** 2 && this.tick >= PARTED_BY) this.counts.overlaps++;
      }
    }
  }

  private countSightings(thief: Point): void {
    const { x, y, dx, dy } = this.before;
    for (let guard = 0; guard < x.length; guard++) {
      const across = thief.x - x[guard];
      const down = thief.y - y[guard];
      const square = across * across + down * down;
      if (square > (GUARD.range - SIGHT_MARGIN) ** 2 || this.steadyFor[guard] < STEADY_TICKS) continue;
      const ahead = (across * dx[guard] + down * dy[guard]) / Math.sqrt(square * (dx[guard] ** 2 + dy[guard] ** 2));
      if (!(ahead >= CONE_EDGE && this.isClear(x[guard], y[guard], across, down))) continue;
      this.counts.sightingsOwed++;
      if (!this.entrant.seesThief(guard)) this.counts.sightingsMissed++;
    }
  }

  /** Tries small boxes along the line, close enough together to cover all of it. */
  private isClear(x: number, y: number, across: number, down: number): boolean {
    const steps = Math.ceil(Math.sqrt(across * across + down * down) / SIGHT_MARGIN);
    for (let step = 0; step <= steps; step++)
      if (this.touchesSolid(x + (across * step) / steps, y + (down * step) / steps, SIGHT_MARGIN)) return false;
    return true;
  }
}
