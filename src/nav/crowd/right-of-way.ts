import { Heap } from '../../core/heap.ts';
import { type Bodies, NOBODY } from './bodies.ts';
import { Detour } from './detour.ts';
import { startEscape } from './escape.ts';
import type { Neighbours } from './neighbours.ts';
import { Table } from './table.ts';
import { VelocityChoice } from './velocity-choice.ts';
import type { MakeRoom, WallRoom } from './wall-room.ts';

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

/** An overlap shallower than this is rounding. */
const GRAZE = 1e-6;

const UNTOUCHED = 0;
const QUEUED = 1;
const SETTLED = 2;

/**
 * Clears jams, where taking half the trouble each gets nobody anywhere. The body that has waited longest keeps its
 * wish. Those in its way change theirs to make room, and inherit its right over those in their own way. So do those
 * who follow it, which lets a group go through a door together.
 */
export class RightOfWay extends Table {
  readonly gaveWayTo = new Int32Array(0);
  /** The wall or standing body that it had to turn from. */
  readonly stoppedBy = new Int32Array(0);
  /** Another body gave way to it. */
  readonly wasLetBy = new Uint8Array(0);
  /** It has a right of way of its own, not an inherited one. */
  readonly isClaimant = new Uint8Array(0);

  private readonly isGathered = new Uint8Array(0);
  private readonly stage = new Uint8Array(0);
  private readonly bodies: Bodies;
  private readonly neighbours: Neighbours;
  private readonly room: WallRoom;
  private readonly detour: Detour;
  private readonly queue = new Int32Array(0);
  private readonly claims = new Heap();
  private readonly choice = new VelocityChoice();

  constructor(makeRoom: MakeRoom, bodies: Bodies, neighbours: Neighbours) {
    super();
    this.bodies = bodies;
    this.neighbours = neighbours;
    this.room = makeRoom(bodies);
    this.detour = new Detour(makeRoom, bodies, neighbours);
  }

  /** Changes the wishes of the bodies that are in jams. */
  settle(): void {
    this.reserve(this.bodies.count);
    const { bodies, stage } = this;
    const { first } = this.neighbours;
    const { gap } = this.neighbours.links;
    stage.fill(UNTOUCHED);
    this.wasLetBy.fill(0);
    this.isClaimant.fill(0);
    this.gaveWayTo.fill(NOBODY);
    this.stoppedBy.fill(NOBODY);
    this.isGathered.fill(0);
    for (let index = 0; index < bodies.steeredCount; index++) {
      const body = bodies.steered[index];
      if (bodies.givesWay[body] && first[body] < this.neighbours.end[body] && gap[first[body]] < -GRAZE)
        this.separate(body);
    }
    for (let index = 0; index < bodies.steeredCount; index++) {
      const body = bodies.steered[index];
      if (this.isGathered[body] || bodies.seniority[body] < PATIENCE * 1000) continue;
      this.gatherClaims(body);
      this.settleClaims();
    }
  }

  /** Finds the claims in one jam: of all the bodies that are chained to `start` by gaps small enough to matter. */
  private gatherClaims(start: number): void {
    const { queue, isGathered } = this;
    const { seniority, speed, radius, dt } = this.bodies;
    const { first } = this.neighbours;
    const { other, gap } = this.neighbours.links;
    const notice = Math.max(NOTICE, dt) + dt;
    queue[0] = start;
    isGathered[start] = 1;
    for (let next = 0, end = 1; next < end; next++) {
      const body = queue[next];
      if (seniority[body] >= PATIENCE * 1000) this.claims.push(body, -seniority[body]);
      for (let link = first[body]; link < this.neighbours.end[body]; link++) {
        const neighbour = other[link];
        const matters = Math.max((speed[body] + speed[neighbour]) * notice, 2 * radius[body], 2 * radius[neighbour]);
        if (isGathered[neighbour] || gap[link] > matters) continue;
        isGathered[neighbour] = 1;
        queue[end++] = neighbour;
      }
    }
  }

  private settleClaims(): void {
    const { bodies, stage, claims, queue } = this;
    while (claims.size > 0) {
      const claimant = claims.pop();
      if (stage[claimant] !== UNTOUCHED) continue;
      this.isClaimant[claimant] = 1;
      queue[0] = claimant;
      for (let next = 0, end = 1; next < end; next++) {
        const body = queue[next];
        if (bodies.givesWay[body]) this.makeRoom(body);
        if (bodies.stalledFor[claimant] >= CORNERED_AFTER) this.freeIfCornered(body, claimant);
        stage[body] = SETTLED;
        end = this.passOn(body, end);
      }
    }
  }

  hasSettled(body: number): boolean {
    return this.stage[body] === SETTLED;
  }

