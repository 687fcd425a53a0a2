import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { scenarioJsonSchema } from '../../character/cast/compile/json-schema.ts';
import { inputError } from '../../core/errors.ts';
import { checkOutputs } from '../check-outputs.ts';
import { write } from '../files.ts';
import { print } from '../output.ts';

const STARTER = new URL('../../../starter/', import.meta.url);

export function addInit(program: Command): void {
  program
    .command('init')
    .description('start a project: a level, a brain, the schema for editors and a test')
    .argument('[folder]', 'where', '.')
    .action((folder: string) => {
      const files = new Map(readdirSync(STARTER).map((name) => [name, readFileSync(new URL(name, STARTER), 'utf8')]));
      files.set('scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
      const taken = [...files.keys()].map((name) => join(folder, name)).find((path) => existsSync(path));
      if (taken !== undefined)
        throw inputError(taken, 'this file exists already, so nothing was written. Name another folder.');
      const scripts = { start: 'gumption studio', test: 'node --test' };
      if (!existsSync(join(folder, 'package.json')))
        files.set('package.json', `${JSON.stringify({ private: true, type: 'module', scripts }, null, 2)}\n`);
      checkOutputs([...files.keys()].map((name) => ({ flag: 'init', path: join(folder, name) })));
      for (const [name, text] of files) write(join(folder, name), text);
      print([
        `Wrote ${[...files.keys()].join(', ')}. With gumption installed, try these there:`,
        '  npx gumption run guard.yaml --picture run.svg',
        '  npx gumption studio',
        '  node --test',
      ]);
    });
}
