import type { Box, MutableBox, Point } from '../core/geometry.ts';
import { canSweep, canSweepBox, slide, type Walls } from './sweep.ts';

/** Takes the walls that are near a body. */
export interface WallLines {
  /** The unit vector that leads straight away from a wall, and how far the body can go against it. */
  add(normalX: number, normalY: number, room: number): void;
}

/** What stops bodies, whatever its shape. In 3D a body keeps to the floor that it is on. */
export interface Collider {
  /**
   * Whether a body can go straight to a point; with its own position, whether it fits there. Touching a wall is allowed.
   * In 3D, a point that has a height must be on the floor that the way ends on.
   */
  isClear(body: Box, to: Point): boolean;
  /** The same, for code that runs on every tick and must make no garbage. */
  isClearBox(body: MutableBox, to: MutableBox): boolean;
  /** Where a body ends when it moves as far as it can, sliding along what it meets. It fits there, if it fits now. */
  slide(body: Box, dx: number, dy: number): Point;
  /** Lists each wall that a move of `reach` could meet, by its nearest point. Square cells are measured another way. */
  wallsNear?(body: Box, reach: number, lines: WallLines): void;
}

/** Boxes among square cells. */
export class CellCollider implements Collider {
  readonly cells: Walls;

  constructor(cells: Walls) {
    this.cells = cells;
  }

  isClear(body: Box, to: Point): boolean {
    return canSweep(this.cells, body, to);
  }

  isClearBox(body: MutableBox, to: MutableBox): boolean {
    return canSweepBox(this.cells, body, to);
  }

  slide(body: Box, dx: number, dy: number): Point {
    return slide(this.cells, body, dx, dy);
  }
}
