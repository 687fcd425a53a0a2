import { NOBODY } from './bodies.ts';

const MOST_LIMITS = 128;
const TINY = 1e-12;

/**
 * The velocity nearest to a target, within a top speed and a growing set of half-planes: a linear programme in two
 * dimensions, solved as each limit comes. Numbers go in through fields, since engines box those passed as arguments.
 */
export class VelocityChoice {
  targetX = 0.5;
  targetY = 0.5;
  speed = 0.5;
  /** The limit that `require` adds: the velocity along the unit vector (normalX, normalY) is at least `least`. */
  normalX = 0.5;
  normalY = 0.5;
  least = 0.5;

  /** The best velocity so far. */
  x = 0.5;
  y = 0.5;
  /** What the last limit that changed the velocity was added for. */
  cause = NOBODY;

  /** The ends of the stretch that `findStretch` found. */
  private low = 0.5;
  private high = 0.5;
  private count = 0;
  private readonly limits = new Float64Array(3 * MOST_LIMITS);

  /** Starts again from the target, with no limits. */
  begin(): void {
    const length = Math.sqrt(this.targetX * this.targetX + this.targetY * this.targetY);
    const scale = length > this.speed + TINY ? this.speed / length : 1;
    this.x = this.targetX * scale;
    this.y = this.targetY * scale;
    this.count = 0;
    this.cause = NOBODY;
  }

  /** Adds the limit, unless it cannot be met together with the earlier ones. Says whether it can. */
  require(cause: number): boolean {
    const { normalX, normalY, least, speed, limits } = this;
    if (least <= -speed) return true;
    if (this.x * normalX + this.y * normalY < least - TINY) {
      // The answer lies on the limit's edge.
      if (!this.findStretch()) return false;
      const along = Math.max(this.low, Math.min(this.high, this.targetY * normalX - this.targetX * normalY));
      this.x = least * normalX - along * normalY;
      this.y = least * normalY + along * normalX;
      this.cause = cause;
    }
    const at = 3 * this.count++;
    limits[at] = normalX;
    limits[at + 1] = normalY;
    limits[at + 2] = least;
    return true;
  }

  /** Adds as much of the limit as can be met, found by halving. */
  requireMost(cause: number): void {
    if (this.require(cause)) return;
    let met = this.x * this.normalX + this.y * this.normalY;
    let unmet = this.least;
    for (let halving = 0; halving < 6; halving++) {
      this.least = (met + unmet) / 2;
      if (this.findStretch()) met = this.least;
      else unmet = this.least;
    }
    this.least = met;
    this.require(cause);
  }

  /** Adds a limit that must hold and that standing still meets. If rounding defeats it, the body stands still. */
  insist(cause: number): void {
    if (this.require(cause)) return;
    this.x = this.y = 0;
    this.require(cause);
    this.cause = cause;
  }

  /** Finds the stretch of the new limit's edge that the top speed and the earlier limits leave, if any. */
  private findStretch(): boolean {
    const { normalX, normalY, least, speed, limits } = this;
    if (least > speed) return false;
    let high = Math.sqrt(speed * speed - least * least);
    let low = -high;
    for (let at = 0; at < 3 * this.count; at += 3) {
      const slope = limits[at + 1] * normalX - limits[at] * normalY;
      const lack = limits[at + 2] - least * (limits[at] * normalX + limits[at + 1] * normalY);
      if (slope > TINY) low = Math.max(low, lack / slope);
      else if (slope < -TINY) high = Math.min(high, lack / slope);
      else if (lack > TINY) return false;
    }
    this.low = low;
    this.high = high;
    return low <= high + TINY;
  }
}
