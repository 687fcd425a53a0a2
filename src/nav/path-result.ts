import type { Point } from '../core/geometry.ts';

/** `length` is the path's cost: its distance, unless terrain costs or portals apply. */
export interface Path {
  points: Point[];
  length: number;
}

/** How a search ended. On a graph the path is a `Route`, which also has legs. */
export type PathResult<P extends Path = Path> =
  | ({ status: 'found' } & P)
  | ({ status: 'partial'; reason: 'budget' | 'nearest' } & P)
  | { status: 'none'; reason: 'start-blocked' | 'goal-blocked' | 'disconnected' };
