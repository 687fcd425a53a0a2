import type { Point } from '../../core/geometry.ts';
import { direction } from '../../core/maths.ts';
import { HEX_SIDE } from '../../level/hex-layout.ts';
import type { Geometry } from '../../nav/graph/types.ts';
import type { Position } from '../../nav/search/space.ts';
import { lifted, type Settings, type Spot } from '../settings.ts';

/** Something beside a point that a body can get behind. */
export interface Obstacle {
  /** The unit vector towards it: one of eight, or of six among hexes. */
  direction: Point;
  distance: number;
  /** Measured up to four times the standing height, and up to four bodies' widths to each side. */
  height: number;
  width: number;
  /** Whether one who faces it can see and shoot round each side by leaning, or over it by standing. */
  left: boolean;
  right: boolean;
  over: boolean;
}

const COMPASS = Array.from({ length: 8 }, (_, turn) => direction(45 * turn));

/** An obstacle is stored as four bytes: its distance, its height and its width as shares of the most, and flags. */
export const OBSTACLE_BYTES = 4;
const [FOUND, LEFT, RIGHT, OVER] = [1, 2, 4, 8];
const SIDE_STEPS = 16;

/** Asks a geometry the questions that tactics has. */
export class Probe {
  readonly geometry: Geometry;
  /** How near an obstacle must be to count. */
  readonly near: number;
  /** How far from a point its obstacles are measured. */
  readonly reach: number;
  /** The directions in which it looks for obstacles, in order round a point. */
  readonly compass: readonly Point[];
  private readonly settings: Settings;
  private readonly sideStep: number;
  private readonly highest: number;

  constructor(geometry: Geometry, settings: Settings, compass: readonly Point[] = COMPASS) {
    this.geometry = geometry;
    this.compass = compass;
    this.settings = settings;
    const size = Math.max(settings.size, settings.standing / 2);
    this.near = 1.5 * size;
    this.sideStep = size / 4;
    this.highest = 4 * settings.standing;
    this.reach = 2 * this.near + SIDE_STEPS * this.sideStep;
  }

  cast(from: Spot, to: Spot): number | null {
    const hit = this.geometry.raycast(from, to);
    if (hit === null || (typeof hit === 'number' && hit >= 0)) return hit;
    throw new TypeError(`raycast must give a distance or null, but it gave ${String(hit)}.`);
  }

  /** Whether someone standing at `viewer` sees what is at a height over `at`. */
  sees(viewer: Position, at: Position, height: number): boolean {
    return this.cast(lifted(viewer, this.settings.standing), lifted(at, height)) === null;
  }

  /** Whether nothing that would hide a crouching body stands between two places. */
  isOpen(from: Position, to: Position): boolean {
    const { crouched } = this.settings;
    return this.cast(lifted(from, crouched), lifted(to, crouched)) === null;
  }

  isBuried(at: Spot): boolean {
    const { crouched } = this.settings;
    return this.cast(lifted(at, crouched / 8), lifted(at, crouched)) !== null;
  }

  /** The bytes of the obstacles round a spot, by compass point. A flat wall counts once, where it is nearest. */
  measureObstacles(at: Spot): (number[] | undefined)[] {
    const { compass } = this;
    // Each side of a hex is a wall of its own.
    const isNearest = (hit: number, turn: number): boolean =>
      compass === COMPASS ? hit <= hits[(turn + 1) % 8] && hit <= hits[(turn + 7) % 8] : hit < HEX_SIDE;
    const hits = compass.map((way) => this.ahead(at, way, 0, this.settings.crouched, this.near) ?? Infinity);
    return hits.map((hit, turn) =>
      hit < Infinity && isNearest(hit, turn) ? this.measure(at, compass[turn], hit) : undefined,
    );
  }

  readObstacle(turn: number, [distance, height, width, flags]: ArrayLike<number> & Iterable<number>): Obstacle {
    return {
      direction: this.compass[turn],
      distance: (distance / 255) * this.near,
      height: (height / 255) * this.highest,
      width: width * this.sideStep,
      left: (flags & LEFT) !== 0,
      right: (flags & RIGHT) !== 0,
      over: (flags & OVER) !== 0,
    };
  }

  /** Whether a spot is beside something that can be shot round or over. */
  isCover(at: Spot): boolean {
    return this.measureObstacles(at).some((bytes) => bytes !== undefined && bytes[3] !== FOUND);
  }

  /** Where the eyes are of one who leans out: -1 is to the left. */
  leaning({ x, y, z }: Spot, way: Point, side: number): Spot {
    const by = side * 4 * this.sideStep;
    return { x: x - way.y * by, y: y + way.x * by, z };
  }

  private measure(at: Spot, way: Point, distance: number): number[] {
    const { near, sideStep, highest } = this;
    const { crouched, standing } = this.settings;
    const into = distance + sideStep;
    let height = Math.floor((crouched / highest) * 255);
    for (let step = 128; step >= 1; step /= 2) {
      const higher = height + step;
      if (higher <= 255 && this.ahead(at, way, 0, (higher / 255) * highest, into) !== null) height = higher;
    }
    const [left, right] = [-1, 1].map((side) => {
      let steps = 0;
      while (steps < SIDE_STEPS && this.ahead(at, way, side * (steps + 0.75) * sideStep, crouched, into) !== null)
        steps++;
      const leans = steps <= 4 && this.isOpen(at, this.leaning(at, way, side));
      return { steps, peeks: leans && this.ahead(at, way, side * 4 * sideStep, crouched, distance + near) === null };
    });
    const over = this.ahead(at, way, 0, standing, distance + near) === null;
    const flags = FOUND | (left.peeks ? LEFT : 0) | (right.peeks ? RIGHT : 0) | (over ? OVER : 0);
    return [Math.round((distance / near) * 255), height, left.steps + right.steps, flags];
  }

  /** A level ray along `way`, from so far to the right of a spot and above it. */
  private ahead(at: Spot, way: Point, right: number, height: number, length: number): number | null {
    const from = { x: at.x - way.y * right, y: at.y + way.x * right, z: at.z + height };
    return this.cast(from, { x: from.x + way.x * length, y: from.y + way.y * length, z: from.z });
  }
}
