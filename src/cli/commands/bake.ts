import type { Command } from 'commander';
import { createCast } from '../../character/cast/create-cast.ts';
import { packKinds } from '../../character/plugins/platformer/side-view.ts';
import { inputError } from '../../core/errors.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Level } from '../../level/index.ts';
import { bakeGraph, bakeLevel, graphShapes, platformShapes } from '../../nav/index.ts';
import { bundledScenarios } from '../bundled.ts';
import { checkOutputs } from '../check-outputs.ts';
import { write } from '../files.ts';
import { graphOptions } from '../level-graph.ts';
import { openLevel, writePicture } from '../levels.ts';
import { load3d, type MeshFlags, takeMeshFlags } from '../mesh-flags.ts';
import {
  gameOption,
  pictureOption,
  solidOption,
  subdivideOption,
  terrainOption,
  type TerrainOptions,
} from '../options.ts';
import { jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';
import { openScenario } from '../start.ts';

interface Options extends JsonOption, TerrainOptions, MeshFlags {
  game?: string;
  level?: string;
  out?: string;
  picture?: string;
}

interface Baked {
  bytes: Uint8Array;
  notes: string[];
  shapes: () => Shape[];
}

/** The links of its kinds with physics, or a navmesh for each size of its characters. The bake that it names may be stale, so that is not read. */
async function bakeScenario(file: string, options: Options): Promise<[Level, () => Promise<Baked> | Baked]> {
  const scenario = await openScenario(file, { ...options, bake: false });
  const { level, sideView, player } = scenario;
  if (sideView) {
    const shown = scenario.platformsOf(player ?? '') ?? scenario.platformsOf([...sideView.steps.keys()][0]);
    return [
      level,
      () => ({ bytes: packKinds(scenario.bake()), notes: [], shapes: () => (shown ? platformShapes(shown) : []) }),
    ];
  }
  if (!level.mesh)
    throw inputError(file, "this scenario has no 3D level and no kind with physics. Give the level's own file.");
  createCast({ scenario });
  return [level, () => bake(level)];
}

async function bakeLevelFile(path: string, options: Options): Promise<[Level, () => Promise<Baked>]> {
  if (options.level !== undefined) throw inputError(path, '--level is only for a scenario.');
  const level = await openLevel(path, options);
  return [level, () => bake(level)];
}

async function bake(level: Level): Promise<Baked> {
  if (level.mesh) return { bytes: (await load3d()).bakeNavMeshes(level), notes: [], shapes: () => [] };
  const settings = graphOptions(level);
  const graph = bakeGraph(level, settings);
  return { bytes: bakeLevel(level, settings), notes: graph.notes, shapes: () => graphShapes(graph) };
}

export function addBake(program: Command): void {
  takeMeshFlags(program.command('bake'))
    .description(
      "work out a level's graph and search tables, a 3D level's navmeshes or a platformer's links, and write them to a file",
    )
    .argument('<level>', 'a Tiled, LDtk, Moving AI, dungeon, text, glTF or OBJ file; or a 3D or platformer scenario')
    .option('-o, --out <file>', "where to write it (default: the level's name and .bake, in this folder)")
    .addOption(gameOption())
    .option('--level <level>', "a level in place of the scenario's own")
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(subdivideOption())
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      const isScenario = /\.ya?ml$/i.test(path) || bundledScenarios().has(path);
      const [level, work] = await (isScenario ? bakeScenario : bakeLevelFile)(path, options);
      const file = options.out ?? `${level.name.replace(level.mesh ? /[\\/:#]/g : /[\\/:]/g, '-')}.bake`;
      checkOutputs([
        { flag: '--out', path: file },
        { flag: '--picture', path: options.picture },
      ]);
      const { bytes, notes, shapes } = await work();
      printNotes([...level.notes, ...notes]);
      write(file, bytes);
      if (options.picture !== undefined) await writePicture(options.picture, level, { shapes: shapes() });
      if (options.json) printJson({ file, bytes: bytes.length });
      else print([`${file}: ${level.width}×${level.height} cells in ${Math.ceil(bytes.length / 1024)} KB`]);
    });
}
