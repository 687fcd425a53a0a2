import type { Point } from '../../core/geometry.ts';
import { direction } from '../../core/maths.ts';
import type { Collider, WallLines } from '../collider.ts';
import type { Bodies } from './bodies.ts';
import type { VelocityChoice } from './velocity-choice.ts';
import { WALL, type WallRoom } from './wall-room.ts';

const MOST_LINES = 16;
const WAYS = Array.from({ length: 12 }, (_, turn) => direction(30 * turn));

/** The room among walls at any angle, as on hexes and navmeshes: a half-plane for each. */
export class EdgeRoom implements WallRoom, WallLines {
  readonly isSlanted = true;
  readonly ways = WAYS;
  reach = 0.5;
  moveX = 0.5;
  moveY = 0.5;
  nudgeX = 0;
  nudgeY = 0;
  private count = 0;
  private readonly lines = new Float64Array(3 * MOST_LINES);
  /** Whether the move that the body would like enters no wall. Null until that has been asked. */
  private isOpen: boolean | null = null;
  private body = 0;
  private readonly colliderOf: (body: number) => Collider;
  private readonly bodies: Bodies;

  constructor(colliderOf: EdgeRoom['colliderOf'], bodies: Bodies) {
    this.colliderOf = colliderOf;
    this.bodies = bodies;
  }

  measure(body: number): boolean {
    this.count = 0;
    this.isOpen = null;
    this.body = body;
    const { x, y, z, w, h } = this.bodies.boxOf(body);
    this.colliderOf(body).wallsNear?.({ x, y, z, w, h }, this.reach, this);
    return this.count > 0 || this.isOpen !== null;
  }

  add(normalX: number, normalY: number, room: number): void {
    if (room >= this.reach || this.count === MOST_LINES) return;
    // A wall's line runs on past its end, and must not bar the way round that corner.
    if (this.moveX * normalX + this.moveY * normalY < -room && (this.isOpen ??= this.isClear(this.moveX, this.moveY)))
      return;
    const at = 3 * this.count++;
    this.lines[at] = normalX;
    this.lines[at + 1] = normalY;
    this.lines[at + 2] = Math.max(0, room);
  }

  /** Corners are round to it, so nothing catches on them. */
  findNudge(): void {
    this.nudgeX = this.nudgeY = 0;
  }

  confine(choice: VelocityChoice): void {
    const { lines } = this;
    for (let at = 0; at < 3 * this.count; at += 3) {
      choice.normalX = lines[at];
      choice.normalY = lines[at + 1];
      choice.least = (-lines[at + 2] / this.reach) * choice.speed;
      choice.insist(WALL);
    }
  }

  cut(body: number, dt: number): void {
    const [dx, dy] = [this.moveX * dt, this.moveY * dt];
    this.body = body;
    if (this.isClear(dx, dy)) return;
    const end = this.slide(body, dx, dy);
    const [slidX, slidY] = [end.x - this.bodies.x[body], end.y - this.bodies.y[body]];
    // A slide may bend round a corner, and a velocity cannot.
    const isStraight = this.isClear(slidX, slidY);
    this.moveX = isStraight ? slidX / dt : 0;
    this.moveY = isStraight ? slidY / dt : 0;
  }

  slide(body: number, dx: number, dy: number): Point {
    return this.colliderOf(body).slide(this.bodies.boxOf(body), dx, dy);
  }

  private isClear(dx: number, dy: number): boolean {
    const box = this.bodies.boxOf(this.body);
    return this.colliderOf(this.body).isClear(box, { x: box.x + dx, y: box.y + dy });
  }
}
