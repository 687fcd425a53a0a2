import type { Point } from '../../core/geometry.ts';
import type { Corridor } from '../../nav/crowd/path-follower.ts';
import { Table } from '../../nav/crowd/table.ts';
import type { Obstacle } from '../space/query-filter.ts';

/** How a request stands. `steering` has no goal; `queuing` waits for its turn at a link; `blocked` for a body to go. */
export const Move = {
  none: 0,
  steering: 1,
  moving: 2,
  crossing: 3,
  queuing: 4,
  blocked: 5,
  arrived: 6,
  failed: 7,
} as const;

/** Bits of a request's manner. */
export const Manner = { touch: 1, nearest: 2, straight: 4, costed: 8, players: 16, smooth: 32, exact: 0 } as const;

/** Who moves a body: the host or another locomotion, its brain, or the player's keys. */
export const Driver = { other: 0, brain: 1, keys: 2 } as const;

/** What is known of this tick's move: nothing; that it is on the way to the aim; that it at least enters no wall. */
export const Safety = { unknown: 0, onCourse: 1, clear: 2 } as const;

/** A slanting move is kept this far within the top speed, so that no way of measuring it rounds to more. */
export const TRIM = 1 - 1e-10;

/** Nearer than this, in cells, is there. */
export const ARRIVED = 0.02;

/** A stretch of a route that is all taken in one way. It never changes. */
export interface Section {
  points: Corridor;
  /** The name of an edge type. */
  way: string;
  /** The edge of a link, or of a stretch that is taken in turn. Otherwise -1. */
  edge: number;
  /** An off-mesh link, which the host carries out. */
  isLink: boolean;
  /** A later leg of a link that the body is already on, of which the host has yet to be told. */
  isNextLeg?: boolean;
  next: Section | null;
}

/** A goal that could not be reached, which is not tried again until a tick, a change of the level, or the blocker moves. */
export interface Failure extends Point {
  until: number;
  version: number;
  blocker: Obstacle | null;
}

/** Each body's request, and how far it has got. Objects in it are replaced, never changed. */
export class MoveTable extends Table {
  readonly driver = new Uint8Array(0);
  readonly state = new Uint8Array(0);
  readonly manner = new Uint8Array(0);
  /** The goal or, while it steers, the velocity. */
  readonly goalX = new Float64Array(0);
  readonly goalY = new Float64Array(0);
  readonly goalZ = new Float64Array(0);
  readonly within = new Float64Array(0);
  readonly pace = new Float64Array(0);

  readonly needsRoute = new Uint8Array(0);
  /** Where the goal was when it took its route, or came to rest. */
  readonly routedX = new Float64Array(0);
  readonly routedY = new Float64Array(0);
  /** Null on a plain walk with nothing after it. */
  readonly section: (Section | null)[] = [];
  /** The route stops short of the goal. */
  readonly isPartial = new Uint8Array(0);
  /** It goes from corner to corner, and takes no short cut. */
  readonly isExact = new Uint8Array(0);
  /** The level has changed since the route was checked. */
  readonly isStale = new Uint8Array(0);
  /** The standing bodies that its routes must go round. */
  readonly avoid: (readonly Obstacle[] | null)[] = [];
  /** The tick of its next look along the corridor, and of its next try at whatever holds it up. */
  readonly lookAt = new Int32Array(0);
  readonly retryAt = new Int32Array(0);

  /** The least that it has had left to go, and the ticks since that last fell, or since it began to wait. */
  readonly least = new Float32Array(0);
  readonly stalled = new Int32Array(0);
  /** The body that it waits for, or has come to rest beside. */
  readonly blocker: (Obstacle | null)[] = [];
  readonly failures: (readonly Failure[] | null)[] = [];

  /** Its brain is at work where it stands, so it does not step aside. */
  readonly isBusy = new Uint8Array(0);
  /** Until this tick it lets others push by. */
  readonly yieldsUntil = new Int32Array(0);
  /** A few points that it goes through before all else: out of a wall, or out of the player's way. */
  readonly aside: (Corridor | null)[] = [];
  /** The tick on which it was last seen to have moved. */
  readonly movedAt = new Int32Array(0);
  /** Until this tick it is kept from vibrating: by the way that it last went, and when it may next turn back. */
  readonly steadyUntil = new Int32Array(0);
  readonly swingX = new Float32Array(0);
  readonly swingY = new Float32Array(0);
  readonly turnsXAt = new Int32Array(0);
  readonly turnsYAt = new Int32Array(0);
  /** Its latest tick asked the host for a move. */
  readonly wasMoving = new Uint8Array(0);

  // These only spare work. No result depends on them, and a save leaves them out.
  /** The way to its aim is known to be clear; it is known to be in no wall; the `Safety` of its move. */
  readonly isSwept = new Uint8Array(0);
  readonly fits = new Uint8Array(0);
  readonly isSafe = new Uint8Array(0);

  /** It cannot need the solver before this tick. */
  readonly aloneUntil = new Int32Array(0);
}
