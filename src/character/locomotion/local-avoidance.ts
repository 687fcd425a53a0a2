import { norm } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { Collider } from '../../nav/collider.ts';
import { Table } from '../../nav/crowd/table.ts';
import { Traffic } from '../../nav/crowd/traffic.ts';
import type { MakeRoom } from '../../nav/crowd/wall-room.ts';
import { Displaced } from '../world/entity-table.ts';
import { Driver, Manner, Move } from './move-table.ts';
import type { Movers } from './movers.ts';
import { holdSteady, dampJitter } from './steadiness.ts';

/** The gap, in cells, within which bodies heed each other; and within which one looks for how long it will be alone. */
const RANGE = 2;
const LOOKOUT = 5;
/** Seconds ahead for which a collision is foreseen, between bodies grown by this share. */
const FORESIGHT = 1;
const ELBOW_ROOM = 1.1;
/** Seconds between its looks for one, while it is clear of everybody. */
const FORESEES_EVERY = 0.13;
/** Bodies that overlap by more than this, in cells, part. */
const OVERLAPS = 1e-3;

/** For each body, the one that it last met or was nearest to. That is tried first, and changes no result. */
class Meetings extends Table {
  readonly other = new Int32Array(0);
}

/** Changes the velocities of the bodies that would otherwise collide. The rest never meet the solver. */
export class LocalAvoidance {
  private readonly movers: Movers;
  private readonly traffic: Traffic;
  private readonly met = new Meetings();
  /** The top speed of any solid character, and the furthest that two can close in a tick, as `aloneUntil` assumes. */
  private fastest = -0.5;
  private closing = -0.5;
  /** Ticks between looks ahead. */
  private readonly every: number;

  constructor(movers: Movers) {
    const { world } = movers;
    this.movers = movers;
    this.every = Math.max(1, Math.round(FORESEES_EVERY * world.hz));
    const wallsOf = (row: number): Collider => world.archetypeAt(row).walls;
    const makeRoom: MakeRoom = (bodies) => world.space.barriers.roomFor(wallsOf, bodies);
    this.traffic = new Traffic(makeRoom, movers.table, {
      range: RANGE,
      foresight: FORESIGHT,
    });
    this.trust();
  }

  /** A body that was put somewhere, or outran any character, voids the promises of those round it that nobody is near. */
  noteDisplaced(row: number): void {
    const { table, moves } = this.movers;
    if (table.isGhost[row]) return;
    if (
      table.displaced[row] === Displaced.moved &&
      norm(table.movedX[row], table.movedY[row]) <= this.fastest * this.movers.lag * (1 + 1e-6)
    )
      return;
    const index = table.index();
    for (let slot = index.around(row, LOOKOUT + this.closing + table.widest); slot-- > 0;)
      moves.aloneUntil[index.found[slot]] = 0;
  }

  /** Takes the speeds and the lag as they are to be those that the promises were made under, as after a rewind. */
  trust(): void {
    const { world, speeds } = this.movers;
    this.fastest = 0;
    for (const { index, kind, traits } of world.archetypes)
      if (kind.solid && traits)
        this.fastest = Math.max(this.fastest, traits.stats.speed ? speeds.most(index) : traits.speed);
    this.closing = 2 * this.fastest * this.movers.dt * (1 + 1e-6);
  }

  /** Gives every body its velocity. Each has its preferred one by now. */
  steer(): void {
    const { movers } = this;
    const { table, moves, world } = movers;
    const { count, isGhost, hindrance, hinderedBy, waited, escape } = table;
    const { aloneUntil, steadyUntil, driver, state } = moves;
    const { tick } = world;
    const before = this.closing;
    this.trust();
    if (this.closing > before) aloneUntil.fill(0);
    this.met.reserve(count);
    table.steeredCount = 0;
    for (let row = 0; row < count; row++) {
      // Only one who has lately avoided others can be in a jam, or have anything to forget.
      const wasAvoiding = steadyUntil[row] >= tick;
      if (!wasAvoiding && (aloneUntil[row] > tick || isGhost[row])) continue;
      // One who is there has no claim on anyone.
      if (state[row] >= Move.blocked) waited[row] = 0;
      // Nor has one who has stopped wanting to go anywhere, unless it is making way.
      if (state[row] === Move.none && driver[row] === Driver.brain && moves.yieldsUntil[row] <= tick) {
        waited[row] = 0;
        escape[row] = null;
      }
      const isJammed = waited[row] > 0 || escape[row] !== null;
      if (!isGhost[row] && (isJammed || (aloneUntil[row] <= tick && this.meetsAnother(row, wasAvoiding)))) {
        this.enlist(row, isJammed);
      } else if (wasAvoiding) {
        hindrance[row] = hinderedBy[row] = escape[row] = null;
        waited[row] = 0;
        if (steadyUntil[row] > tick && driver[row] === Driver.brain) holdSteady(movers, row, false);
      }
    }
    if (table.steeredCount > 0) this.traffic.steer(movers.dt);
  }

