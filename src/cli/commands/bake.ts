import type { Command } from 'commander';
import { loadLevel } from '../../level/index.ts';
import { bakeGraph, bakeLevel, graphShapes } from '../../nav/index.ts';
import { drawPicture } from '../../sim/picture.ts';
import { checkOutputs } from '../check-outputs.ts';
import { read, write } from '../files.ts';
import { graphOptions } from '../level-graph.ts';
import { pictureOption, solidOption, terrainOption, type TerrainOptions, terrainRules } from '../options.ts';
import { jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';

interface Options extends JsonOption, TerrainOptions {
  out?: string;
  picture?: string;
}

export function addBake(program: Command): void {
  program
    .command('bake')
    .description("work out a level's graph and search tables, and write them to a file")
    .argument('<level>', 'a Tiled, LDtk, Moving AI, dungeon or text file')
    .option('-o, --out <file>', "where to write it (default: the level's name and .bake, in this folder)")
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      const level = await loadLevel(path, { read, terrain: terrainRules(options) });
      const file = options.out ?? `${level.name.replace(/[\\/:]/g, '-')}.bake`;
      checkOutputs([
        { flag: '--out', path: file },
        { flag: '--picture', path: options.picture },
      ]);
      const settings = graphOptions(level);
      const graph = bakeGraph(level, settings);
      printNotes([...level.notes, ...graph.notes]);
      const bytes = bakeLevel(level, settings);
      write(file, bytes);
      if (options.picture !== undefined) write(options.picture, drawPicture(level, { shapes: graphShapes(graph) }));
      if (options.json) printJson({ file, bytes: bytes.length });
      else print([`${file}: ${level.width}×${level.height} cells in ${Math.ceil(bytes.length / 1024)} KB`]);
    });
}
