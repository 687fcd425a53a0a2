import { norm } from '../../core/geometry.ts';
import { checkMover, type Mover } from './mover.ts';

export const NOBODY = -1;

/** Seconds of waiting that outrank any real wait. */
const FIRST = 1e6;

/** One step's working copy of the movers, by their place in the list. */
export class Bodies {
  movers: readonly Mover[] = [];
  count = 0;
  dt = 0;
  readonly capacity: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly w: Float64Array;
  readonly h: Float64Array;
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
  /** Its place in the queue for right of way, in milliseconds of waiting. */
  readonly seniority: Int32Array;
  /** The preferred velocity of a body that is in a jam, as a unit vector. Otherwise zero. */
  readonly pressX: Float64Array;
  readonly pressY: Float64Array;
  readonly stalledFor: Float64Array;
  /** It has another body to walk right up to. */
  readonly isApproaching: Uint8Array;
  readonly givesWay: Uint8Array;
  /** It would rather stand still. */
  readonly isIdle: Uint8Array;

  constructor(capacity: number) {
    this.capacity = capacity;
    const numbers = (): Float64Array => new Float64Array(capacity);
    this.x = numbers();
    this.y = numbers();
    this.w = numbers();
    this.h = numbers();
    this.radius = numbers();
    this.speed = numbers();
    this.wishX = numbers();
    this.wishY = numbers();
    this.lastX = numbers();
    this.lastY = numbers();
    this.nextX = numbers();
    this.nextY = numbers();
    this.pressX = numbers();
    this.pressY = numbers();
    this.seniority = new Int32Array(capacity);
    this.stalledFor = numbers();
    this.isApproaching = new Uint8Array(capacity);
    this.givesWay = new Uint8Array(capacity);
    this.isIdle = new Uint8Array(capacity);
  }

  approaches(body: number, other: number): boolean {
    return this.isApproaching[body] === 1 && this.movers[body].approaching === this.movers[other].id;
  }

  /** Each mover must then be loaded. */
  begin(movers: readonly Mover[], dt: number): void {
    this.movers = movers;
    this.count = movers.length;
    this.dt = dt;
  }

  load(body: number): void {
    const mover = this.movers[body];
    const { x, y, w, h, speed, velocity, givesWay, waited, escape } = mover;
    const isEscaping = givesWay && escape !== null;
    const wantX = isEscaping ? escape.x : mover.preferred.x;
    const wantY = isEscaping ? escape.y : mover.preferred.y;
    const wanted = norm(wantX, wantY);
    const sum = x + y + w + h + speed + wanted + velocity.x + velocity.y + waited;
    if (!(Number.isFinite(sum) && w > 0 && h > 0 && speed >= 0)) checkMover(mover);
    const scale = wanted > speed ? speed / wanted : 1;
    this.x[body] = x;
    this.y[body] = y;
    this.w[body] = w;
    this.h[body] = h;
    this.radius[body] = Math.max(w, h) / 2;
    this.speed[body] = speed;
    this.wishX[body] = wantX * scale;
    this.wishY[body] = wantY * scale;
    this.lastX[body] = givesWay ? velocity.x : this.wishX[body];
    this.lastY[body] = givesWay ? velocity.y : this.wishY[body];
    this.nextX[body] = this.nextY[body] = 0;
    this.stalledFor[body] = mover.stalledFor;
    this.isApproaching[body] = mover.approaching ? 1 : 0;
    this.givesWay[body] = givesWay && speed > 0 ? 1 : 0;
    this.isIdle[body] = wanted * scale === 0 ? 1 : 0;
    const isPressing = wanted > 0 && (waited > 0 || !givesWay || isEscaping);
    this.pressX[body] = isPressing ? wantX / wanted : 0;
    this.pressY[body] = isPressing ? wantY / wanted : 0;
    // Those who do not give way come first, then the latest to break out of a corner, then the longest wait.
    const seconds = !givesWay ? FIRST : isEscaping ? FIRST - 1 - escape.age : Math.min(waited, FIRST / 2);
    this.seniority[body] = this.isIdle[body] ? 0 : seconds * 1000;
  }
}
