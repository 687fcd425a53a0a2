import type { Rect } from '../../core/geometry.ts';
import type { Sprite } from '../scene.ts';

/** As in SVG and on a canvas: x becomes a x + c y + e, and y becomes b x + d y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export interface ArtTile {
  /** Tiles that look alike share one. */
  sprite: Sprite;
  /** From the sprite's pixels to the level's. */
  matrix: Matrix;
  opacity: number;
}

/** A level's own tiles and images, in the order in which its editor draws them. */
export interface LevelArt {
  /** The part that the level's view shows, in the level's pixels. */
  bounds: Rect;
  background?: string;
  tiles: ArtTile[];
}

export const MOST_ART_TILES = 500_000;

export function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

export function shift(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}
