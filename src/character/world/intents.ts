import type { Point } from '../../core/geometry.ts';
import type { Pose } from '../../decide/options.ts';
import type { KeyName } from '../../nav/platform/keys.ts';
import type { Arc } from '../../tactics/bake/arcs.ts';

/** Move by `dx`, `dy` in this tick, which is `vx`, `vy` in a second, in the game's units. Zeros mean stop. */
export interface MoveIntent {
  type: 'move';
  id: string;
  dx: number;
  dy: number;
  vx: number;
  vy: number;
  /** Only in 3D, where all six are in the game's own axes, and the move rises and falls with the floor. */
  dz?: number;
  vz?: number;
  /** What to play: `walk`, `swim` or `fly`, unless the scenario renames them; or `knockback`. */
  animation: string;
  /** It is being thrown back, which may be faster than its speed. */
  isForced?: boolean;
  /** For one who goes from cell to cell: the centre of the cell that it is stepping to. By turns the move is the whole step. */
  to?: Point;
}

/**
 * Take the body over a link such as a ladder or a jump, in the game's units, and then call `cast.finish`. It is sent
 * on every tick until then, and `begins` is true on the first.
 */
export interface CrossIntent {
  type: 'cross';
  id: string;
  begins: boolean;
  /** The edge type, such as `ladder`, and what to play, such as `climb`. */
  way: string;
  animation: string;
  from: Point;
  to: Point;
  /** Whether the body skips the distance. */
  instant: boolean;
}

/** Give these keys to the physics of a body seen from the side, for one tick. `cast.drive` does that with ours. */
export interface DriveIntent {
  type: 'drive';
  id: string;
  keys: KeyName[];
  /** Where a run should end if this tick would take it past, and its speed from there. A game's own physics may ignore it. */
  stop?: { x: number; vx: number };
}

/** It has turned to look along this unit vector: where it stands, or while it moves some other way. */
export interface FaceIntent {
  type: 'face';
  id: string;
  x: number;
  y: number;
  /** Only in 3D. */
  z?: number;
}

/** Do an action from the rules. Pass it to `cast.perform`, or apply your own rules and call `cast.finish`. */
export interface UseIntent {
  type: 'use';
  id: string;
  action: string;
  target?: string;
  tool?: string;
  /** For an action that has `aim`: the point to shoot at, in the game's units. */
  aim?: Point;
  /** For an action that has phases: tells this use from others, so that a late `finish` ends no later one. */
  began?: number;
}

/** An action's `windup` or `recover` has begun, or the action has been cut short. Only a charge has `blow`, as its run begins. */
export interface PhaseIntent {
  type: 'phase';
  id: string;
  action: string;
  phase: 'windup' | 'blow' | 'recover' | 'cancel';
  /** How long a wind-up or a recovery will last. */
  seconds?: number;
  /** For a wind-up, in the game's units: where the target is, or where a charge will end. */
  at?: Point;
}

/** Throw a thing of the kind `missile`. `cast.launch` flies it. `from` and `to` are in the game's units, `arc` in cells. */
export interface ThrowIntent {
  type: 'throw';
  id: string;
  missile: string;
  from: Point;
  to: Point;
  arc: Arc;
}

/** One of its body's actions has started: play `animation`, blended in over `blend` seconds. */
export interface PoseIntent extends Pose {
  type: 'pose';
  id: string;
}

/** Sent by an action that the game registered. */
export interface CustomIntent {
  type: 'custom';
  id: string;
  name: string;
  data?: unknown;
}

export type Intent =
  | MoveIntent
  | CrossIntent
  | DriveIntent
  | FaceIntent
  | UseIntent
  | ThrowIntent
  | PoseIntent
  | PhaseIntent
  | CustomIntent;

export interface ActionEvent {
  type: 'action';
  by: string;
  name: string;
  target?: string;
  tool?: string;
  ok: boolean;
  message?: string;
  /** The id of what it made. */
  made?: string;
}

/** What has become of a job. `returned` is back on the board; `dropped` has lost its reason. */
export interface JobEvent {
  type: 'job';
  /** Its id, and the name of its sort or else what it is for. */
  job: string;
  name: string;
  status: 'taken' | 'done' | 'returned' | 'dropped' | 'cancelled' | 'impossible';
  /** Its worker. Empty when it has none. */
  by: string;
  target?: string;
  why?: string;
  /** For an impossible one: it stays on the board, in case somebody comes to be able to take it. */
  stays?: boolean;
  /** For an unfinished one: the items that its worker had picked up, and the ids of the things and heaps that it put down. */
  carried?: Record<string, number>;
  dropped?: string[];
}

export type CastEvent =
  | ActionEvent
  | JobEvent
  | { type: 'transition'; by: string; from: string; to: string }
  // It has begun to go another way than on foot, at a position in the game's units.
  | ({ type: 'cross'; by: string; way: string; animation: string } & Point)
  // The thing `id`, which `by` threw, has come down.
  | ({ type: 'land'; by: string; id: string } & Point)
  | { type: 'say'; by: string; to: string | null; text: string }
  // `by` now leads a faction, which `after` led.
  | { type: 'succession'; by: string; faction: string; after: string; rule: string }
  // The game's own code threw at this node of its brain.
  | { type: 'error'; by: string; node: string; message: string }
  | { type: 'removed'; id: string };
