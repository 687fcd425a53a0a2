import { checkAmount, misuse } from '../checks.ts';
import { slide, type Walls } from '../sweep.ts';
import { Bodies, NOBODY } from './bodies.ts';
import type { Mover } from './mover.ts';
import { Neighbours } from './neighbours.ts';
import { PATIENCE, RightOfWay } from './right-of-way.ts';
import { SafeVelocity } from './safe-velocity.ts';
import { WALL } from './wall-room.ts';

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

interface Workspace {
  bodies: Bodies;
  neighbours: Neighbours;
  rightOfWay: RightOfWay;
  safe: SafeVelocity;
}

/** Turns preferred velocities into safe ones. It holds working memory only, so it needs no saving. */
export interface Avoidance {
  /**
   * Sets each mover's `velocity` to one that is safe for the next `dt` seconds, and moves nobody. The result depends on
   * the walls, the movers and their order alone.
   */
  steer(movers: readonly Mover[], dt: number): void;
}

/** Work on each mover just before it is read and just after it is steered, while it is still in the processor's cache. */
export interface Driver<M extends Mover> {
  before(mover: M, index: number, dt: number): void;
  after(mover: M, dt: number): void;
}

export class Avoider implements Avoidance {
  private readonly walls: Walls;
  private readonly range: number;
  private readonly foresight: number;
  private workspace: Workspace;

  constructor(walls: Walls, { range = 2, foresight = 1 }: AvoidanceOptions = {}) {
    if (typeof walls?.isSolid !== 'function') throw misuse('Walls', 'a grid, or anything with isSolid(x, y)', walls);
    this.walls = walls;
    this.range = checkAmount('range', range);
    this.foresight = checkAmount('foresight', foresight);
    this.workspace = this.createWorkspace(8);
  }

  steer<M extends Mover>(movers: readonly M[], dt: number, driver?: Driver<M>): void {
    if (checkAmount('dt', dt) === 0) return;
    const count = movers.length;
    if (count > this.workspace.bodies.capacity) this.workspace = this.createWorkspace(Math.ceil(count * 1.25));
    const { bodies, neighbours, rightOfWay, safe } = this.workspace;
    bodies.begin(movers, dt);
    for (let body = 0; body < count; body++) {
      driver?.before(movers[body], body, dt);
      bodies.load(body);
    }
    neighbours.find(bodies, this.range);
    rightOfWay.settle();
    for (let body = 0; body < count; body++) if (!bodies.givesWay[body]) this.goRegardless(body, movers[body]);
    for (let body = 0; body < count; body++) {
      if (bodies.givesWay[body]) {
        safe.choose(body, !rightOfWay.hasSettled(body));
        this.record(body, movers);
      }
      driver?.after(movers[body], dt);
    }
  }

  private createWorkspace(capacity: number): Workspace {
    const bodies = new Bodies(capacity);
    const neighbours = new Neighbours(capacity);
    const rightOfWay = new RightOfWay(this.walls, bodies, neighbours);
    return { bodies, neighbours, rightOfWay, safe: new SafeVelocity(this.walls, bodies, neighbours, this.foresight) };
  }

  private goRegardless(body: number, mover: Mover): void {
    const { wishX, wishY, nextX, nextY, isIdle, dt } = this.workspace.bodies;
    mover.hindrance = mover.hinderedBy = null;
    mover.waited = mover.freeFor = mover.stalledFor = 0;
    mover.escape = null;
    if (!isIdle[body]) {
      const end = slide(this.walls, mover, wishX[body] * dt, wishY[body] * dt);
      nextX[body] = end.x === mover.x + wishX[body] * dt ? wishX[body] : (end.x - mover.x) / dt;
      nextY[body] = end.y === mover.y + wishY[body] * dt ? wishY[body] : (end.y - mover.y) / dt;
      if (nextX[body] !== wishX[body] || nextY[body] !== wishY[body]) mover.hindrance = 'wall';
    }
    mover.velocity.x = nextX[body] + 0;
    mover.velocity.y = nextY[body] + 0;
  }

  /** Writes a body's velocity, its reason and how its jam stands back to its mover. */
  private record(body: number, movers: readonly Mover[]): void {
    const { bodies, rightOfWay, safe } = this.workspace;
    const { dt } = bodies;
    const mover = movers[body];
    const { velocity, escape } = mover;
    velocity.x = bodies.nextX[body] + 0;
    velocity.y = bodies.nextY[body] + 0;

    const aimX = escape ? escape.x : mover.preferred.x;
    const aimY = escape ? escape.y : mover.preferred.y;
    const wanted = Math.sqrt(aimX * aimX + aimY * aimY);
    const progress =
      wanted === 0 ? 1 : (velocity.x * aimX + velocity.y * aimY) / (wanted * Math.min(wanted, mover.speed));
    if (progress >= STALLED) mover.stalledFor = Math.max(0, mover.stalledFor - dt);
    else if (rightOfWay.isClaimant[body]) mover.stalledFor += dt;
    const isTurnOver = mover.stalledFor >= TURN_ENDS;
    if (isTurnOver) mover.stalledFor = 0;
    if (escape) {
      // Its reason stays as it was: it is giving way to the body that cornered it.
      escape.age += dt;
      escape.left -= Math.max(0, progress) * dt;
      if (escape.left <= 0 || isTurnOver || escape.age > LONGEST_ESCAPE) mover.escape = null;
      return;
    }

    const leader = rightOfWay.gaveWayTo[body];
    const cause =
      leader !== NOBODY ? leader : safe.choice.cause !== NOBODY ? safe.choice.cause : rightOfWay.stoppedBy[body];
    mover.hinderedBy = cause >= 0 ? movers[cause].id : null;
    if (leader !== NOBODY) mover.hindrance = 'giving-way';
    else if (cause >= 0) mover.hindrance = progress < HELD_UP ? 'blocked' : 'avoiding';
    else mover.hindrance = cause === WALL ? 'wall' : null;

    const isHeldUp = progress < HELD_UP && (cause >= 0 || mover.waited > 0);
    mover.freeFor = isHeldUp || rightOfWay.wasLetBy[body] ? 0 : mover.freeFor + dt;
    if (wanted === 0 || mover.freeFor >= JAM_ENDS || (mover.waited === 0 && !isHeldUp)) {
      mover.waited = mover.freeFor = mover.stalledFor = 0;
    } else if (isTurnOver) {
      mover.waited = PATIENCE;
    } else {
      mover.waited += dt;
    }
  }
}

/** Avoidance for a game that owns its bodies' positions. `createCrowd` also moves them and finds their routes. */
export function createAvoidance(walls: Walls, options?: AvoidanceOptions): Avoidance {
  return new Avoider(walls, options);
}
