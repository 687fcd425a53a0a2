import type { Point } from '../../core/geometry.ts';
import type { Bodies } from './bodies.ts';
import type { VelocityChoice } from './velocity-choice.ts';

/** The cause of a limit that a wall sets. */
export const WALL = -2;

/** The room that walls leave one body. Numbers go in and out through fields, since engines box those passed as arguments. */
export interface WallRoom {
  /** What `measure` is asked: how far to look, and the move that the body would like, which settles corners. */
  reach: number;
  moveX: number;
  moveY: number;
  /** The sideways move that would take the body past a corner that it is caught on, or 0. */
  nudgeX: number;
  nudgeY: number;

  /** Whether its walls may lie at any angle. */
  readonly isSlanted: boolean;
  /** The unit vectors along which its corridors may run. */
  readonly ways: readonly Point[];

  /** Says whether any wall is within reach. */
  measure(body: number): boolean;
  /** After `measure`: sets the nudge. */
  findNudge(body: number): void;
  /** After `measure`: keeps a choice of velocity within the room, where going at its top speed covers `reach`. */
  confine(choice: VelocityChoice): void;
  /** After `measure`: takes `moveX` and `moveY` as a velocity, and cuts it down to what the walls allow in `dt` seconds. */
  cut(body: number, dt: number): void;
  /** Where a body ends when it moves as far as it can. */
  slide(body: number, dx: number, dy: number): Point;
}

/** Each part of the solver has a room of its own. */
export type MakeRoom = (bodies: Bodies) => WallRoom;
