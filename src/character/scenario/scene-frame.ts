import type { Point } from '../../core/geometry.ts';
import { Frame } from './frame.ts';

/** For a 3D level. In a cast z is up and a cell is a metre; with Y up, the game's y and z change places. */
export class SceneFrame extends Frame {
  override readonly isAligned = false;
  readonly up: 'y' | 'z';
  private readonly corner: Point;

  /** `corner` is where the cast's (0, 0) is in the plan view of the game, in metres. */
  constructor(unitsPerMetre: number, up: 'y' | 'z', corner: Point = { x: 0, y: 0 }) {
    super({ cellWidth: unitsPerMetre, cellHeight: unitsPerMetre, origin: corner });
    this.up = up;
    this.corner = corner;
  }

  override toGame({ x, y, z }: Point): Point {
    return this.vectorToGame({ x: x + this.corner.x, y: y + this.corner.y, z });
  }

  override toCells(point: Point): Point {
    const place = this.vectorToCells(point);
    return { ...place, x: place.x - this.corner.x, y: place.y - this.corner.y };
  }

  /** A move that is reported with no height is taken to follow the floor. */
  override placeFrom(given: Partial<Point>, old: Point): Point {
    const scale = this.cellWidth;
    const read = (value: number | undefined, was: number, shift = 0): number =>
      value === undefined || value === (was + shift) * scale ? was : value / scale - shift;
    const [along, height] = this.up === 'y' ? [given.z, given.y] : [given.y, given.z];
    const place = { x: read(given.x, old.x, this.corner.x), y: read(along, old.y, this.corner.y) };
    if (height !== undefined) return { ...place, z: read(height, old.z ?? NaN) };
    return place.x === old.x && place.y === old.y && old.z !== undefined ? { ...place, z: old.z } : place;
  }

  override vectorToGame({ x, y, z = 0 }: Point): Point {
    const scale = this.cellWidth;
    return this.up === 'y'
      ? { x: x * scale, y: z * scale, z: y * scale }
      : { x: x * scale, y: y * scale, z: z * scale };
  }

  /** With Y up, a point that lacks `z` is no place at all, and comes out as NaN. */
  override vectorToCells({ x, y, z }: Point): Point {
    const scale = this.cellWidth;
    const along = (this.up === 'y' ? z : y) ?? NaN;
    const height = this.up === 'y' ? y : z;
    return height === undefined
      ? { x: x / scale, y: along / scale }
      : { x: x / scale, y: along / scale, z: height / scale };
  }
}
