import { MutableBox, type Point } from '../../core/geometry.ts';
import { canSweepBox, type Walls } from '../sweep.ts';
import { Bodies } from './bodies.ts';

/** The corners of a way, as x, y, x, y and so on. It never changes. */
export type Corridor = readonly number[];

/** How far off a body aims, in cells, when it can see that far. */
export const FAR_SIGHT = 8;
/** Nearer than this to its aim, a body cannot line up any better. */
export const ON_AIM = 5e-12;
/** Seconds between a body's looks along its corridor. */
export const LOOK_EVERY = 0.25;

export function pointsOf(corridor: Corridor): Point[] {
  return corridor.flatMap((x, index) => (index % 2 === 0 ? { x, y: corridor[index + 1] } : []));
}

/** A diagonal step counts as one, so that whole numbers along a corridor fall on the centres of cells. */
export function stepsOfLeg(corridor: Corridor, end: number): number {
  return Math.ceil(
    Math.max(Math.abs(corridor[end] - corridor[end - 2]), Math.abs(corridor[end + 1] - corridor[end - 1])),
  );
}

/** Bodies that follow corridors. Each heads for the furthest point of its own that it can go straight to. */
export class PathFollowers extends Bodies {
  readonly corridor: (Corridor | null)[] = [];
  /** The point that it heads for, the steps along the corridor to there, and the steps after it. */
  readonly aimX = new Float64Array(0);
  readonly aimY = new Float64Array(0);
  readonly along = new Int32Array(0);
  readonly stepsLeft = new Int32Array(0);
  private readonly box = new MutableBox();
  /** The point that `canAim` last tried. */
  readonly probe = new MutableBox();

  /** The aim starts at its beginning. */
  setCorridor(body: number, corridor: Corridor | null): void {
    this.corridor[body] = corridor;
    this.along[body] = this.stepsLeft[body] = 0;
    if (!corridor?.length) return;
    for (let end = 2; end < corridor.length; end += 2) this.stepsLeft[body] += stepsOfLeg(corridor, end);
    this.moveAim(body, 0);
  }

  moveAim(body: number, steps: number): void {
    this.placeProbe(body, (this.along[body] += steps));
    this.stepsLeft[body] -= steps;
    this.aimX[body] = this.probe.x;
    this.aimY[body] = this.probe.y;
  }

  /** Moves the aim as far on as the body can see, or back if it was pushed aside. False if it has lost the corridor. */
  look(body: number, walls: Walls, sight: number): boolean {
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
  canAim(body: number, walls: Walls, steps: number): boolean {
    this.placeProbe(body, this.along[body] + steps);
    return canSweepBox(walls, this.boxOf(body), this.probe);
  }

  canGoToAim(body: number, walls: Walls): boolean {
    this.probe.x = this.aimX[body];
    this.probe.y = this.aimY[body];
    return canSweepBox(walls, this.boxOf(body), this.probe);
  }

  /** The steps from the aim to the next corner after it. */
  stepsToCorner(body: number): number {
    const corridor = this.corridor[body] as Corridor;
    let steps = -this.along[body];
    for (let end = 2; end < corridor.length && steps <= 0; end += 2) steps += stepsOfLeg(corridor, end);
    return steps;
  }

  /** The aim, and the corners after it. */
  pointsLeft(body: number): Point[] {
    const corridor = this.corridor[body] ?? [];
    const points = [{ x: this.aimX[body], y: this.aimY[body] }];
    for (let end = 2, steps = 0; end < corridor.length; end += 2)
      if ((steps += stepsOfLeg(corridor, end)) > this.along[body])
        points.push({ x: corridor[end], y: corridor[end + 1] });
    return points;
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

  /** It holds until the next call. */
  boxOf(body: number): MutableBox {
    const { box } = this;
    box.x = this.x[body];
    box.y = this.y[body];
    box.w = this.w[body];
    box.h = this.h[body];
    return box;
  }

  private placeProbe(body: number, along: number): void {
    const corridor = this.corridor[body] as Corridor;
    let left = along;
    let end = 2;
    for (; end < corridor.length && left >= stepsOfLeg(corridor, end); end += 2) left -= stepsOfLeg(corridor, end);
    const to = Math.min(end, corridor.length - 2);
    const steps = end === to ? stepsOfLeg(corridor, end) : 1;
    this.probe.x = corridor[end - 2] + ((corridor[to] - corridor[end - 2]) * left) / steps;
    this.probe.y = corridor[end - 1] + ((corridor[to + 1] - corridor[end - 1]) * left) / steps;
  }
}
