import type { Position } from '../search/space.ts';
import type { Geometry } from './types.ts';

export type Spot = Required<Position>;

const COMPASS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy])).filter(([dx, dy]) => dx !== 0 || dy !== 0);

/** Asks a game's geometry the questions that a bake has, in as few rays as will do. */
export class GeometryProbe {
  private readonly geometry: Geometry;
  private readonly height: number;
  private readonly step: number;
  /** Keeps a ray off the surface that it starts from. */
  private readonly skin: number;

  constructor(geometry: Geometry, height: number, step: number) {
    this.geometry = geometry;
    this.height = height;
    this.step = step;
    this.skin = height / 1000;
  }

  /** The heights of the surfaces under (x, y) that have headroom, from the top down. */
  floors(x: number, y: number, top: number, bottom: number): number[] {
    const { height, skin } = this;
    const floors = [];
    for (let from = top + skin; from > bottom - skin;) {
      const fall = this.cast({ x, y, z: from }, { x, y, z: bottom - skin });
      if (fall === null) break;
      const z = from - fall;
      // A ray that stops at once began inside something.
      if (fall > 0 && this.cast({ x, y, z: z + skin }, { x, y, z: z + height }) === null) floors.push(z);
      from = z - height / 2;
    }
    return floors;
  }

  /** Half the side of the largest square body that can stand at a spot, up to `most`. */
  clearRadius({ x, y, z }: Spot, most: number): number {
    let radius = most;
    for (const lift of this.lifts(0)) {
      for (const [dx, dy] of COMPASS) {
        const hit = this.cast({ x, y, z: z + lift }, { x: x + dx * radius, y: y + dy * radius, z: z + lift });
        if (hit !== null) radius = Math.min(radius, dx !== 0 && dy !== 0 ? hit * Math.SQRT1_2 : hit);
        if (radius === 0) return 0;
      }
    }
    return radius;
  }

  /** Whether nothing that rises more than `over` stands between two spots, seen from either. */
  isClear(from: Spot, to: Spot, over = 0): boolean {
    return this.lifts(over).every((lift) => {
      const [a, b] = [from, to].map(({ x, y, z }) => ({ x, y, z: z + lift }));
      return this.cast(a, b) === null && this.cast(b, a) === null;
    });
  }

  /** Whether there is a floor within a step's height of a spot. */
  isSupported({ x, y, z }: Spot): boolean {
    return this.cast({ x, y, z: z + this.step + this.skin }, { x, y, z: z - this.step - this.skin }) !== null;
  }

  /** Whether a body can fall from a height to a spot. */
  isOpenAbove({ x, y, z }: Spot, from: number): boolean {
    return this.cast({ x, y, z: from + this.height }, { x, y, z: z + this.skin }) === null;
  }

  /** The heights of the knees, the waist and the head. */
  private lifts(over: number): number[] {
    const lowest = Math.max(over, this.step) + this.skin;
    return [lowest, (lowest + this.height) / 2, this.height - this.skin];
  }

  private cast(from: Spot, to: Spot): number | null {
    const hit = this.geometry.raycast(from, to);
    if (hit === null || (typeof hit === 'number' && hit >= 0 && hit < Infinity)) return hit;
    throw new TypeError(`raycast must give a distance or null, but it gave ${String(hit)}.`);
  }
}
