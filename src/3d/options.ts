import { inputError, type SourcePosition } from '../core/errors.ts';
import type { Agent } from '../level/mesh.ts';
import type { EdgeTypes } from '../nav/graph/types.ts';

/** Lengths are in the level's own units. */
export interface MeshOptions {
  /** How many of the level's units make a metre. 1 unless given. */
  tile?: number;
  /** `y` unless given. */
  up?: 'y' | 'z';
  /** The body that the navmesh is for: 0.4 m in radius and 1.8 m tall, with steps of 0.5 m and slopes of 45°, unless given. */
  agent?: Partial<Agent>;
  /** The width of the voxels that the navmesh is generated with. By default it suits the agent and the level's size. */
  voxel?: number;
  /** The deepest drop that is found between ledges: 3 m unless given. 0 finds none. */
  drop?: number;
  /** The widest gap that is found to jump: 2 m unless given. 0 finds none. */
  jump?: number;
  /** The types or names of meshes that stand for things, and so are no part of the ground. A scenario gives those that it spawns. */
  things?: readonly string[];
  /** The game's own edge types. An object of such a type is a link. */
  edgeTypes?: EdgeTypes;
  /** The type of the objects that are rooms. */
  rooms?: string;
  /** The bytes of `bakeNavMeshes`, so that no navmesh that it holds is generated. */
  bake?: Uint8Array;
}

/** In metres. */
export interface Settings {
  tile: number;
  agent: Agent;
  voxel: number | undefined;
  ledges: { drop: number; jump: number };
}

const USUAL_AGENT: Agent = { radius: 0.4, height: 1.8, climb: 0.5, slope: 45 };

export function resolveOptions(options: MeshOptions, at: SourcePosition | string): Settings {
  const checked = (name: string, value: number, isSound: boolean, expected: string): number => {
    if (Number.isFinite(value) && isSound) return value;
    throw inputError(at, `${name} must be ${expected}, not ${String(value)}.`);
  };
  const { tile = 1, up = 'y', agent = {} } = options;
  checked('the tile', tile, tile > 0, 'a number above 0');
  if (up !== 'y' && up !== 'z') throw inputError(at, `"up" must be y or z, not ${String(up)}.`);
  const length = (name: string, given: number | undefined, usual: number, least: number, most: number): number => {
    if (given === undefined) return usual;
    const expected = `from ${least} to ${most} m, which is ${least * tile} to ${most * tile} with a tile of ${tile} units to a metre`;
    return checked(name, given, given / tile >= least && given / tile <= most, expected) / tile;
  };
  const { slope = USUAL_AGENT.slope } = agent;
  const height = length("the agent's height", agent.height, USUAL_AGENT.height, 0.1, 50);
  return {
    tile,
    agent: {
      radius: length("the agent's radius", agent.radius, USUAL_AGENT.radius, 0, 20),
      height,
      climb: length("the agent's climb", agent.climb, Math.min(USUAL_AGENT.climb, height / 2), 0, height),
      slope: checked("the agent's slope", slope, slope >= 0 && slope < 90, 'from 0 to under 90 degrees'),
    },
    voxel: length('the voxel', options.voxel, 0, 0.01, 10) || undefined,
    ledges: { drop: length('the drop', options.drop, 3, 0, 100), jump: length('the jump', options.jump, 2, 0, 20) },
  };
}
