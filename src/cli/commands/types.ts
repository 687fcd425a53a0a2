import type { Command } from 'commander';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import type { WordUse } from '../../character/tasks/word-use.ts';
import { textLevel } from '../../level/index.ts';
import { examine } from '../../sim/load/examine-scenario.ts';
import { findScenario } from '../bundled.ts';
import { loadGame } from '../game/load.ts';
import { type JsonOption, jsonOption, print, printJson } from '../output.ts';
import { refuseRecording } from '../recording.ts';
import { loadingOptions, type ScenarioOptions, takeScenario } from '../start.ts';
import { declarationsOf } from '../types/declarations.ts';
import { collectNames, type NameList } from '../types/names.ts';

export function addTypes(program: Command): void {
  takeScenario(program.command('types'))
    .description("print TypeScript declarations for a scenario's kinds, attributes, actions, states and words")
    .addOption(jsonOption())
    .action(async (given: string, options: ScenarioOptions & JsonOption) => {
      const names = await namesOf(given, options);
      const lines = declarationsOf(names);
      if (options.json) printJson({ ...names, declarations: `${lines.join('\n')}\n` });
      else print(lines);
    });
}

/** Names need no level, so a file that has none is given an empty one. */
async function namesOf(given: string, options: ScenarioOptions): Promise<NameList> {
  const { file, name } = findScenario(given);
  const loading = { ...loadingOptions(options, await loadGame(options.game)), name };
  await refuseRecording(file);
  const uses: WordUse[] = [];
  const own = await examine(file, loading, { onWord: (use) => uses.push(use) });
  const { scenario } = own.scenario ? own : await examine(file, { ...loading, level: textLevel(['.']) });
  return collectNames(scenario as Scenario, uses);
}
