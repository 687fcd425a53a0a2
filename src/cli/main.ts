#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { formatProblem, InputError } from '../core/errors.ts';
import { addBake } from './commands/bake.ts';
import { addCheck } from './commands/check.ts';
import { addDiff } from './commands/diff.ts';
import { addDraw } from './commands/draw.ts';
import { addImport } from './commands/import.ts';
import { addInit } from './commands/init.ts';
import { addLevel } from './commands/level.ts';
import { addPath } from './commands/path.ts';
import { addPlan } from './commands/plan.ts';
import { addPlay } from './commands/play.ts';
import { addRun } from './commands/run.ts';
import { addScenarios } from './commands/scenarios.ts';
import { addSchema } from './commands/schema.ts';
import { addStudio } from './commands/studio.ts';
import { addSweep } from './commands/sweep.ts';
import { addTalk } from './commands/talk.ts';
import { addWhy } from './commands/why.ts';
import { BAD_INPUT, printJson, warn, watchStandardStreams } from './output.ts';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const program = new Command('gumption')
  .description('Game-character AI: run, check and look at levels and brains.')
  .version(version)
  .exitOverride();
for (const add of [
  addRun,
  addPlay,
  addTalk,
  addWhy,
  addScenarios,
  addLevel,
  addCheck,
  addDraw,
  addPath,
  addBake,
  addImport,
  addPlan,
  addSweep,
  addDiff,
  addStudio,
  addInit,
  addSchema,
])
  add(program);

watchStandardStreams();

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError || error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof InputError) warn(error.problems.map(formatProblem));
  if (error instanceof InputError && process.argv.includes('--json')) printJson({ problems: error.problems });
}
