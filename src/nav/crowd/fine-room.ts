import type { Point } from '../../core/geometry.ts';
import { slide, type Walls } from '../sweep.ts';
import type { Bodies } from './bodies.ts';
import { CellRoom } from './cell-room.ts';
import type { VelocityChoice } from './velocity-choice.ts';
import type { WallRoom } from './wall-room.ts';

/** The room among square cells that are `by` to each of the bodies' units. */
export class FineRoom implements WallRoom {
  readonly isSlanted = false;
  readonly ways: readonly Point[];
  reach = 0.5;
  moveX = 0.5;
  moveY = 0.5;
  nudgeX = 0.5;
  nudgeY = 0.5;
  private body = 0;
  /** The body that was last measured, in cells, as the only one that `room` knows. */
  private readonly scaled = { x: [0.5], y: [0.5], w: [0.5], h: [0.5] };
  private readonly room: CellRoom;
  private readonly wallsOf: (body: number) => Walls;
  private readonly bodies: Bodies;
  private readonly by: number;

  constructor(wallsOf: FineRoom['wallsOf'], bodies: Bodies, by: number) {
    [this.wallsOf, this.bodies, this.by] = [wallsOf, bodies, by];
    this.room = new CellRoom(() => wallsOf(this.body), this.scaled as unknown as Bodies);
    this.ways = this.room.ways;
  }

  measure(body: number): boolean {
    this.body = body;
    for (const side of SIDES) this.scaled[side][0] = this.bodies[side][body] * this.by;
    this.room.reach = this.reach * this.by;
    return this.withMove().measure(0);
  }

  findNudge(): void {
    this.withMove().findNudge(0);
    this.nudgeX = this.room.nudgeX / this.by;
    this.nudgeY = this.room.nudgeY / this.by;
  }

  confine(choice: VelocityChoice): void {
    this.room.confine(choice);
  }

  cut(_: number, dt: number): void {
    this.withMove().cut(0, dt);
    this.moveX = this.room.moveX / this.by;
    this.moveY = this.room.moveY / this.by;
  }

  slide(body: number, dx: number, dy: number): Point {
    const { by } = this;
    const { x, y, w, h } = this.bodies.boxOf(body);
    const end = slide(this.wallsOf(body), { x: x * by, y: y * by, w: w * by, h: h * by }, dx * by, dy * by);
    return { x: end.x / by, y: end.y / by };
  }

  private withMove(): CellRoom {
    this.room.moveX = this.moveX * this.by;
    this.room.moveY = this.moveY * this.by;
    return this.room;
  }
}

const SIDES = ['x', 'y', 'w', 'h'] as const;
