import type { Command } from 'commander';
import { formatProblem, InputError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { counted } from '../../core/plural.ts';
import { splitMeshPath } from '../../level/mesh-files.ts';
import { type Review, reviewScenario } from '../../sim/load/load-scenario.ts';
import { KindLooks } from '../../stage/kind-looks.ts';
import { findScenario } from '../bundled.ts';
import { read } from '../files.ts';
import { hintsAtGame, inModule } from '../game/faults.ts';
import { loadGame } from '../game/load.ts';
import { openLevel } from '../levels.ts';
import { type MeshFlags, takeMeshFlags } from '../mesh-flags.ts';
import { gameOption, solidOption, terrainOption, type TerrainOptions } from '../options.ts';
import { CLEAR_NO, type JsonOption, jsonOption, print, printJson, printNotes } from '../output.ts';
import { refuseRecording } from '../recording.ts';
import { loadingOptions } from '../start.ts';

interface Options extends JsonOption, TerrainOptions, MeshFlags {
  game?: string;
  level?: string;
}

export function addCheck(program: Command): void {
  takeMeshFlags(program.command('check'))
    .description('list every fault of a scenario, a file of rules or a level, without running it')
    .argument('<file>', "a file, or a bundled scenario's name")
    .addOption(gameOption())
    .option('--level <level>', "a level in place of the scenario's own")
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(jsonOption())
    .action(async (given: string, options: Options) => {
      const { problems: found, warnings } = await review(given, options);
      const problems = options.game === undefined ? found : inModule(found, options.game);
      if (problems.length > 0) process.exitCode = CLEAR_NO;
      if (options.json) printJson({ problems, warnings });
      else
        print([
          ...problems.map(formatProblem),
          ...warnings.map((one) => formatProblem({ ...one, message: `warning: ${one.message}` })),
          `${given}: ${problems.length > 0 ? counted(problems.length, 'problem') : 'no problems'}${warnings.length > 0 ? `, ${counted(warnings.length, 'warning')}` : ''}`,
        ]);
      if (options.game === undefined) printNotes(hintsAtGame(problems));
    });
}

async function review(given: string, options: Options): Promise<Review> {
  const { file } = findScenario(splitMeshPath(given)?.file ?? given.replace(/(?<=\.(ldtk|json|world))#.*$/i, ''));
  const game = await loadGame(options.game);
  await refuseRecording(file);
  if (!(await isLevel(file)))
    return reviewScenario(file, loadingOptions(options, game), (scenario) => new KindLooks(scenario).warnings);
  try {
    printNotes((await openLevel(given, options)).notes);
    return { problems: [], warnings: [] };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems, warnings: [] };
    throw error;
  }
}

/** Both scenarios and levels may be JSON, but no scenario has layers or a list of levels. */
async function isLevel(file: string): Promise<boolean> {
  if (splitMeshPath(file)) return true;
  if (/\.json$/i.test(file)) return /"(layers|levels)"\s*:\s*\[/.test(await readText(read, file));
  return /\.(tmx|tmj|ldtk|map|xml|txt|hex|world)$/i.test(file);
}