  /** Gives a body that overlaps its nearest neighbour a wish to move off, and the right of way to do it. */
  private separate(body: number): void {
    const { wishX, wishY, speed, seniority, dt } = this.bodies;
    const link = this.neighbours.first[body];
    const neighbour = this.neighbours.links.other[link];
    let across = this.bodies.across(neighbour, body);
    let down = this.bodies.down(neighbour, body);
    if (across === 0 && down === 0) {
      // Two on one spot part in opposite ways, along a line that depends on their places in the list.
      const sign = body < neighbour ? 1 : -1;
      across = sign * ((((body + neighbour) * 0.7548776662) % 1) - 0.49);
      down = sign * ((((body + neighbour) * 0.569840291) % 1) - 0.49);
    }
    const apart = Math.sqrt(across * across + down * down);
    const wanted = Math.min(speed[body] / 2, -this.neighbours.links.gap[link] / dt);
    const extra = Math.max(0, wanted - (wishX[body] * across + wishY[body] * down) / apart) / apart;
    wishX[body] += across * extra;
    wishY[body] += down * extra;
    seniority[body] = Math.max(seniority[body], PATIENCE * 1000);
  }

  /** Sets the choice's limit to what `leader` needs of `body`: to move off as fast as it closes in. False on one spot. */
  private setDemand(leader: number, body: number, link: number): boolean {
    const { wishX, wishY, dt } = this.bodies;
    const { choice } = this;
    const across = this.bodies.across(leader, body);
    const down = this.bodies.down(leader, body);
    const apart = Math.sqrt(across * across + down * down);
    if (apart === 0) return false;
    choice.normalX = across / apart;
    choice.normalY = down / apart;
    const closing = wishX[leader] * choice.normalX + wishY[leader] * choice.normalY;
    const spare = Math.max(0, this.neighbours.links.gap[link] - Math.max(0, closing) * dt);
    choice.least = Math.min(MOST_ASKED * this.bodies.speed[body], closing - spare / Math.max(NOTICE, dt));
    return true;
  }

  private makeRoom(body: number): void {
    const { bodies, choice, room, stage } = this;
    const { wishX, wishY, x, y } = bodies;
    const { first } = this.neighbours;
    const { other } = this.neighbours.links;
    const stander = bodies.seniority[body] >= PATIENCE * 1000 ? this.detour.bendWish(body) : NOBODY;
    choice.targetX = wishX[body];
    choice.targetY = wishY[body];
    choice.speed = bodies.speed[body];

    for (let link = first[body]; link < this.neighbours.end[body]; link++) {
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
    if (room.measure(body)) {
      room.findNudge(body);
      if (room.nudgeX !== 0) choice.targetX = Math.max(-choice.speed, Math.min(choice.speed, room.nudgeX / bodies.dt));
      if (room.nudgeY !== 0) choice.targetY = Math.max(-choice.speed, Math.min(choice.speed, room.nudgeY / bodies.dt));
      choice.begin();
      room.confine(choice);
    }
    for (let link = first[body]; link < this.neighbours.end[body]; link++) {
      const leader = other[link];
      if (bodies.givesWay[leader] || !bodies.isIdle[leader] || !this.setDemand(leader, body, link)) continue;
      choice.require(leader);
    }
    this.stoppedBy[body] = stander === NOBODY ? choice.cause : stander;
    for (let link = first[body]; link < this.neighbours.end[body]; link++) {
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

  private freeIfCornered(body: number, claimant: number): void {
    const { bodies } = this;
    const leader = this.gaveWayTo[body];
    if (leader === NOBODY || !this.wasLetBy[leader] || bodies.escape[body]) return;
    // Each escape counts against the claimant's turn, so that ones that fail cannot go on for ever.
    if (startEscape(this.room, bodies, body, leader)) bodies.stalledFor[claimant] += CORNERED_AFTER;
  }

  /** Queues the neighbours that are in a body's way or that follow it, and gives the queue's new end. */
  private passOn(leader: number, queueEnd: number): number {
    const { bodies, choice, stage, queue } = this;
    const { wishX, wishY, pressX, pressY, radius } = bodies;
    const { first } = this.neighbours;
    const { other, gap } = this.neighbours.links;
    let end = queueEnd;
    for (let link = first[leader]; link < this.neighbours.end[leader]; link++) {
      const body = other[link];
      if (stage[body] !== UNTOUCHED || !bodies.givesWay[body] || !this.setDemand(leader, body, link)) continue;
      const isInWay = choice.least > Math.min(0, wishX[body] * choice.normalX + wishY[body] * choice.normalY);
      const isBehind =
        gap[link] < 2 * radius[body] && pressX[body] * pressX[leader] + pressY[body] * pressY[leader] > SAME_WAY;
      if (!(isInWay || isBehind) || bodies.approaches(leader, body) || bodies.approaches(body, leader)) continue;
      stage[body] = QUEUED;
      queue[end++] = body;
    }
    return end;
  }
}
