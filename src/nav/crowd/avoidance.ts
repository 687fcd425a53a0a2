import { checkAmount } from '../checks.ts';
import type { Walls } from '../sweep.ts';
import { Bodies } from './bodies.ts';
import { amongCells } from './cell-room.ts';
import type { Mover } from './mover.ts';
import { type AvoidanceOptions, Traffic } from './traffic.ts';

/** Turns preferred velocities into safe ones. It holds working memory only, so it needs no saving. */
export class Avoidance {
  private readonly bodies = new Bodies();
  private readonly traffic: Traffic;

  constructor(walls: Walls, options?: AvoidanceOptions) {
    this.traffic = new Traffic(amongCells(walls), this.bodies, options);
  }

  /**
   * Sets each mover's `velocity` to one that is safe for the next `dt` seconds, and moves nobody. The result depends on
   * the walls, the movers and their order alone.
   */
  steer(movers: readonly Mover[], dt: number): void {
    if (checkAmount('dt', dt) === 0) return;
    const { bodies } = this;
    bodies.reserve(movers.length);
    bodies.count = movers.length;
    for (let body = 0; body < movers.length; body++) bodies.put(body, movers[body]);
    bodies.steerAll();
    this.traffic.steer(dt);
    for (let body = 0; body < movers.length; body++) bodies.report(body, movers[body]);
  }
}

/** Avoidance for a game that owns its bodies' positions. `createCrowd` also moves them and finds their routes. */
export function createAvoidance(walls: Walls, options?: AvoidanceOptions): Avoidance {
  return new Avoidance(walls, options);
}
