import { Heap } from '../../core/heap.ts';
import type { Walls } from '../sweep.ts';
import { type Bodies, NOBODY } from './bodies.ts';
import { Detour } from './detour.ts';
import { startEscape } from './escape.ts';
import type { Mover } from './mover.ts';
import type { Neighbours } from './neighbours.ts';
import { VelocityChoice } from './velocity-choice.ts';
import { WallRoom } from './wall-room.ts';

/** Seconds in a jam before a body claims right of way. */
export const PATIENCE = 0.15;
/** Seconds ahead of a body with right of way in which others clear out. */
const NOTICE = 0.1;
/** The cosine of the widest angle between two wishes at which one body still follows the other. */
const SAME_WAY = 0.3;
/** Nobody is asked for more than this share of its speed, so that it has some left to step aside with. */
const MOST_ASKED = 0.85;

/** Seconds for which a right of way gets nowhere before those who are cornered by it break out. */
const CORNERED_AFTER = 0.2;

/** A wait that outranks any other. */
const FIRST = 1e6;

const UNTOUCHED = 0;
const QUEUED = 1;
const SETTLED = 2;

function follows({ waited, preferred: own }: Mover, { preferred: led }: Mover): boolean {
  const lengths = Math.sqrt((own.x * own.x + own.y * own.y) * (led.x * led.x + led.y * led.y));
  return waited > 0 && own.x * led.x + own.y * led.y > SAME_WAY * lengths;
}

/**
 * Clears jams, where taking half the trouble each gets nobody anywhere. The body that has waited longest keeps its
 * wish. Those in its way change theirs to make room, and inherit its right over those in their own way. So do those
 * who follow it, which lets a group go through a door together.
 */
export class RightOfWay {
  /** Not 0 for a body that took part. */
  readonly stage: Uint8Array;
  readonly gaveWayTo: Int32Array;
  /** The wall or standing body that it had to turn from. */
  readonly stoppedBy: Int32Array;
  /** Another body gave way to it. */
  readonly wasLetBy: Uint8Array;
  /** It has a right of way of its own, not an inherited one. */
  readonly isClaimant: Uint8Array;

  private readonly bodies: Bodies;
  private readonly neighbours: Neighbours;
  private readonly room: WallRoom;
  private readonly detour: Detour;
  private readonly queue: Int32Array;
  private readonly claims = new Heap();
  private readonly choice = new VelocityChoice();

  constructor(walls: Walls, bodies: Bodies, neighbours: Neighbours) {
    this.bodies = bodies;
    this.neighbours = neighbours;
    this.room = new WallRoom(walls);
    this.detour = new Detour(walls, bodies, neighbours);
    this.stage = new Uint8Array(bodies.capacity);
    this.wasLetBy = new Uint8Array(bodies.capacity);
    this.isClaimant = new Uint8Array(bodies.capacity);
    this.gaveWayTo = new Int32Array(bodies.capacity);
    this.stoppedBy = new Int32Array(bodies.capacity);
    this.queue = new Int32Array(bodies.capacity);
  }

  /** Changes the wishes of the bodies that are in jams. */
  settle(movers: readonly Mover[]): void {
    const { bodies, stage, claims, queue } = this;
    stage.fill(UNTOUCHED);
    this.wasLetBy.fill(0);
    this.isClaimant.fill(0);
    this.gaveWayTo.fill(NOBODY);
    this.stoppedBy.fill(NOBODY);
    for (let body = 0; body < bodies.count; body++) {
      if (bodies.isIdle[body]) continue;
      const { waited, escape } = movers[body];
      // Those who do not give way come first, then the latest to break out of a corner, then the longest wait.
      const seconds = !bodies.givesWay[body]
        ? FIRST
        : escape.left > 0
          ? FIRST - 1 - escape.age
          : Math.min(waited, FIRST / 2);
      // Whole milliseconds, since an engine would allocate to pass a fraction.
      if (seconds >= PATIENCE) claims.push(body, (-seconds * 1000) | 0);
    }
    while (claims.size > 0) {
      const claimant = claims.pop();
      if (stage[claimant] !== UNTOUCHED) continue;
      this.isClaimant[claimant] = 1;
      queue[0] = claimant;
      for (let next = 0, end = 1; next < end; next++) {
        const body = queue[next];
        if (bodies.givesWay[body]) this.makeRoom(body, movers);
        if (movers[claimant].stalledFor >= CORNERED_AFTER) this.freeIfCornered(body, claimant, movers);
        stage[body] = SETTLED;
        end = this.passOn(body, end, movers);
      }
    }
  }

