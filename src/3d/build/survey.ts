import type { Triangles } from '../../level/mesh.ts';
import { LONGEST_SIDE } from '../limits.ts';
import { rayTreeOf } from '../ray-tree.ts';
import { boundsOf, eachNormal } from './triangles.ts';

const SAMPLES = 1000;
/** The cosine of the steepest surface that counts as flat. */
const FLAT = 0.707;
/** How far off a surface a ray starts, as a share of the level's longest side. */
const LIFT = 1e-4;
/** The fewest equal rises that make a flight of stairs. */
const FLIGHT = 5;
/** In metres. Decals are lifted by less. */
const LEAST_RISE = 0.02;

interface Sample {
  at: number[];
  normal: number[];
}

/** Measures of a level's shape, from points spread evenly over its triangles. They hint at its up axis and its scale. */
export class Survey {
  private readonly triangles: Triangles;
  private readonly samples: Sample[] = [];
  private readonly sides: number[];
  private readonly top: number;

  constructor(triangles: Triangles) {
    const { vertices, indices } = triangles;
    const { min, max } = boundsOf(vertices);
    this.triangles = triangles;
    this.sides = max.map((most, axis) => most - min[axis]);
    this.top = max[2];
    const lift = LIFT * Math.max(...this.sides);
    let [total, owed] = [0, 0.5];
    eachNormal(triangles, (x, y, z) => (total += Math.sqrt(x * x + y * y + z * z)));
    eachNormal(triangles, (x, y, z, triangle) => {
      const length = Math.sqrt(x * x + y * y + z * z);
      for (owed += (SAMPLES * length) / total; owed >= 1; owed--) {
        // These two steps never repeat, and leave no clumps.
        const shares = [0.7548777, 0.5698403].map((step) => ((this.samples.length + 1) * step) % 1);
        const [u, v] = shares[0] + shares[1] > 1 ? shares.map((share) => 1 - share) : shares;
        const [a, b, c] = [0, 1, 2].map((corner) => 3 * indices[3 * triangle + corner]);
        const normal = [x / length, y / length, z / length];
        const at = normal.map(
          (out, axis) =>
            (1 - u - v) * vertices[a + axis] + u * vertices[b + axis] + v * vertices[c + axis] + lift * out,
        );
        this.samples.push({ at, normal });
      }
    });
  }

  /** How much more the level looks as if y were up than z, by two measures. Their sum is below 0 for nearly any that stands right. */
  sideways(): { shape: number; gravity: number } {
    const { sides } = this;
    const [x, y, z] = [0, 1, 2].map((axis) => this.share(({ normal }) => Math.abs(normal[axis]) > FLAT));
    // A level is usually wider than it is high, with more floor than wall. A tower is neither, whichever way it lies.
    const thinness = (axis: number): number => {
      const across = Math.min(sides[0], sides[3 - axis]);
      return across > sides[axis] ? 1 - sides[axis] / across : 0;
    };
    const shape = Math.max(0, y - Math.max(x, z)) - Math.max(0, z - Math.max(x, y)) + (thinness(1) - thinness(2)) / 2;
    return { shape, gravity: this.upness(1) - this.upness(2) };
  }

  /** The middle height of its ceilings over their floors; or undefined if it has few. The highest does not count, as it may be a sky box. */
  headroom(): number | undefined {
    const rays = rayTreeOf({ triangles: this.triangles });
    const heights = this.samples.flatMap(({ at: [x, y, z], normal }) => {
      const room = normal[2] > FLAT ? rays.distance(x, y, z, x, y, z + LONGEST_SIDE) : Infinity;
      const isSky = z + room > this.top - this.sides[2] / 50;
      return room === Infinity || rays.hitFacesUp || isSky ? [] : room;
    });
    return heights.length < SAMPLES / 50 ? undefined : heights.sort((a, b) => a - b)[heights.length >> 1];
  }

  /** The rise of a step in its gentlest flight of stairs; or undefined if it has none. */
  stepRise(): number | undefined {
    const { vertices, indices } = this.triangles;
    const treads = new Set<number>();
    eachNormal(this.triangles, (x, y, z, triangle) => {
      if (z > 1000 * (Math.abs(x) + Math.abs(y)))
        treads.add(Math.round(1000 * vertices[3 * indices[3 * triangle] + 2]));
    });
    const heights = Float64Array.from(treads).sort();
    const rises = heights.subarray(1).map((height, at) => (height - heights[at]) / 1000);
    const isFlight = (rise: number, at: number): boolean =>
      at + FLIGHT <= rises.length && rises.subarray(at, at + FLIGHT).every((next) => Math.abs(next - rise) < rise / 20);
    return rises
      .filter((rise, at) => rise >= LEAST_RISE && isFlight(rise, at))
      .sort()
      .at(0);
  }

  private share(holds: (sample: Sample) => boolean): number {
    return this.samples.filter(holds).length / (this.samples.length || 1);
  }

  /** The marks that gravity leaves along an axis: it has floor at one end and sky at the other, and walls lie along it. */
  private upness(axis: number): number {
    const { samples } = this;
    const rays = rayTreeOf({ triangles: this.triangles });
    const [ahead, behind] = [LONGEST_SIDE, -LONGEST_SIDE].map((far) =>
      this.share(({ at: [x, y, z] }) =>
        rays.isBlocked(x, y, z, x, y + (axis === 1 ? far : 0), z + (axis === 2 ? far : 0)),
      ),
    );
    const net = samples.reduce((sum, { normal }) => sum + normal[axis], 0) / (samples.length || 1);
    const square = this.share(({ normal }) => Math.abs(normal[axis]) < 0.02 || Math.abs(normal[axis]) > 0.999);
    return 2 * Math.abs(ahead - behind) + Math.abs(net) + square;
  }
}