  /** Gives the solver a body to steer or, if others move it, to steer round. */
  private enlist(row: number, isJammed: boolean): void {
    const { movers } = this;
    const { table, moves } = movers;
    const isOwn = moves.driver[row] !== Driver.other && moves.state[row] !== Move.crossing && moves.fits[row] === 1;
    const holdsCourse = !isOwn || (moves.manner[row] & Manner.players) !== 0;
    const wanted = norm(table.preferredX[row], table.preferredY[row]);
    const top = wanted > 0 && moves.aside[row] === null ? moves.pace[row] : movers.speedOf(row);
    if (!isOwn && wanted === 0 && !isJammed) return;
    table.holdsCourse[row] = holdsCourse ? 1 : 0;
    table.speed[row] = holdsCourse ? wanted : top;
    table.steered[table.steeredCount++] = row;
    dampJitter(movers, row);
    if (!holdsCourse) holdSteady(movers, row, true);
  }

  /** Whether a body needs the solver on this tick. It also notes how long that cannot be. */
  private meetsAnother(row: number, wasAvoiding: boolean): boolean {
    const { table, moves, world } = this.movers;
    const { radius, isGhost, preferredX, preferredY } = table;
    const { closing, every } = this;
    const { tick } = world;
    const foresees = wasAvoiding || tick % every === 0;
    const isStill = preferredX[row] === 0 && preferredY[row] === 0 && moves.yieldsUntil[row] <= tick;
    // One who is among others will soon have to look again, however far it looks now.
    let nearest = (wasAvoiding ? RANGE : LOOKOUT) + closing;
    let reach = nearest;
    moves.aloneUntil[row] = 0;
    const last = this.met.other[row];
    if (last !== row && last < table.count && !isGhost[last]) {
      const space = table.spaceBetween(row, last);
      if (space <= RANGE + closing && this.conflicts(row, last, foresees)) return true;
      // Nobody further off than that one can be the nearest.
      reach = Math.min(reach, Math.max(space, isStill ? 0 : RANGE + closing));
    }
    const index = table.index();
    for (let slot = index.around(row, reach + table.widest); slot-- > 0;) {
      const other = index.found[slot];
      if (other === row || isGhost[other]) continue;
      const space = table.spaceBetween(row, other);
      const conflicts = space <= (isStill ? 0 : RANGE + closing) && this.conflicts(row, other, foresees);
      if (conflicts || space < nearest) this.met.other[row] = other;
      if (conflicts) return true;
      // One on another storey may come down the stairs, so it still bounds how long this one is alone.
      nearest = Math.min(nearest, space);
    }
    const inRangeAt = tick + Math.max(1, Math.floor(Math.min((nearest - RANGE - closing) / closing, 1000)));
    const touchesAt = tick + (nearest - closing - radius[row] / 2) / closing;
    moves.aloneUntil[row] = Math.min(touchesAt, wasAvoiding ? inRangeAt : Math.ceil(inRangeAt / every) * every);
    return false;
  }

  /** Whether a body needs the solver on account of another that is in range. */
  private conflicts(row: number, other: number, foresees: boolean): boolean {
    const { table, moves, world, dt } = this.movers;
    const { radius, preferredX, preferredY } = table;
    if (table.passesThrough(row, other)) return false;
    const across = table.across(row, other);
    const down = table.down(row, other);
    const radii = radius[row] + radius[other];
    const space = Math.sqrt(across * across + down * down) - radii;
    if (space < -OVERLAPS || (foresees && moves.yieldsUntil[row] > world.tick)) return true;
    if (preferredX[row] === 0 && preferredY[row] === 0) return false;
    // Within a step of each other, either may be turned into the other.
    if (space < this.closing + radius[row] / 2) return true;
    const closingX = preferredX[row] - preferredX[other];
    const closingY = preferredY[row] - preferredY[other];
    const inwards = across * closingX + down * closingY;
    if (inwards <= 0 || !foresees) return false;
    const time = Math.min(Math.max(FORESIGHT, dt), inwards / (closingX * closingX + closingY * closingY));
    const missX = across - closingX * time;
    const missY = down - closingY * time;
    return missX * missX + missY * missY < radii * radii * ELBOW_ROOM * ELBOW_ROOM;
  }
}

/** Cuts the velocity of the player's body down so that it stops at other solid bodies, and slides along them. */
export function stopAtBodies(movers: Movers, row: number): void {
  const { table, dt } = movers;
  const move = { x: table.preferredX[row] * dt, y: table.preferredY[row] * dt };
  const box = movers.obstacleAt(row);
  const others = table.solidsNear(row, norm(move.x, move.y) + table.widest).map((other) => movers.obstacleAt(other));
  for (const [along, across, length, breadth] of [
    ['x', 'y', 'w', 'h'],
    ['y', 'x', 'h', 'w'],
  ] as const) {
    for (const other of others) {
      const offset = other[along] - box[along];
      const isInLine = Math.abs(other[across] - box[across]) < (box[breadth] + other[breadth]) / 2 - 1e-9;
      const room = Math.max(0, Math.abs(offset) - (box[length] + other[length]) / 2);
      if (isInLine && offset * move[along] > 0) move[along] = clamp(move[along], -room, room);
    }
    box[along] += move[along];
  }
  if (others.length === 0) return;
  table.preferredX[row] = move.x / dt + 0;
  table.preferredY[row] = move.y / dt + 0;
}
