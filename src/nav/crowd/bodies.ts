import { norm } from '../../core/geometry.ts';
import { checkMover, type Mover } from './mover.ts';

export const NOBODY = -1;

/** One step's working copy of the movers, by their place in the list. */
export class Bodies {
  count = 0;
  dt = 0;
  readonly capacity: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly speed: Float64Array;
  /** The preferred velocity, within the body's speed. Right of way may change it. */
  readonly wishX: Float64Array;
  readonly wishY: Float64Array;
  /** The velocity that others expect of it: last step's, or the wish of one that does not give way. */
  readonly lastX: Float64Array;
  readonly lastY: Float64Array;
  /** This step's velocity. Zero until it is chosen. */
  readonly nextX: Float64Array;
  readonly nextY: Float64Array;
  readonly givesWay: Uint8Array;
  /** It would rather stand still. */
  readonly isIdle: Uint8Array;

  constructor(capacity: number) {
    this.capacity = capacity;
    const numbers = (): Float64Array => new Float64Array(capacity);
    this.x = numbers();
    this.y = numbers();
    this.radius = numbers();
    this.speed = numbers();
    this.wishX = numbers();
    this.wishY = numbers();
    this.lastX = numbers();
    this.lastY = numbers();
    this.nextX = numbers();
    this.nextY = numbers();
    this.givesWay = new Uint8Array(capacity);
    this.isIdle = new Uint8Array(capacity);
  }

  load(movers: readonly Mover[], dt: number): void {
    this.count = movers.length;
    this.dt = dt;
    for (let body = 0; body < movers.length; body++) {
      const mover = movers[body];
      const { x, y, w, h, speed, velocity, givesWay } = mover;
      const preferred = givesWay && mover.escape.left > 0 ? mover.escape : mover.preferred;
      const wanted = norm(preferred.x, preferred.y);
      const sum = x + y + w + h + speed + wanted + velocity.x + velocity.y + mover.waited;
      if (!(Number.isFinite(sum) && w > 0 && h > 0 && speed >= 0)) checkMover(mover);
      const scale = wanted > speed ? speed / wanted : 1;
      this.x[body] = x;
      this.y[body] = y;
      this.radius[body] = Math.max(w, h) / 2;
      this.speed[body] = speed;
      this.wishX[body] = preferred.x * scale;
      this.wishY[body] = preferred.y * scale;
      this.lastX[body] = givesWay ? velocity.x : this.wishX[body];
      this.lastY[body] = givesWay ? velocity.y : this.wishY[body];
      this.nextX[body] = this.nextY[body] = 0;
      this.givesWay[body] = givesWay && speed > 0 ? 1 : 0;
      this.isIdle[body] = wanted * scale === 0 ? 1 : 0;
    }
  }
}
