import type { Command } from 'commander';
import { precompileScenario } from '../../sim/load/precompile.ts';
import { findScenario } from '../bundled.ts';
import { checkOutputs } from '../check-outputs.ts';
import { write } from '../files.ts';
import { loadGame } from '../game/load.ts';
import { type JsonOption, jsonOption, print, printJson } from '../output.ts';
import { refuseRecording } from '../recording.ts';
import { loadingOptions, type ScenarioOptions, takeScenarioFlags } from '../start.ts';

export function addPrecompile(program: Command): void {
  takeScenarioFlags(program.command('precompile'))
    .description('check a scenario, and write it with its level as JSON that a game loads with no parser')
    .argument('<scenario>', "a file or a bundled scenario's name")
    .option('-o, --out <file>', 'where to write it (default: standard output)')
    .addOption(jsonOption())
    .action(async (given: string, options: ScenarioOptions & JsonOption & { out?: string }) => {
      const [{ file }, game] = [findScenario(given), await loadGame(options.game)];
      await refuseRecording(file);
      const text = JSON.stringify(await precompileScenario(file, loadingOptions(options, game)));
      if (options.out === undefined) return print([text]);
      checkOutputs([{ flag: '--out', path: options.out }]);
      const bytes = Buffer.from(`${text}\n`);
      write(options.out, bytes);
      if (options.json) printJson({ file: options.out, bytes: bytes.length });
      else print([`${options.out}: ${Math.ceil(bytes.length / 1024)} KB`]);
    });
}
