import type { Point } from 'gumption/core';
import type { Placing } from 'gumption/sim';

interface Size {
  width: number;
  height: number;
}

/** In pixels: the largest cell of a level that is fitted, and the least when a character is followed. */
const CELL = { fitted: 48, followed: 26, largest: 400 };
const MARGIN = 10;

/** Looks straight at a level's view. */
export class FlatCamera {
  level: Size = { width: 1, height: 1 };
  stage: Size = { width: 1, height: 1 };
  /** The place in the middle, and the pixels in a cell. Null while the whole level is fitted. */
  private pose: (Point & { cell: number }) | null = null;

  get placing(): Placing {
    const { x, y, cell } = this.current;
    const origin = { x: Math.round(this.stage.width / 2 - x * cell), y: Math.round(this.stage.height / 2 - y * cell) };
    return { cellWidth: cell, cellHeight: cell, origin };
  }

  fit(): void {
    this.pose = null;
  }

  pan(across: number, down: number): void {
    const { x, y, cell } = this.current;
    this.pose = { x: x + across / cell, y: y + down / cell, cell };
  }

  /** What is at the pixel `about` stays there. */
  zoomBy(factor: number, about?: Point): void {
    const [across, down] = about ? [about.x - this.stage.width / 2, about.y - this.stage.height / 2] : [0, 0];
    this.pan(across, down);
    this.pose = {
      ...this.current,
      cell: Math.max(this.fitted / 2, Math.min(CELL.largest, this.current.cell * factor)),
    };
    this.pan(-across, -down);
  }

  /** Keeps a place as near the middle as the level's edges allow. From a view of the whole, it closes in. */
  follow(place: Point): void {
    const cell = this.pose?.cell ?? Math.max(CELL.followed, this.fitted * 1.25);
    const within = (at: number, side: keyof Size): number => {
      const half = Math.min(this.level[side], (this.stage[side] - 2 * MARGIN) / cell) / 2;
      return Math.max(half, Math.min(this.level[side] - half, at));
    };
    this.pose = { x: within(place.x, 'width'), y: within(place.y, 'height'), cell };
  }

  private get fitted(): number {
    const room = (side: keyof Size): number => (this.stage[side] - 2 * MARGIN) / this.level[side];
    return Math.max(0.01, Math.min(CELL.fitted, room('width'), room('height')));
  }

  private get current(): Point & { cell: number } {
    return this.pose ?? { x: this.level.width / 2, y: this.level.height / 2, cell: this.fitted };
  }
}
