import type { Box, Point } from '../../core/geometry.ts';
import type { HexGround } from '../../nav/graph/hex-ground.ts';
import type { Cells } from './cells.ts';

/** Numbered row by row, as in the level's file. */
export class HexCells implements Cells {
  readonly shape = 'hex';
  readonly count: number;
  private readonly ground: HexGround;

  constructor(ground: HexGround) {
    this.ground = ground;
    this.count = ground.cellCount;
  }

  at(place: Point): number {
    return this.ground.cellAt(place);
  }

  centreOf(cell: number): Point {
    const { hexes } = this.ground;
    return hexes.centreOf(hexes.cellOf(cell));
  }

  /** No hexes share only a corner. */
  neighbours(cell: number): number[] {
    const { hexes } = this.ground;
    return hexes.directions.map((_, way) => hexes.neighbour(cell, way)).filter((next) => next >= 0);
  }

  under(box: Box): number[] {
    return this.ground.cellsInBox(box);
  }

  near(place: Point, range: number): number[] {
    return this.ground.hexes.indicesNear(place, range + 0.6);
  }

  outline(box: Box): Point[] {
    return this.ground.hexes.outline(box);
  }

  terrainOf(cell: number): number {
    return this.ground.terrain[cell];
  }
}
