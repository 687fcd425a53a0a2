import type { Command } from 'commander';
import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import { readSource } from '../../sim/load/includes.ts';
import { bundledScenarios } from '../bundled.ts';
import { read } from '../files.ts';
import { jsonOption, type JsonOption, print, printJson } from '../output.ts';

export function addScenarios(program: Command): void {
  program
    .command('scenarios')
    .description('list the bundled scenarios')
    .addOption(jsonOption())
    .action(async ({ json }: JsonOption) => {
      const scenarios = await Promise.all(
        [...bundledScenarios()].map(async ([name, file]) => {
          const { summary } = (await readSource(read, file)).data as ScenarioDefinition;
          return { name, summary, file };
        }),
      );
      const width = Math.max(...scenarios.map(({ name }) => name.length));
      if (json) printJson(scenarios);
      else print(scenarios.map(({ name, summary }) => `${name.padEnd(width)}  ${summary}`));
    });
}
