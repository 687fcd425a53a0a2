import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import type { PathResult, RouteResult } from '../../nav/index.ts';

/** What the `path` command is asked, on any sort of level. */
export interface Question {
  from: Point;
  to: Point;
  moves: '4' | '6' | '8' | 'any';
  size: number;
  abilities?: string[];
  nearest?: boolean;
}

export interface Answer {
  path: PathResult | RouteResult;
  /** What is in the way, when it can be told. */
  why?: string;
  /** The path and its ends, to draw. */
  shapes: Shape[];
}
