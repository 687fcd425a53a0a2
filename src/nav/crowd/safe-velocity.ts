import type { Walls } from '../sweep.ts';
import type { Bodies } from './bodies.ts';
import type { Mover } from './mover.ts';
import type { Neighbours } from './neighbours.ts';
import { VelocityChoice } from './velocity-choice.ts';
import { WallRoom } from './wall-room.ts';

/** Bodies aim to pass this far apart, as a share of their two radii. */
const ELBOW_ROOM = 0.1;
/** An overlap shallower than this is rounding. */
const GRAZE = 1e-6;

/**
 * Chooses one body's velocity. Walls and the bodies that it could touch in this step set limits that always hold.
 * Within them it follows optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), nearest
 * neighbour first, leaving out any that it cannot also satisfy.
 */
export class SafeVelocity {
  readonly choice = new VelocityChoice();
  private readonly bodies: Bodies;
  private readonly neighbours: Neighbours;
  private readonly room: WallRoom;
  private readonly foresight: number;

  constructor(walls: Walls, bodies: Bodies, neighbours: Neighbours, foresight: number) {
    this.bodies = bodies;
    this.neighbours = neighbours;
    this.room = new WallRoom(walls);
    this.foresight = foresight;
  }

  /** Writes the body's next velocity. Bodies that have yet to choose are taken to stay where they are. */
  choose(body: number, movers: readonly Mover[], looksAhead: boolean): void {
    const { bodies, choice, room } = this;
    const { first, other, gap } = this.neighbours;
    const { dt } = bodies;
    const mover = movers[body];
    choice.targetX = bodies.wishX[body];
    choice.targetY = bodies.wishY[body];
    choice.speed = bodies.speed[body];
    choice.begin();
    const start = first[body];
    const end = first[body + 1];
    const isStill = choice.x === 0 && choice.y === 0;
    if (isStill && (start === end || gap[start] >= -GRAZE)) return;

    room.reach = choice.speed * dt;
    room.moveX = choice.x * dt;
    room.moveY = choice.y * dt;
    const isNearWall = room.measure(mover);
    if (isNearWall) room.confine(choice);
    for (let link = start; link < end; link++) {
      if (gap[link] < room.reach + bodies.speed[other[link]] * dt) this.keepOff(body, other[link]);
    }
    for (let link = start; link < end; link++) {
      if (gap[link] < -GRAZE) this.separate(body, link);
      else if (looksAhead && !isStill && (mover.approaching === null || mover.approaching !== movers[other[link]].id)) {
        this.anticipate(body, other[link]);
      }
    }
    bodies.nextX[body] = isNearWall ? Math.max(-room.west / dt, Math.min(room.east / dt, choice.x)) : choice.x;
    bodies.nextY[body] = isNearWall ? Math.max(-room.north / dt, Math.min(room.south / dt, choice.y)) : choice.y;
  }

  /** The step must not end inside the neighbour, or deeper inside than it is now. */
  private keepOff(body: number, neighbour: number): void {
    const { x, y, nextX, nextY, radius, dt } = this.bodies;
    const { choice } = this;
    const across = x[body] - x[neighbour] - nextX[neighbour] * dt;
    const down = y[body] - y[neighbour] - nextY[neighbour] * dt;
    const apart = Math.sqrt(across * across + down * down);
    if (apart === 0) return;
    choice.normalX = across / apart;
    choice.normalY = down / apart;
    choice.least = Math.min(0, radius[body] + radius[neighbour] - apart) / dt;
    choice.insist(neighbour);
  }

  private separate(body: number, link: number): void {
    const { x, y, dt } = this.bodies;
    const { choice } = this;
    const neighbour = this.neighbours.other[link];
    let across = x[body] - x[neighbour];
    let down = y[body] - y[neighbour];
    if (across === 0 && down === 0) {
      // Bodies on one spot each leave by a way that depends on their place in the list.
      across = ((body * 0.7548776662) % 1) - 0.49;
      down = ((body * 0.569840291) % 1) - 0.49;
    }
    const apart = Math.sqrt(across * across + down * down);
    choice.normalX = across / apart;
    choice.normalY = down / apart;
    choice.least = Math.min(choice.speed / 2, -this.neighbours.gap[link] / dt);
    choice.requireMost(neighbour);
  }

  /** Takes this body's share of the least change in relative velocity that keeps the two apart for the foresight. */
  private anticipate(body: number, neighbour: number): void {
    const { x, y, lastX, lastY, radius, givesWay, isIdle, dt } = this.bodies;
    const { choice } = this;
    const across = x[neighbour] - x[body];
    const down = y[neighbour] - y[body];
    const squared = across * across + down * down;
    const radii = Math.min((radius[body] + radius[neighbour]) * (1 + ELBOW_ROOM), Math.sqrt(squared));
    const closingX = lastX[body] - lastX[neighbour];
    const closingY = lastY[body] - lastY[neighbour];
    const rate = 1 / Math.max(this.foresight, dt);
    // The relative velocities that collide form a cone, whose tip is cut off by a circle.
    const fromTipX = closingX - across * rate;
    const fromTipY = closingY - down * rate;
    const fromTip = fromTipX * fromTipX + fromTipY * fromTipY;
    const inwards = fromTipX * across + fromTipY * down;
    let change: number;
    if (inwards < 0 && inwards * inwards > radii * radii * fromTip) {
      const length = Math.sqrt(fromTip);
      choice.normalX = fromTipX / length;
      choice.normalY = fromTipY / length;
      change = radii * rate - length;
    } else {
      // Two that meet exactly head-on each keep to their right.
      const side = across * fromTipY - down * fromTipX >= 0 ? 1 : -1;
      const tangent = Math.sqrt(Math.max(0, squared - radii * radii)) * side;
      choice.normalX = (-across * radii - down * tangent) / squared;
      choice.normalY = (across * tangent - down * radii) / squared;
      change = -(closingX * choice.normalX + closingY * choice.normalY);
    }
    const share = givesWay[neighbour] && !isIdle[neighbour] ? 0.5 : 1;
    choice.least = lastX[body] * choice.normalX + lastY[body] * choice.normalY + change * share;
    choice.require(neighbour);
  }
}
