import { MutableBox, STOREY } from '../../core/geometry.ts';
import { checkMover, type Mover } from './mover.ts';
import { SpatialIndex } from './spatial-index.ts';
import { Table } from './table.ts';

export const NOBODY = -1;

/** Seconds of waiting that outrank any real wait. */
const FIRST = 1e6;

/** Movers by column, so that a step over thousands stays in the processor's cache. A body is a row's number. */
export class Bodies extends Table {
  // A number that will be a fraction starts as one, or engines change the layout later and compile everything again.
  dt = 0.5;
  /** The longest side of any body. */
  widest = 0.5;
  steeredCount = 0;
  /** Whether `z` counts. */
  hasHeight = false;
  protected readonly box = new MutableBox();
  protected readonly buckets = new SpatialIndex();

  // These are a mover's fields.
  readonly id: string[] = [];
  readonly x = new Float64Array(0);
  readonly y = new Float64Array(0);
  readonly w = new Float64Array(0);
  readonly h = new Float64Array(0);
  readonly speed = new Float64Array(0);
  readonly preferredX = new Float64Array(0);
  readonly preferredY = new Float64Array(0);
  readonly holdsCourse = new Uint8Array(0);
  readonly approaching: Mover['approaching'][] = [];
  /** Last step's until the step ends. */
  readonly velocityX = new Float64Array(0);
  readonly velocityY = new Float64Array(0);
  readonly hindrance: Mover['hindrance'][] = [];
  readonly hinderedBy: Mover['hinderedBy'][] = [];
  readonly waited = new Float32Array(0);
  readonly freeFor = new Float32Array(0);
  readonly stalledFor = new Float32Array(0);
  readonly side = new Int8Array(0);
  readonly escape: Mover['escape'][] = [];

  /** Against other bodies it is a rectangle of these half-sides, grown by the radius. A mover's is a disc. */
  readonly radius = new Float64Array(0);
  readonly coreX = new Float32Array(0);
  readonly coreY = new Float32Array(0);
  /** Others pass through it. */
  readonly isGhost = new Uint8Array(0);
  /** The height of its feet. */
  readonly z = new Float64Array(0);

  // These last for one step.
  /** The bodies that are steered, in rising order. The others keep their preferred velocities. */
  readonly steered = new Int32Array(0);
  readonly isSteered = new Uint8Array(0);
  /** 1 or -1 when it may go only that way along the axis, or not at all. Otherwise 0. */
  readonly keepsX = new Int8Array(0);
  readonly keepsY = new Int8Array(0);
  /** The preferred velocity, within the body's speed. Right of way may change it. */
  readonly wishX = new Float64Array(0);
  readonly wishY = new Float64Array(0);
  /** Zero until it is chosen. */
  readonly nextX = new Float64Array(0);
  readonly nextY = new Float64Array(0);
  /** The direction that a body in a jam would prefer, as a unit vector. Otherwise zero. */
  readonly pressX = new Float32Array(0);
  readonly pressY = new Float32Array(0);
  /** Its place in the queue for right of way, in milliseconds of waiting. */
  readonly seniority = new Int32Array(0);
  /** It is willing and able to. */
  readonly givesWay = new Uint8Array(0);
  /** It would rather stand still. */
  readonly isIdle = new Uint8Array(0);

  /** Whether another is nothing to a body: a ghost, or on another storey. */
  passesThrough(body: number, other: number): boolean {
    return this.isGhost[other] === 1 || (this.hasHeight && Math.abs(this.z[body] - this.z[other]) >= STOREY);
  }

  /** It holds until the next call. */
  boxOf(body: number): MutableBox {
    const { box } = this;
    box.x = this.x[body];
    box.y = this.y[body];
    box.w = this.w[body];
    box.h = this.h[body];
    if (this.hasHeight) box.z = this.z[body];
    return box;
  }

  /** The way from one body's core to another's, along x, once the first has moved by `shift`. */
  across(from: number, to: number, shift = 0): number {
    const offset = this.x[to] - this.x[from] - shift;
    const cores = this.coreX[from] + this.coreX[to];
    return cores === 0 ? offset : offset - Math.max(-cores, Math.min(cores, offset));
  }

  down(from: number, to: number, shift = 0): number {
    const offset = this.y[to] - this.y[from] - shift;
    const cores = this.coreY[from] + this.coreY[to];
    return cores === 0 ? offset : offset - Math.max(-cores, Math.min(cores, offset));
  }

  /** The bodies by place, for queries that reach about `range` beyond a body. It brings `widest` up to date. */
  index(range: number): SpatialIndex {
    this.widest = 0;
    for (let body = 0; body < this.count; body++) this.widest = Math.max(this.widest, 2 * this.radius[body]);
    this.buckets.build(this.x, this.y, this.count, (range + this.widest) / 2);
    return this.buckets;
  }

