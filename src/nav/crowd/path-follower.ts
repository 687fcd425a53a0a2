import { MutableBox, type Point } from '../../core/geometry.ts';
import type { Collider } from '../collider.ts';
import { Bodies } from './bodies.ts';

/** The corners of a way, as x, y, x, y and so on; or, for bodies with height, x, y, z. It never changes. */
export type Corridor = readonly number[];

/** How far off a body aims, in cells, when it can see that far. */
export const FAR_SIGHT = 8;
/** Nearer than this to its aim, a body cannot line up any better. */
export const ON_AIM = 5e-12;
/** Seconds between a body's looks along its corridor. */
export const LOOK_EVERY = 0.25;

/** `stride` is how many numbers each corner has. */
export function pointsOf(corridor: Corridor, stride = 2): Point[] {
  const points: Point[] = [];
  for (let at = 0; at < corridor.length; at += stride) {
    const [x, y] = [corridor[at], corridor[at + 1]];
    points.push(stride > 2 ? { x, y, z: corridor[at + 2] } : { x, y });
  }
  return points;
}

/** A diagonal step counts as one, so that whole numbers along a corridor fall on the centres of cells. */
function stepsOfLeg(corridor: Corridor, end: number, stride = 2): number {
  const start = end - stride;
  return Math.ceil(
    Math.max(Math.abs(corridor[end] - corridor[start]), Math.abs(corridor[end + 1] - corridor[start + 1])),
  );
}

/** Bodies that follow corridors. Each heads for the furthest point of its own that it can go straight to. */
export class PathFollowers extends Bodies {
  readonly corridor: (Corridor | null)[] = [];
  /** The point that it heads for, the steps along the corridor to there, and the steps after it. */
  readonly aimX = new Float64Array(0);
  readonly aimY = new Float64Array(0);
  readonly aimZ = new Float64Array(0);
  readonly along = new Int32Array(0);
  readonly stepsLeft = new Int32Array(0);

  /** The point that `canAim` last tried. */
  readonly probe = new MutableBox();

  /** How many numbers each corner of a corridor has. */
  get stride(): number {
    return this.hasHeight ? 3 : 2;
  }

  corridorOf(points: readonly Point[]): Corridor {
    const corridor: number[] = [];
    for (const point of points) {
      corridor.push(point.x, point.y);
      if (this.hasHeight) corridor.push(point.z ?? 0);
    }
    // A copy has no room to spare, and many are kept.
    return corridor.slice();
  }

  cornersOf(corridor: Corridor): Point[] {
    return pointsOf(corridor, this.stride);
  }

  /** The aim starts at its beginning. */
  setCorridor(body: number, corridor: Corridor | null): void {
    this.corridor[body] = corridor;
    this.along[body] = this.stepsLeft[body] = 0;
    if (!corridor?.length) return;
    const { stride } = this;
    for (let end = stride; end < corridor.length; end += stride)
      this.stepsLeft[body] += stepsOfLeg(corridor, end, stride);
    this.moveAim(body, 0);
  }

  moveAim(body: number, steps: number): void {
    this.placeProbe(body, (this.along[body] += steps));
    this.stepsLeft[body] -= steps;
    this.aimX[body] = this.probe.x;
    this.aimY[body] = this.probe.y;
    if (this.hasHeight) this.aimZ[body] = this.probe.z as number;
  }

  /** Moves the aim as far on as the body can see, or back if it was pushed aside. False if it has lost the corridor. */
  look(body: number, walls: Collider, sight: number): boolean {
    const { probe, box } = this;
    const ahead = Math.max(Math.abs(this.aimX[body] - this.x[body]), Math.abs(this.aimY[body] - this.y[body]));
    const most = Math.max(0, Math.min(Math.round(sight - ahead), this.stepsLeft[body]));
    for (let step = most; step >= -FAR_SIGHT && this.along[body] + step >= 0; step = step > 0 ? step >> 1 : step - 1) {
      if (!this.canAim(body, walls, step)) continue;
      // An aim that it stands on, with nothing in sight beyond, means that a wall has come down on the corridor.
      if (step <= 0 && most > 0 && Math.abs(probe.x - box.x) + Math.abs(probe.y - box.y) < ON_AIM) return false;
      this.moveAim(body, step);
      return true;
    }
    return false;
  }

  /** Whether the body can go straight to the point that is so many steps after its aim. */
  canAim(body: number, walls: Collider, steps: number): boolean {
    this.placeProbe(body, this.along[body] + steps);
    return walls.isClearBox(this.boxOf(body), this.probe);
  }

  canGoToAim(body: number, walls: Collider): boolean {
    this.probe.x = this.aimX[body];
    this.probe.y = this.aimY[body];
    if (this.hasHeight) this.probe.z = this.aimZ[body];
    return walls.isClearBox(this.boxOf(body), this.probe);
  }

  /** The steps from the aim to the next corner after it. */
  stepsToCorner(body: number): number {
    const corridor = this.corridor[body] as Corridor;
    let steps = -this.along[body];
    const { stride } = this;
    for (let end = stride; end < corridor.length && steps <= 0; end += stride)
      steps += stepsOfLeg(corridor, end, stride);
    return steps;
  }

  /** The aim, and the corners after it. */
  pointsLeft(body: number): Point[] {
    const corridor = this.corridor[body] ?? [];
    const { stride } = this;
    let [next, steps] = [stride, 0];
    while (next < corridor.length && (steps += stepsOfLeg(corridor, next, stride)) <= this.along[body]) next += stride;
    const aim = [this.aimX[body], this.aimY[body], this.aimZ[body]].slice(0, stride);
    return this.cornersOf([...aim, ...corridor.slice(next)]);
  }

  /** Sets the preferred velocity towards the aim, so as to stop on it, and gives how far off that is. */
  head(body: number, speed: number, dt: number): number {
    const across = this.aimX[body] - this.x[body];
    const down = this.aimY[body] - this.y[body];
    const left = Math.sqrt(across * across + down * down);
    const pace = left < speed * dt || left === 0 ? 1 / dt : speed / left;
    // Adding 0 avoids -0, which JSON cannot hold.
    this.preferredX[body] = across * pace + 0;
    this.preferredY[body] = down * pace + 0;
    return left;
  }

  private placeProbe(body: number, along: number): void {
    const corridor = this.corridor[body] as Corridor;
    const { stride, probe } = this;
    let left = along;
    let end = stride;
    for (; end < corridor.length && left >= stepsOfLeg(corridor, end, stride); end += stride)
      left -= stepsOfLeg(corridor, end, stride);
    const from = end - stride;
    const to = Math.min(end, corridor.length - stride);
    const steps = end === to ? stepsOfLeg(corridor, end, stride) : 1;
    probe.x = corridor[from] + ((corridor[to] - corridor[from]) * left) / steps;
    probe.y = corridor[from + 1] + ((corridor[to + 1] - corridor[from + 1]) * left) / steps;
    if (stride > 2) probe.z = corridor[from + 2] + ((corridor[to + 2] - corridor[from + 2]) * left) / steps;
  }
}
