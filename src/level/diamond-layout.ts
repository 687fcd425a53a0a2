import type { Point } from '../core/geometry.ts';
import type { Stagger } from './hex-layout.ts';

/**
 * The geometry of a staggered map. Its diamonds are the squares of a larger grid, the plan, whose x runs to the
 * screen's lower right and whose y runs to its lower left, as on an isometric map.
 */
export class DiamondLayout {
  /** The size of the plan, in squares. */
  readonly extent: Point;
  private readonly stagger: Stagger;
  /** How far the first cell is pushed, in half cells. */
  private readonly first: number;
  /** The plan's row of the first cell. */
  private readonly drop: number;

  constructor(stagger: Stagger) {
    const { width, height, axis, parity } = stagger;
    const [right, bottom] = axis === 'y' ? [2 * width - 1, height - 1] : [width - 1, 2 * height - 1];
    this.stagger = stagger;
    this.first = 1 - parity;
    this.drop = Math.max(0, (right - this.first) >> 1);
    this.extent = { x: ((right + bottom - this.first) >> 1) + 1, y: ((bottom + this.first) >> 1) + this.drop + 1 };
  }

  centreOf({ x, y }: Point): Point {
    const [right, down] = this.stagger.axis === 'y' ? [2 * x + this.push(y), y] : [x, 2 * y + this.push(x)];
    return { x: (down + right - this.first) / 2 + 0.5, y: (down - right + this.first) / 2 + this.drop + 0.5 };
  }

  /** The cell that holds a position, which may be off the map. */
  cellAt({ x, y }: Point): Point {
    const [column, row] = [Math.floor(x), Math.floor(y) - this.drop];
    const [right, down] = [column - row + this.first, column + row];
    return this.stagger.axis === 'y' ? { x: right >> 1, y: down } : { x: right, y: down >> 1 };
  }

  private push(line: number): number {
    return Number((line & 1) === this.stagger.parity);
  }
}