  steerAll(): void {
    for (let body = 0; body < this.count; body++) this.steered[body] = body;
    this.steeredCount = this.count;
  }

  approaches(body: number, other: number): boolean {
    return this.approaching[body] !== null && this.approaching[body] === this.id[other];
  }

  /** Copies a mover into a row. */
  put(body: number, mover: Mover): void {
    const { x, y, w, h, speed, preferred, velocity, waited } = mover;
    const sum = x + y + w + h + speed + preferred.x + preferred.y + velocity.x + velocity.y + waited;
    if (!(Number.isFinite(sum) && w > 0 && h > 0 && speed >= 0)) checkMover(mover);
    this.id[body] = mover.id;
    this.x[body] = x;
    this.y[body] = y;
    this.w[body] = w;
    this.h[body] = h;
    this.radius[body] = Math.max(w, h) / 2;
    this.speed[body] = speed;
    this.preferredX[body] = preferred.x;
    this.preferredY[body] = preferred.y;
    this.holdsCourse[body] = mover.givesWay ? 0 : 1;
    this.approaching[body] = mover.approaching;
    this.velocityX[body] = velocity.x;
    this.velocityY[body] = velocity.y;
    this.hindrance[body] = mover.hindrance;
    this.hinderedBy[body] = mover.hinderedBy;
    this.waited[body] = waited;
    this.freeFor[body] = mover.freeFor;
    this.stalledFor[body] = mover.stalledFor;
    this.side[body] = mover.side;
    this.escape[body] = mover.escape ?? null;
  }

  /** Copies what a step changes from a row to a mover. */
  report(body: number, mover: Mover): void {
    mover.velocity.x = this.velocityX[body];
    mover.velocity.y = this.velocityY[body];
    mover.hindrance = this.hindrance[body];
    mover.hinderedBy = this.hinderedBy[body];
    mover.waited = this.waited[body];
    mover.freeFor = this.freeFor[body];
    mover.stalledFor = this.stalledFor[body];
    mover.side = this.side[body];
    mover.escape = this.escape[body];
  }

  beginStep(dt: number): void {
    this.dt = dt;
    for (let index = 0; index < this.steeredCount; index++) {
      const body = this.steered[index];
      this.isSteered[body] = 1;
      const speed = this.speed[body];
      const holdsCourse = this.holdsCourse[body] === 1;
      const escape = holdsCourse ? null : this.escape[body];
      const x = escape ? escape.x * speed : this.preferredX[body];
      const y = escape ? escape.y * speed : this.preferredY[body];
      const wanted = Math.sqrt(x * x + y * y);
      const scale = wanted > speed ? speed / wanted : 1;

      this.wishX[body] = x * scale;
      this.wishY[body] = y * scale;
      this.nextX[body] = this.nextY[body] = 0;
      this.givesWay[body] = !holdsCourse && speed > 0 ? 1 : 0;
      this.isIdle[body] = wanted * scale === 0 ? 1 : 0;
      const isPressing = wanted > 0 && (this.waited[body] > 0 || holdsCourse || escape !== null);
      this.pressX[body] = isPressing ? x / wanted : 0;
      this.pressY[body] = isPressing ? y / wanted : 0;
      // Those who do not give way come first, then the latest to break out of a corner, then the longest wait.
      const seconds = holdsCourse ? FIRST : escape ? FIRST - 1 - escape.age : Math.min(this.waited[body], FIRST / 2);
      this.seniority[body] = this.isIdle[body] ? 0 : seconds * 1000;
      if (!holdsCourse) continue;
      // The others need not guess what it will do.
      this.velocityX[body] = this.wishX[body];
      this.velocityY[body] = this.wishY[body];
    }
  }

  /** Readies a body that is not steered for being avoided. */
  passBy(body: number): void {
    this.velocityX[body] = this.nextX[body] = this.wishX[body] = this.preferredX[body];
    this.velocityY[body] = this.nextY[body] = this.wishY[body] = this.preferredY[body];
    this.isIdle[body] = this.wishX[body] === 0 && this.wishY[body] === 0 ? 1 : 0;
    this.speed[body] = Math.abs(this.wishX[body]) + Math.abs(this.wishY[body]);
    this.givesWay[body] = this.seniority[body] = 0;
  }

  endStep(): void {
    for (let index = 0; index < this.steeredCount; index++) {
      const body = this.steered[index];
      this.isSteered[body] = 0;
      // Adding 0 avoids -0, which JSON cannot hold.
      this.velocityX[body] = this.nextX[body] + 0;
      this.velocityY[body] = this.nextY[body] + 0;
    }
  }
}
