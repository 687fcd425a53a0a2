import type { Point } from '../../core/geometry.ts';
import { Frame } from './frame.ts';

/** How a plan view is drawn, all in the game's units. */
export interface Projection {
  /** Where the point (0, 0) is drawn, and what one cell along x, and along y, adds to that. */
  origin: Point;
  across: Point;
  down: Point;
  /** What a body's width and height in cells are multiplied by. */
  cellWidth: number;
  cellHeight: number;
}

/** For a level that is not drawn square to the screen, as isometric and hex maps are not. */
export class SlantedFrame extends Frame {
  override readonly isAligned = false;
  override readonly origin: Point;
  readonly across: Point;
  readonly down: Point;

  constructor({ origin, across, down, cellWidth, cellHeight }: Projection) {
    super({ cellWidth, cellHeight, origin });
    [this.origin, this.across, this.down] = [origin, across, down];
  }

  override toGame(point: Point): Point {
    const { x, y } = this.vectorToGame(point);
    return { x: x + this.origin.x, y: y + this.origin.y };
  }

  override toCells({ x, y }: Point): Point {
    return this.vectorToCells({ x: x - this.origin.x, y: y - this.origin.y });
  }

  override placeFrom(given: Partial<Point>, old: Point): Point {
    const was = this.toGame(old);
    const { x = was.x, y = was.y } = given;
    return x === was.x && y === was.y ? { x: old.x, y: old.y } : this.toCells({ x, y });
  }

  /** Two keys together lead along a diamond's side. */
  override keysToCells({ x, y }: Point): Point {
    return this.vectorToCells({ x: x * this.cellWidth, y: y * this.cellHeight });
  }

  override vectorToGame({ x, y }: Point): Point {
    const { across, down } = this;
    return { x: x * across.x + y * down.x + 0, y: x * across.y + y * down.y + 0 };
  }

  override vectorToCells({ x, y }: Point): Point {
    const { across, down } = this;
    const area = across.x * down.y - across.y * down.x;
    return { x: (x * down.y - y * down.x) / area + 0, y: (y * across.x - x * across.y) / area + 0 };
  }
}
