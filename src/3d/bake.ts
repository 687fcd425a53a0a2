import { inputError } from '../core/errors.ts';
import { hash } from '../core/hash.ts';
import type { Level } from '../level/level.ts';
import type { MeshLevelData, NavMeshData } from '../level/mesh.ts';
import { type NumberArray, pack, unpack } from '../nav/bake/container.ts';
import { navMeshesOf } from './generate.ts';

interface Stored {
  /** Stands for each thing that the navmeshes depend on. */
  madeFrom?: Record<string, string>;
  /** Each has six arrays. */
  navMeshes?: Pick<NavMeshData, 'radius' | 'height' | 'links'>[];
}

function sourcesOf({ triangles, agent, voxel, ledges }: MeshLevelData): Record<string, string> {
  return {
    "the level's triangles": hash(triangles),
    'the agent': hash([agent, voxel]),
    'the drop or the jump': hash(ledges),
  };
}

/** A 3D level's navmeshes as bytes, for the option `bake`. A scenario's level has one for each size of its characters. */
export function bakeNavMeshes({ mesh, file }: Level): Uint8Array {
  if (!mesh) throw new TypeError('bakeNavMeshes needs a 3D level. For any other, use bakeLevel.');
  if (!mesh.voxel) throw inputError(file, 'this level has a ready-made navmesh, so there is nothing to bake.');
  const all = navMeshesOf(mesh);
  const arrays = all.flatMap(({ vertices, corners, starts, detail }) =>
    detail ? [vertices, corners, starts, detail.vertices, detail.indices, detail.starts] : [],
  );
  const navMeshes = all.map(({ radius, height, links }) => ({ radius, height, links }));
  return pack<Stored>({ data: { madeFrom: sourcesOf(mesh), navMeshes }, arrays });
}

/** Throws an `InputError` for a bake of anything else. */
export function bakedNavMeshes(bytes: Uint8Array, mesh: MeshLevelData, file: string): NavMeshData[] {
  const { data, arrays } = unpack<Stored>(bytes, file);
  const { madeFrom, navMeshes } = data;
  if (!madeFrom || !navMeshes) throw inputError(file, 'this is not the bake of a 3D level. Bake the level again.');
  const changed = Object.entries(sourcesOf(mesh)).find(([what, now]) => madeFrom[what] !== now);
  if (changed) throw inputError(file, `this bake is out of date: ${changed[0]} changed. Bake it again.`);
  return navMeshes.map((stored, at) => {
    const array = <Kind extends NumberArray>(index: number): Kind => arrays[6 * at + index] as Kind;
    const detail: NavMeshData['detail'] = { vertices: array(3), indices: array(4), starts: array(5) };
    return { ...stored, vertices: array(0), corners: array(1), starts: array(2), detail };
  });
}
