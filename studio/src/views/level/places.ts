import type { Point } from 'gumption/core';
import { layoutOf, type Level, type LevelLayout } from 'gumption/level';
import { distance } from '#geometry';
import type { Affine, Blueprint } from '../../run/blueprint.ts';

/** A place as a scenario writes it: a cell, a point of a 3D level, or a point between centres. */
export type Written = number[] | Point;

const round = (value: number): number => Math.round(value * 100) / 100 + 0;

function apply([origin, ...steps]: Affine, point: readonly number[]): number[] {
  return origin.map((start, axis) => steps.reduce((sum, step, index) => sum + step[axis] * (point[index] ?? 0), start));
}

/** Converts between the cast's cells, which the stage has, and what a scenario writes. */
export class Places {
  readonly layout: LevelLayout;
  private readonly blueprint: Blueprint;

  constructor(blueprint: Blueprint) {
    this.blueprint = blueprint;
    this.layout = layoutOf(blueprint.grid as Level);
  }

  /** The centre of the level's cell that is nearest to a place. In 3D, the place itself. */
  snap(place: Point): Point {
    if (this.blueprint.axes) return place;
    const [{ x, y }, { width, height }] = [this.layout.cellAt(place), this.blueprint.grid];
    return this.layout.centreOf({ x: Math.max(0, Math.min(width - 1, x)), y: Math.max(0, Math.min(height - 1, y)) });
  }

  /** So many columns and rows away; in 3D, metres. */
  step(place: Point, across: number, down: number): Point {
    if (this.blueprint.axes) return { ...place, x: place.x + across, y: place.y + down };
    const { x, y } = this.layout.cellAt(place);
    return this.snap(this.layout.centreOf({ x: x + across, y: y + down }));
  }

  /** The cell that holds a place, or in 3D the point. */
  cellOf(place: Point): number[] {
    const [{ axes }, { x, y }] = [this.blueprint, this.layout.cellAt(place)];
    return axes ? apply(axes.toFile, [place.x, place.y, place.z ?? 0]).map(round) : [x, y];
  }

  write(place: Point): Written {
    const isExact = this.blueprint.axes || distance(place, this.snap(place)) < 0.005;
    return isExact ? this.cellOf(place) : { x: round(place.x), y: round(place.y) };
  }

  /** Null for what is no place, as a file with a fault may hold. */
  read(written: unknown): Point | null {
    const { axes } = this.blueprint;
    if (!Array.isArray(written)) return Number.isFinite((written as Point | null)?.x) ? (written as Point) : null;
    if (written.length < 2 || !written.every(Number.isFinite)) return null;
    const [x, y, z] = axes ? apply(axes.fromFile, written) : written;
    return axes ? { x, y, z } : this.layout.centreOf({ x, y });
  }

  outlineOf(place: Point): Point[] {
    return this.blueprint.axes ? this.boxRound(place, place, 0.3) : this.layout.cornersOf(this.layout.cellAt(place));
  }

  /** The corners of the room between two places. */
  boxRound(from: Point, to: Point, margin = this.blueprint.axes ? 0 : 0.5): Point[] {
    const isStaggered = this.blueprint.grid.orientation === 'staggered';
    const [a, b] = [from, to].map((place) => (isStaggered ? this.layout.cellAt(place) : place));
    const pad = isStaggered ? 0 : margin;
    const [xs, ys] = (['x', 'y'] as const).map((axis) => [
      Math.min(a[axis], b[axis]) - pad,
      Math.max(a[axis], b[axis]) + pad,
    ]);
    const corners = [0, 1, 3, 2].map((corner) => ({ x: xs[corner & 1], y: ys[corner >> 1], z: from.z }));
    return isStaggered ? corners.map((cell) => this.layout.centreOf(cell)) : corners;
  }

  /** The cells on the way between two places, each beside the last, so that a wall drawn along them has no gap. */
  cellsAlong(from: Point, to: Point): Point[] {
    const cells = [this.layout.cellAt(from)];
    const count = Math.ceil(distance(from, to) * 4);
    for (let index = 1; index <= count; index++) {
      const share = index / count;
      const cell = this.layout.cellAt({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      const last = cells[cells.length - 1];
      if (this.blueprint.grid.orientation !== 'hexagonal' && cell.x !== last.x && cell.y !== last.y)
        cells.push({ x: cell.x, y: last.y });
      if (cell.x !== last.x || cell.y !== last.y) cells.push(cell);
    }
    return cells;
  }
}
