import { checkAmount } from '../checks.ts';
import { type Bodies, NOBODY } from './bodies.ts';
import { Neighbours } from './neighbours.ts';
import { PATIENCE, RightOfWay } from './right-of-way.ts';
import { SafeVelocity } from './safe-velocity.ts';
import { type MakeRoom, WALL, type WallRoom } from './wall-room.ts';

export interface AvoidanceOptions {
  /** The gap between two bodies, in cells, within which they see each other. 2 unless given. */
  range?: number;
  /** How many seconds ahead they avoid collisions. 1 unless given. */
  foresight?: number;
}

/** Below this share of its preferred progress, a body is held up. */
const HELD_UP = 0.5;
/** Below this share, it is getting nowhere. */
const STALLED = 0.1;
/** Seconds of free movement that end a jam. */
const JAM_ENDS = 0.6;
/** Seconds of getting nowhere after which a body goes to the back of the queue. */
const TURN_ENDS = 0.8;
/** Seconds after which an escape from a corner is given up. */
const LONGEST_ESCAPE = 4;

/** One step of avoidance over a table of bodies: neighbours, then right of way, then a safe velocity for each. */
export class Traffic {
  private readonly room: WallRoom;
  private readonly bodies: Bodies;
  private readonly range: number;
  private readonly neighbours: Neighbours;
  private readonly rightOfWay: RightOfWay;
  private readonly safe: SafeVelocity;

  constructor(makeRoom: MakeRoom, bodies: Bodies, { range = 2, foresight = 1 }: AvoidanceOptions = {}) {
    this.room = makeRoom(bodies);
    this.bodies = bodies;
    this.range = checkAmount('range', range);
    this.neighbours = new Neighbours();
    this.rightOfWay = new RightOfWay(makeRoom, bodies, this.neighbours);
    this.safe = new SafeVelocity(makeRoom, bodies, this.neighbours, checkAmount('foresight', foresight));
  }

  /** Sets each steered body's velocity, and moves nobody. `dt` must be above 0. */
  steer(dt: number): void {
    const { bodies, rightOfWay } = this;
    const { steered, steeredCount, givesWay, approaching } = bodies;
    bodies.beginStep(dt);
    this.neighbours.find(bodies, this.range);
    rightOfWay.settle();
    for (let index = 0; index < steeredCount; index++) if (!givesWay[steered[index]]) this.goRegardless(steered[index]);
    // Those who walk up to another choose last, so that they can end the step touching it.
    for (let pass = 0; pass < 2; pass++) {
      for (let index = 0; index < steeredCount; index++) {
        const body = steered[index];
        if (!givesWay[body] || (approaching[body] === null) !== (pass === 0)) continue;
        this.safe.choose(body, !rightOfWay.hasSettled(body));

        this.record(body);
      }
    }
    bodies.endStep();
  }

  private goRegardless(body: number): void {
    const { bodies } = this;
    const { x, y, wishX, wishY, nextX, nextY, dt } = bodies;
    bodies.hindrance[body] = bodies.hinderedBy[body] = bodies.escape[body] = null;
    bodies.waited[body] = bodies.freeFor[body] = bodies.stalledFor[body] = 0;
    if (bodies.isIdle[body]) return;
    const end = this.room.slide(body, wishX[body] * dt, wishY[body] * dt);
    nextX[body] = end.x === x[body] + wishX[body] * dt ? wishX[body] : (end.x - x[body]) / dt;
    nextY[body] = end.y === y[body] + wishY[body] * dt ? wishY[body] : (end.y - y[body]) / dt;
    if (nextX[body] !== wishX[body] || nextY[body] !== wishY[body]) bodies.hindrance[body] = 'wall';
  }

  /** Notes what hindered a body, and how its jam stands. */
  private record(body: number): void {
    const { bodies, rightOfWay } = this;
    const { waited, freeFor, stalledFor, hindrance, dt } = bodies;
    const escape = bodies.escape[body];
    const aimX = escape ? escape.x * bodies.speed[body] : bodies.preferredX[body];
    const aimY = escape ? escape.y * bodies.speed[body] : bodies.preferredY[body];
    const wanted = Math.sqrt(aimX * aimX + aimY * aimY);
    const along = bodies.nextX[body] * aimX + bodies.nextY[body] * aimY;
    const progress = wanted === 0 ? 1 : along / (wanted * Math.min(wanted, bodies.speed[body]));
    if (progress >= STALLED) stalledFor[body] = Math.max(0, stalledFor[body] - dt);
    else if (rightOfWay.isClaimant[body]) stalledFor[body] += dt;
    const isTurnOver = stalledFor[body] >= TURN_ENDS;
    if (isTurnOver) stalledFor[body] = 0;
    if (escape) {
      // Its reason stays as it was: it is giving way to the body that cornered it.
      const [age, left] = [escape.age + dt, escape.left - Math.max(0, progress) * dt];
      const isOver = left <= 0 || isTurnOver || age > LONGEST_ESCAPE;
      bodies.escape[body] = isOver ? null : { x: escape.x, y: escape.y, left, age };
      return;
    }

    const leader = rightOfWay.gaveWayTo[body];
    let cause = leader;
    if (cause === NOBODY) cause = this.safe.choice.cause;
    if (cause === NOBODY) cause = rightOfWay.stoppedBy[body];
    bodies.hinderedBy[body] = cause >= 0 ? bodies.id[cause] : null;
    if (leader !== NOBODY) hindrance[body] = 'giving-way';
    else if (cause >= 0) hindrance[body] = progress < HELD_UP ? 'blocked' : 'avoiding';
    else hindrance[body] = cause === WALL ? 'wall' : null;

    const isHeldUp = progress < HELD_UP && (cause >= 0 || waited[body] > 0);
    freeFor[body] = isHeldUp || rightOfWay.wasLetBy[body] ? 0 : freeFor[body] + dt;
    if (wanted === 0 || freeFor[body] >= JAM_ENDS || (waited[body] === 0 && !isHeldUp)) {
      waited[body] = freeFor[body] = stalledFor[body] = 0;
    } else if (isTurnOver) {
      waited[body] = PATIENCE;
    } else {
      waited[body] += dt;
    }
  }
}
