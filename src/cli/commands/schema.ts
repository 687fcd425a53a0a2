import type { Command } from 'commander';
import { scenarioJsonSchema } from '../../character/cast/json-schema.ts';
import { jsonOption, printJson } from '../output.ts';

export function addSchema(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of a scenario file, for completion in editors')
    .addOption(jsonOption())
    .action(() => printJson(scenarioJsonSchema()));
}
