import type { Bodies } from './bodies.ts';
import type { Neighbours } from './neighbours.ts';
import { VelocityChoice } from './velocity-choice.ts';
import type { MakeRoom, WallRoom } from './wall-room.ts';

/** Bodies aim to pass this far apart, as a share of their two radii. */
const ELBOW_ROOM = 0.1;
/** A barred part of a move that is less than this share of the rest does not lead a body astray. */
const SLIGHT = 0.2;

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

  constructor(makeRoom: MakeRoom, bodies: Bodies, neighbours: Neighbours, foresight: number) {
    this.bodies = bodies;
    this.neighbours = neighbours;
    this.room = makeRoom(bodies);
    this.foresight = foresight;
  }

  /** Writes the body's next velocity. Bodies that have yet to choose are taken to stay where they are. */
  choose(body: number, looksAhead: boolean): void {
    const { bodies, choice, room } = this;
    const { first } = this.neighbours;
    const { other, gap } = this.neighbours.links;
    const { dt } = bodies;
    choice.targetX = bodies.wishX[body];
    choice.targetY = bodies.wishY[body];
    choice.speed = bodies.speed[body];
    choice.begin();
    const start = first[body];
    const end = this.neighbours.end[body];
    if (choice.x === 0 && choice.y === 0) return;
    if (this.waitsToTurn(body)) return;

    room.reach = choice.speed * dt;
    room.moveX = choice.x * dt;
    room.moveY = choice.y * dt;
    const isNearWall = room.measure(body);
    if (isNearWall) room.confine(choice);
    if (bodies.keepsX[body] !== 0) this.keepTo(bodies.keepsX[body], 0);
    if (bodies.keepsY[body] !== 0) this.keepTo(0, bodies.keepsY[body]);
    for (let link = start; link < end; link++) {
      if (gap[link] < room.reach + bodies.speed[other[link]] * dt) this.keepOff(body, other[link]);
    }
    for (let link = start; link < end && looksAhead; link++) {
      // Those who walk up to one body must be able to stand shoulder to shoulder round it.
      const isMate = bodies.approaching[body] !== null && bodies.approaching[body] === bodies.approaching[other[link]];
      if (isMate && gap[link] < bodies.radius[body]) continue;
      if (!bodies.approaches(body, other[link]) && !bodies.approaches(other[link], body))
        this.anticipate(body, other[link]);
    }
    room.moveX = choice.x;
    room.moveY = choice.y;
    if (isNearWall) room.cut(body, dt);
    bodies.nextX[body] = room.moveX;
    bodies.nextY[body] = room.moveY;
  }

  /** Among slanted walls, going on along one axis while the other is barred leads into a notch. There a body waits. */
  private waitsToTurn(body: number): boolean {
    const { bodies, choice, room } = this;
    const isBarredX = bodies.keepsX[body] * choice.x < 0;
    const isBarredY = bodies.keepsY[body] * choice.y < 0;
    if (!room.isSlanted || isBarredX === isBarredY) return false;
    const barred = Math.abs(isBarredX ? choice.x : choice.y);
    const free = isBarredX ? choice.y : choice.x;
    if (barred < SLIGHT * Math.abs(free)) return false;
    const length = Math.sign(free) * 2 * bodies.radius[body];
    const end = room.slide(body, isBarredX ? 0 : length, isBarredX ? length : 0);
    return isBarredX ? end.y !== bodies.y[body] + length : end.x !== bodies.x[body] + length;
  }

  private keepTo(x: number, y: number): void {
    const { choice } = this;
    choice.normalX = x;
    choice.normalY = y;
    choice.least = 0;
    choice.insist(choice.cause);
  }

  /** The step must not end inside the neighbour, or deeper inside than it is now. */
  private keepOff(body: number, neighbour: number): void {
    const { nextX, nextY, radius, dt } = this.bodies;
    const { choice } = this;
    const across = this.bodies.across(neighbour, body, nextX[neighbour] * dt);
    const down = this.bodies.down(neighbour, body, nextY[neighbour] * dt);
    const apart = Math.sqrt(across * across + down * down);
    if (apart === 0) return;
    choice.normalX = across / apart;
    choice.normalY = down / apart;
    choice.least = Math.min(0, radius[body] + radius[neighbour] - apart) / dt;
    choice.insist(neighbour);
  }

  /** Takes this body's share of the least change in relative velocity that keeps the two apart for the foresight. */
  private anticipate(body: number, neighbour: number): void {
    const { velocityX, velocityY, radius, givesWay, isIdle, dt } = this.bodies;
    const { choice } = this;
    const across = this.bodies.across(body, neighbour);
    const down = this.bodies.down(body, neighbour);
    const squared = across * across + down * down;
    if (squared === 0) return;
    const radii = Math.min((radius[body] + radius[neighbour]) * (1 + ELBOW_ROOM), Math.sqrt(squared));
    const closingX = velocityX[body] - velocityX[neighbour];
    const closingY = velocityY[body] - velocityY[neighbour];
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
    choice.least = velocityX[body] * choice.normalX + velocityY[body] * choice.normalY + change * share;
    choice.require(neighbour);
  }
}
