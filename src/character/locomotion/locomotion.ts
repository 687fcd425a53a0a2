import type { Point } from '../../core/geometry.ts';
import type { Thing } from '../../rules/thing.ts';
import type { QueryFilter } from '../space/query-filter.ts';
import type { Reached } from '../space/space.ts';
import type { CastEvent, Intent } from '../world/intents.ts';
import type { Row } from '../world/row.ts';

/** `waiting` is standing by choice on the way: for a route, a turn at a link, or someone to move. */
export type MoveStatus = 'idle' | 'moving' | 'waiting' | 'arrived' | 'failed';

export interface MoveOptions {
  /** In cells a second. The kind's own speed caps it. */
  speed?: number;
  /** It has arrived once its centre is this near. */
  within?: number;
  /** For a goal that is a thing: it has also arrived once it touches that. */
  touch?: boolean;
  /** With no way to the goal, go as near as possible before failing. */
  nearest?: boolean;
  /** Head straight there with no route, and slide along any wall. */
  straight?: boolean;
  /** What the cost of entering each point of the graph is multiplied by. With it, no corner is cut. */
  costMultiplier?: (point: number) => number;
}

/** `smooth` stands rather than turn back and forth. `players` is stopped by other bodies, and does not dodge them. */
export type SteeringManner = 'exact' | 'smooth' | 'players';

/** One way of getting about: the one owner of "go there", "arrived", "blocked" and "stuck". */
export interface Locomotion {
  /** Whether its bodies are seen from above, and so can stand on any open ground. */
  readonly isFromAbove?: boolean;
  /**
   * Asks for a body to go to a goal, and says how that stands. A request lasts while a brain repeats it, or sleeps. A
   * goal that is a thing is walked up to rather than round, and kept up with when it moves.
   */
  request(body: Row, goal: Point | Thing, options: MoveOptions): MoveStatus;
  /** Asks for a velocity, in cells a second, with no goal. */
  steer(body: Row, velocity: Point, manner?: SteeringManner): void;
  cancel(body: Row): void;
  status(body: Row): MoveStatus;
  /** Once every brain has had its say: works out this tick's move for each body. */
  advance(): void;

  /** The id of the thing that it is going to. */
  approaching(body: Row): string | null;
  /** The speed that it was asked to go at. */
  paceOf(body: Row): number;
  /** The fastest that it can go on this tick. */
  topSpeedOf(body: Row): number;
  /** Has it search again, as when costs have changed. */
  reroute(body: Row): void;
  /** Why a request for that goal has just failed, as a phrase. */
  trouble(body: Row, goal: Point): string;
  /** Whether it knows of a way there. */
  canReach(body: Row, goal: Point | Thing): boolean;
  /** In cells. Infinity when it knows of no way. */
  costTo(body: Row, goal: Point | Thing): number;
  /** Where it could come to stand within so many steps of a place, nearest first. */
  places(body: Row, from: Point, steps: number): Reached[];

  /** Whether it could go straight to a place. Without this, the space's walls decide. */
  canGoStraight?(body: Row, to: Point): boolean;
  /** Whether it may go on so far in a direction with no route, and keep its footing. Without this, `canGoStraight` decides. */
  canWalkOn?(way: Point, length: number): boolean;
  /** Where a move that the host makes with `slide` ends. Without this, the body slides along the walls. */
  slide?(body: Row, move: Point): Point;
  /** By turns: the round in which it next has one. */
  nextTurn?(body: Row): number;
}

/** What locomotion needs from the rest of a game. */
export interface Surroundings {
  filterOf(body: Row): QueryFilter;
  /** Whether a body expects to get past something that is shut. */
  mayPass(body: Row, door: Thing): boolean;
  /** It has come up against a shut thing that it expects to get past. */
  knock(body: Row, door: Thing): void;
  /** False only for one who looks out for such things, and does not see this one. */
  isAware(body: Row, other: Row): boolean;
  intend(body: Row, intent: Intent): void;
  report(event: CastEvent): void;
}
