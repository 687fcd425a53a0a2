import type { Point } from '../core/geometry.ts';

/** `length` is the path's cost: its distance, unless terrain costs or portals apply. */
export type PathResult =
  | { status: 'found'; points: Point[]; length: number }
  | { status: 'partial'; points: Point[]; length: number; reason: 'budget' | 'nearest' }
  | { status: 'none'; reason: 'start-blocked' | 'goal-blocked' | 'disconnected' };
