import type { Box, Point } from '../../core/geometry.ts';
import { cellsUnder } from '../../level/level.ts';
import type { Ground } from '../../nav/graph/ground.ts';
import type { Cells } from './cells.ts';

/** Numbered row by row. */
export class SquareCells implements Cells {
  readonly shape = 'square';
  readonly count: number;
  private readonly ground: Ground;

  constructor(ground: Ground) {
    this.ground = ground;
    this.count = ground.cellCount;
  }

  at({ x, y }: Point): number {
    const { width, height } = this.ground;
    return x >= 0 && y >= 0 && x < width && y < height ? Math.floor(y) * width + Math.floor(x) : -1;
  }

  centreOf(cell: number): Point {
    const { width } = this.ground;
    return { x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 };
  }

  neighbours(cell: number, corners = false): number[] {
    const { width } = this.ground;
    const column = cell % width;
    const [west, east, north, south] = [column > 0, column + 1 < width, cell >= width, cell + width < this.count];
    const cells: number[] = [];
    if (west) cells.push(cell - 1);
    if (east) cells.push(cell + 1);
    if (north) cells.push(cell - width);
    if (south) cells.push(cell + width);
    if (corners && north && west) cells.push(cell - width - 1);
    if (corners && north && east) cells.push(cell - width + 1);
    if (corners && south && west) cells.push(cell + width - 1);
    if (corners && south && east) cells.push(cell + width + 1);
    return cells;
  }

  under(box: Box): number[] {
    return cellsUnder(box)
      .map((cell) => this.at(cell))
      .filter((cell) => cell >= 0);
  }

  near({ x, y }: Point, range: number): number[] {
    const { width, height } = this.ground;
    const cells: number[] = [];
    for (let row = Math.max(0, Math.floor(y - range)); row < height && row <= y + range; row++)
      for (let column = Math.max(0, Math.floor(x - range)); column < width && column <= x + range; column++)
        cells.push(row * width + column);
    return cells;
  }

  terrainOf(cell: number): number {
    return this.ground.terrain[cell];
  }
}
