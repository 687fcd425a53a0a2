import { inputError } from '../core/errors.ts';
import { type Level, loadLevel } from '../level/index.ts';
import { splitMeshPath } from '../level/mesh-files.ts';
import { drawPicture } from '../sim/picture.ts';
import type { ScenePictureOptions } from '../stage/picture.ts';
import { checkOutputs } from './check-outputs.ts';
import { read, write } from './files.ts';
import { load3d, type MeshFlags, meshFlags } from './mesh-flags.ts';
import { type TerrainOptions, terrainRules } from './options.ts';
import { printNotes } from './output.ts';

/** Reads a level of any format, as a command's flags say. */
export async function openLevel(path: string, options: TerrainOptions & MeshFlags): Promise<Level> {
  const [terrain, { bake, ...flags }] = [terrainRules(options), meshFlags(options)];
  if (splitMeshPath(path)) {
    if (terrain) throw inputError(path, 'a 3D level has no terrain rules. Leave out --solid and --terrain.');
    return (await load3d()).loadMeshLevel(path, { read, ...flags, bake: bake || undefined });
  }
  const [idle] = Object.keys(flags);
  if (idle) throw inputError(path, `--${idle} is only for a 3D level, which is a .glb, .gltf or .obj file.`);
  return loadLevel(path, { read, terrain, subdivide: options.subdivide });
}

export async function writePicture(path: string, level: Level, options: ScenePictureOptions): Promise<void> {
  const dressing = await (await import('../stage/picture.ts')).dressingOf(level, { ...options, read });
  printNotes(dressing.notes);
  // Its images have only now been read.
  checkOutputs([{ flag: '--picture', path }]);
  write(path, (level.mesh ? (await load3d()).drawStoreys : drawPicture)(level, { ...options, dressing }));
}
