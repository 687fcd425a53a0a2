import { inputError, type InputError } from '../../core/errors.ts';
import { direction } from '../../core/maths.ts';
import type { Agent, MeshLevelData, Triangles } from '../../level/mesh.ts';
import { LARGEST_VOXEL, LONGEST_SIDE, MOST_COLUMNS } from '../limits.ts';
import type { Settings } from '../options.ts';
import type { Survey } from './survey.ts';
import { eachNormal } from './triangles.ts';

/** In metres. A level with a longer side, or none as long as the shorter, may be in other units. */
const [LONG_SIDE, SHORT_SIDE] = [250, 4];
/** Floors and ceilings over each other cost no more than their ground until they cover it so many times. */
const LAYERS = 4;
/** Ceilings of so many times the agent's height are not for it. */
const LOFTY = 6;
/** A survey's scores for a level that likely lies on its side, plainly does, and plainly does by its shape alone. */
const SIDEWAYS = { likely: 0.15, plain: 0.5, byShape: 0.8 };
const SET_TILE = 'say how many of its units make a metre with --tile, or "tile:" in the scenario';

const short = (length: number): number => Number(length.toPrecision(3));

/** What can be told of a level from its triangles alone. Each message names a cause and its mend. */
export class Diagnosis {
  readonly notes: string[] = [];
  private readonly file: string;
  /** Its width, depth and height in metres. */
  private readonly sides: number[];
  private readonly agent: Agent;
  /** In square metres: what is flat, and how much of that faces down. */
  private readonly flat = { z: 0, down: 0 };

  constructor(file: string, triangles: Triangles, sides: number[], { agent }: Settings) {
    [this.file, this.sides, this.agent] = [file, sides, agent];
    if (!sides.every((side) => side <= LONGEST_SIDE)) throw this.tooLarge(`${LONGEST_SIDE} m a side`);
    const { flat } = this;
    const steepest = direction(Math.min(agent.slope, 45)).x - 1e-6;
    eachNormal(triangles, (x, y, z) => {
      const twice = Math.sqrt(x * x + y * y + z * z);
      if (Math.abs(z) > steepest * twice) flat.z += twice / 2;
      if (-z > steepest * twice) flat.down += twice / 2;
    });
  }

  /** Whether its triangles are wound the other way. */
  get isInsideOut(): boolean {
    return this.flat.down > 0.8 * this.flat.z;
  }

  private get size(): string {
    const [width, depth, height] = this.sides.map(short);
    return `${width} × ${depth} m, and ${height} m high`;
  }

  /** Refuses a level that plainly lies on its side, unless its author has said which way is up. */
  checkUp(survey: Survey, up: 'y' | 'z', isGiven: boolean): void {
    // One with nothing flat is told that it has no floor, and of the other axis.
    if (this.flat.z === 0) return;
    const { shape, gravity } = survey.sideways();
    const isPlain = shape + gravity > (gravity > 0.05 ? SIDEWAYS.plain : SIDEWAYS.byShape);
    if (!isPlain && (isGiven || shape + gravity < SIDEWAYS.likely)) return;
    const other = up === 'y' ? 'z' : 'y';
    const cause = `level seems to have ${other} as its up axis, not ${up}: as it is read, it is ${this.size}, with walls where floors should be`;
    const mend = `Give --up ${other}, or "up: ${other}" under the scenario's "level".`;
    if (isGiven) this.notes.push(`This ${cause}. ${mend}`);
    else if (isPlain) throw inputError(this.file, `this ${cause}. ${mend} If ${up} is right, give that.`);
    else this.notes.push(`This ${cause}. ${mend} If ${up} is right, give that.`);
  }

  /** Refuses a level that is plainly built for a far larger body, unless its author has given its scale. */
  checkScale(survey: Survey, isGiven: boolean): void {
    const { height, climb } = this.agent;
    const [headroom = NaN, rise = 0] = [survey.headroom(), survey.stepRise()];
    const isWide = Math.max(this.sides[0], this.sides[1]) > LONG_SIDE * Math.max(1, height / 2);
    const isLofty = headroom > LOFTY * height;
    const isSteep = rise > climb + 0.01 && rise < 2 * height;
    const signs = [
      (isLofty || headroom < height) &&
        `its ceilings are about ${short(headroom)} m high, for an agent of ${short(height)} m`,
      isSteep && `its stairs rise ${short(rise)} m a step, and the agent climbs ${short(climb)} m`,
    ].filter(Boolean);
    if (!isWide && signs.length === 0) return;
    const cause = `level is ${[this.size, ...signs].join('; ')}. If that is the wrong scale, ${SET_TILE}.`;
    if (!isGiven && isWide && headroom > 2 * LOFTY * height)
      throw inputError(this.file, `this ${cause} If it is right, give 1.`);
    this.notes.push(`This ${cause}${signs.length > 0 ? ' Or give another --agent.' : ''}`);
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
    const [radius, height] = [agent.radius, agent.height].map(short);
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
