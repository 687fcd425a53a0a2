import type { Command } from 'commander';
import { scenarioJsonSchema } from '../../character/cast/compile/json-schema.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { textLevel } from '../../level/index.ts';
import { examine } from '../../sim/load/examine-scenario.ts';
import { loadScenario } from '../../sim/load/load-scenario.ts';
import { findScenario } from '../bundled.ts';
import { loadGame } from '../game/load.ts';
import { jsonOption, printJson } from '../output.ts';
import { refuseRecording } from '../recording.ts';
import { loadingOptions, type ScenarioOptions, takeScenarioFlags } from '../start.ts';

export function addSchema(program: Command): void {
  takeScenarioFlags(program.command('schema'))
    .description('print the JSON Schema of a scenario file, for completion in editors')
    .argument('[scenario]', "a file or a bundled scenario's name, whose own words it should know too")
    .addOption(jsonOption())
    .action(async (given: string | undefined, options: ScenarioOptions) =>
      printJson(scenarioJsonSchema(await scenarioOf(given, options))),
    );
}

/** Words need no level, so a file that names none is given an empty one. */
async function scenarioOf(given: string | undefined, options: ScenarioOptions): Promise<Scenario | undefined> {
  const [game, level] = [await loadGame(options.game), textLevel(['.'])];
  if (given === undefined)
    return options.game === undefined
      ? undefined
      : loadScenario({}, { level, words: game.words, plugins: game.plugins });
  const [{ file }, loading] = [findScenario(given), loadingOptions(options, game)];
  await refuseRecording(file);
  return (await examine(file, loading)).scenario ?? loadScenario(file, { ...loading, level });
}
