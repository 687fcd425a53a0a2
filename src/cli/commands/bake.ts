import type { Command } from 'commander';
import { createCast } from '../../character/cast/create-cast.ts';
import { inputError } from '../../core/errors.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Level } from '../../level/index.ts';
import { bakeGraph, bakeLevel, graphShapes } from '../../nav/index.ts';
import { checkOutputs } from '../check-outputs.ts';
import { write } from '../files.ts';
import { graphOptions } from '../level-graph.ts';
import { openLevel, pictureOf } from '../levels.ts';
import { load3d, type MeshFlags, takeMeshFlags } from '../mesh-flags.ts';
import { pictureOption, solidOption, terrainOption, type TerrainOptions } from '../options.ts';
import { jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';
import { openScenario } from '../start.ts';

interface Options extends JsonOption, TerrainOptions, MeshFlags {
  out?: string;
  picture?: string;
}

/** It has a navmesh for each size of the scenario's characters. The bake that the scenario names may be stale, so it is not read. */
async function levelOfScenario(file: string, options: Options): Promise<Level> {
  const scenario = await openScenario(file, { ...options, bake: false });
  if (!scenario.level.mesh) throw inputError(file, "this scenario's level is not 3D. Give the level's own file.");
  createCast({ scenario });
  return scenario.level;
}

async function bake(level: Level): Promise<{ bytes: Uint8Array; notes: string[]; shapes: () => Shape[] }> {
  if (level.mesh) return { bytes: (await load3d()).bakeNavMeshes(level), notes: [], shapes: () => [] };
  const settings = graphOptions(level);
  const graph = bakeGraph(level, settings);
  return { bytes: bakeLevel(level, settings), notes: graph.notes, shapes: () => graphShapes(graph) };
}

export function addBake(program: Command): void {
  takeMeshFlags(program.command('bake'))
    .description("work out a level's graph and search tables, or a 3D level's navmeshes, and write them to a file")
    .argument('<level>', 'a Tiled, LDtk, Moving AI, dungeon, text, glTF or OBJ file; or a scenario with a 3D level')
    .option('-o, --out <file>', "where to write it (default: the level's name and .bake, in this folder)")
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      const level = /\.ya?ml$/i.test(path) ? await levelOfScenario(path, options) : await openLevel(path, options);
      const file = options.out ?? `${level.name.replace(level.mesh ? /[\\/:#]/g : /[\\/:]/g, '-')}.bake`;
      checkOutputs([
        { flag: '--out', path: file },
        { flag: '--picture', path: options.picture },
      ]);
      const { bytes, notes, shapes } = await bake(level);
      printNotes([...level.notes, ...notes]);
      write(file, bytes);
      if (options.picture !== undefined) write(options.picture, await pictureOf(level, { shapes: shapes() }));
      if (options.json) printJson({ file, bytes: bytes.length });
      else print([`${file}: ${level.width}×${level.height} cells in ${Math.ceil(bytes.length / 1024)} KB`]);
    });
}
