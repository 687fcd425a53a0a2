/** Move by `dx`, `dy` in this tick, which is `vx`, `vy` in a second, in the game's units. Zeros mean stop. */
export interface MoveIntent {
  type: 'move';
  id: string;
  dx: number;
  dy: number;
  vx: number;
  vy: number;
  /** It has waited long for other bodies to make way, and asks to be let past them. */
  squeeze: boolean;
}

/** It has turned to look along this unit vector, without moving. */
export interface FaceIntent {
  type: 'face';
  id: string;
  x: number;
  y: number;
}

/** Do an action from the rules. Pass it to `cast.perform`, or apply your own rules and call `cast.finish`. */
export interface UseIntent {
  type: 'use';
  id: string;
  action: string;
  target?: string;
  tool?: string;
}

/** Sent by an action that the game registered. */
export interface CustomIntent {
  type: 'custom';
  id: string;
  name: string;
  data?: unknown;
}

export type Intent = MoveIntent | FaceIntent | UseIntent | CustomIntent;

export interface ActionEvent {
  type: 'action';
  by: string;
  name: string;
  target?: string;
  tool?: string;
  ok: boolean;
  message?: string;
}

export type CastEvent =
  ActionEvent | { type: 'transition'; by: string; from: string; to: string } | { type: 'removed'; id: string };
