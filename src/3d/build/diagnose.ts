import { inputError, type InputError } from '../../core/errors.ts';
import { direction } from '../../core/maths.ts';
import { LARGEST_VOXEL, LONGEST_SIDE, MOST_COLUMNS } from '../limits.ts';
import type { Agent, MeshLevelData, Triangles } from '../mesh-level.ts';
import type { Settings } from '../options.ts';
import { eachNormal } from './triangles.ts';

/** In metres. A level with a longer side, or none as long as the shorter, may be in other units. */
const [LONG_SIDE, SHORT_SIDE] = [250, 4];
/** Floors and ceilings over each other cost no more than their ground until they cover it so many times. */
const LAYERS = 4;
const SET_TILE = 'say how many of its units make a metre with --tile, or "tile:" in the scenario';

/** What can be told of a level from its triangles alone. Each message names a cause and its mend. */
export class Diagnosis {
  readonly notes: string[] = [];
  private readonly file: string;
  /** Its width, depth and height in metres. */
  private readonly sides: number[];
  private readonly agent: Agent;
  /** In square metres: what would be floor if each axis were up, and how much of the true floor faces down. */
  private readonly flat = { x: 0, y: 0, z: 0, down: 0 };

  /** The sum of its triangles' normals, each as long as its area. */
  private readonly net = { y: 0, z: 0 };

  constructor(file: string, triangles: Triangles, sides: number[], { agent }: Settings) {
    [this.file, this.sides, this.agent] = [file, sides, agent];
    if (!sides.every((side) => side <= LONGEST_SIDE)) throw this.tooLarge(`${LONGEST_SIDE} m a side`);
    const { flat, net } = this;
    const steepest = direction(Math.min(agent.slope, 45)).x - 1e-6;
    eachNormal(triangles, (x, y, z) => {
      const twice = Math.sqrt(x * x + y * y + z * z);
      net.y += y / 2;
      net.z += z / 2;
      if (Math.abs(x) > steepest * twice) flat.x += twice / 2;
      if (Math.abs(y) > steepest * twice) flat.y += twice / 2;
      if (Math.abs(z) > steepest * twice) flat.z += twice / 2;
      if (-z > steepest * twice) flat.down += twice / 2;
    });
  }

  /** Whether its triangles are wound the other way. */
  get isInsideOut(): boolean {
    return this.flat.down > 0.8 * this.flat.z;
  }

  private get size(): string {
    const [width, depth, height] = this.sides.map((side) => Number(side.toPrecision(3)));
    return `${width} × ${depth} m, and ${height} m high`;
  }

  /** Refuses a level that plainly lies on its side, unless its author has said which way is up. */
  checkUp(up: 'y' | 'z', isGiven: boolean): void {
    const { flat, net, sides } = this;
    const other = up === 'y' ? 'z' : 'y';
    const thinness = Math.min(sides[0], sides[2]) / sides[1];
    const isMostlyWall = flat.y > flat.z * (thinness > 3 ? 0.5 : 1);
    // Walls face every way, so their normals cancel. Those of floors under an open sky do not.
    const facesSideways = Math.abs(net.y) > Math.max(5 * Math.abs(net.z), flat.y / 3);
    const isOneWall = flat.y > 0 && flat.z === 0 && flat.x === 0;
    if (isGiven || !((thinness > 1 && isMostlyWall) || facesSideways || isOneWall)) return;
    const cause = `level seems to have ${other} as its up axis, not ${up}: as it is read, it is ${this.size}, with walls where floors should be`;
    const mend = `Give --up ${other}, or "up: ${other}" under the scenario's "level". If ${up} is right, give that.`;
    const isPlain = isOneWall || (thinness > 1 && flat.y > 2 * flat.z) || (thinness > 3 && facesSideways);
    if (isPlain) throw inputError(this.file, `this ${cause}. ${mend}`);
    this.notes.push(`This ${cause}. ${mend}`);
  }

  /** Voxels that divide the agent's radius, or larger ones if the level would need too many. */
  chooseVoxel(given: number | undefined): NonNullable<MeshLevelData['voxel']> {
    const { radius, climb } = this.agent;
    const [width, depth, tall] = this.sides;
    const across = radius < 0.4 ? 3 : Math.ceil(radius / 0.2 - 1e-6);
    const wanted = given ?? (radius === 0 ? 0.1 : Math.max(0.05, radius / across));
    const least = Math.sqrt(Math.max(width * depth, this.flat.z / LAYERS) / MOST_COLUMNS);
    if (least > (given ?? LARGEST_VOXEL)) {
      const side = Math.floor((given ?? LARGEST_VOXEL) * Math.sqrt(MOST_COLUMNS));
      throw this.tooLarge(
        `${side} × ${side} m, with ${LAYERS} times that of floors and ceilings, for a navmesh with voxels of ${given ?? LARGEST_VOXEL} m`,
      );
    }
    const fewer = Math.floor(radius / least);
    const size = least <= wanted ? wanted : fewer > 0 ? radius / fewer : least;
    if (Math.max(width, depth) > LONG_SIDE)
      this.notes.push(`This level is ${this.size}. If that is the wrong scale, ${SET_TILE}.`);
    // navcat counts heights in 13 bits.
    return { size, height: Math.max(climb > 0 ? Math.min(0.1, climb / 2) : 0.1, 0.02, tall / 8000) };
  }

  private tooLarge(limit: string): InputError {
    return inputError(
      this.file,
      `this level is ${this.size}, and the limit is ${limit}. If that is the wrong scale, ${SET_TILE}: 100 for centimetres. If a sky box makes it so large, pick the level's own node, as in "level.glb#Level". Otherwise give a larger "voxel", or a ready-made navmesh.`,
    );
  }

  noFloor(up: 'y' | 'z'): InputError {
    const { flat, sides, agent, file } = this;
    const [radius, height] = [agent.radius, agent.height].map((length) => Number(length.toPrecision(3)));
    const body = `an agent ${radius} m in radius and ${height} m tall`;
    if (Math.max(...sides) < SHORT_SIDE * Math.max(1, 2 * radius))
      return inputError(
        file,
        `this level has no floor for ${body}: it is only ${this.size}. If that is the wrong scale, ${SET_TILE}. Or give a smaller --agent.`,
      );
    if (flat.z > 0)
      return inputError(
        file,
        `this level has no floor for ${body}: all that is flat is too narrow or has too little headroom. The level is ${this.size}. If that is the wrong scale, ${SET_TILE}. Or give a smaller --agent.`,
      );
    const other = up === 'y' ? 'z' : 'y';
    return inputError(
      file,
      `this level has no floor: with ${up} as the up axis, every triangle is steeper than ${agent.slope}°. Add a floor, give the agent a steeper slope or, if ${other} is up, give --up ${other}.`,
    );
  }
}