  /** Sets the choice's limit to what `leader` needs of `body`: to move off as fast as it closes in. */
  private setDemand(leader: number, body: number, link: number): boolean {
    const { x, y, wishX, wishY, dt } = this.bodies;
    const { choice } = this;
    const across = x[body] - x[leader];
    const down = y[body] - y[leader];
    const apart = Math.sqrt(across * across + down * down);
    if (apart === 0) return false;
    choice.normalX = across / apart;
    choice.normalY = down / apart;
    const closing = wishX[leader] * choice.normalX + wishY[leader] * choice.normalY;
    const spare = Math.max(0, this.neighbours.gap[link] - Math.max(0, closing) * dt);
    choice.least = Math.min(MOST_ASKED * this.bodies.speed[body], closing - spare / Math.max(NOTICE, dt));
    return true;
  }

  private makeRoom(body: number, movers: readonly Mover[]): void {
    const { bodies, choice, room, stage } = this;
    const { wishX, wishY, x, y } = bodies;
    const { first, other } = this.neighbours;
    const mover = movers[body];
    const stander = mover.waited >= PATIENCE ? this.detour.bendWish(body, movers) : NOBODY;
    choice.targetX = wishX[body];
    choice.targetY = wishY[body];
    choice.speed = bodies.speed[body];

    for (let link = first[body]; link < first[body + 1]; link++) {
      const leader = other[link];
      if (stage[leader] !== SETTLED || !this.setDemand(leader, body, link)) continue;
      if (choice.least <= 0 || wishX[body] * choice.normalX + wishY[body] * choice.normalY >= choice.least) continue;
      // Stepping out of the leader's line is better than being driven along it.
      const length = Math.sqrt(wishX[leader] * wishX[leader] + wishY[leader] * wishY[leader]);
      const offset = (y[body] - y[leader]) * wishX[leader] - (x[body] - x[leader]) * wishY[leader];
      const aside = (offset > 0 ? choice.least : -choice.least) / length;
      choice.targetX -= wishY[leader] * aside;
      choice.targetY += wishX[leader] * aside;
      break;
    }

    choice.begin();
    room.reach = choice.speed * bodies.dt;
    room.moveX = choice.x * bodies.dt;
    room.moveY = choice.y * bodies.dt;
    if (room.measure(mover)) {
      room.findNudge(mover);
      if (room.nudgeX !== 0) choice.targetX = Math.max(-choice.speed, Math.min(choice.speed, room.nudgeX / bodies.dt));
      if (room.nudgeY !== 0) choice.targetY = Math.max(-choice.speed, Math.min(choice.speed, room.nudgeY / bodies.dt));
      choice.begin();
      room.confine(choice);
    }
    for (let link = first[body]; link < first[body + 1]; link++) {
      const leader = other[link];
      if (bodies.givesWay[leader] || !bodies.isIdle[leader] || !this.setDemand(leader, body, link)) continue;
      choice.require(leader);
    }
    this.stoppedBy[body] = stander === NOBODY ? choice.cause : stander;
    for (let link = first[body]; link < first[body + 1]; link++) {
      const leader = other[link];
      if (stage[leader] !== SETTLED || !this.setDemand(leader, body, link)) continue;
      const isInWay = wishX[body] * choice.normalX + wishY[body] * choice.normalY < choice.least;
      if (isInWay && this.gaveWayTo[body] === NOBODY) {
        this.gaveWayTo[body] = leader;
        if (choice.least > 0) this.wasLetBy[leader] = 1;
      }
      choice.requireMost(leader);
    }
    wishX[body] = choice.x;
    wishY[body] = choice.y;
  }

  private freeIfCornered(body: number, claimant: number, movers: readonly Mover[]): void {
    const leader = this.gaveWayTo[body];
    if (leader === NOBODY || !this.wasLetBy[leader] || movers[body].escape.left > 0) return;
    // Each escape counts against the claimant's turn, so that ones that fail cannot go on for ever.
    if (startEscape(this.room, movers[body], movers[leader])) movers[claimant].stalledFor += CORNERED_AFTER;
  }

  /** Queues the neighbours that are in a body's way or that follow it, and gives the queue's new end. */
  private passOn(leader: number, queueEnd: number, movers: readonly Mover[]): number {
    const { bodies, choice, stage, queue } = this;
    const { wishX, wishY } = bodies;
    const { first, other, gap } = this.neighbours;
    let end = queueEnd;
    for (let link = first[leader]; link < first[leader + 1]; link++) {
      const body = other[link];
      if (stage[body] !== UNTOUCHED || !bodies.givesWay[body] || !this.setDemand(leader, body, link)) continue;
      if (movers[leader].approaching === movers[body].id) continue;
      const isInWay = choice.least > Math.min(0, wishX[body] * choice.normalX + wishY[body] * choice.normalY);
      if (!isInWay && !(gap[link] < 2 * bodies.radius[body] && follows(movers[body], movers[leader]))) continue;
      stage[body] = QUEUED;
      queue[end++] = body;
    }
    return end;
  }
}
