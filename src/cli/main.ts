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
import { addPrecompile } from './commands/precompile.ts';
import { addRun } from './commands/run.ts';
import { addScenarios } from './commands/scenarios.ts';
import { addSchema } from './commands/schema.ts';
import { addStudio } from './commands/studio.ts';
import { addSweep } from './commands/sweep.ts';
import { addTalk } from './commands/talk.ts';
import { addTypes } from './commands/types.ts';
import { addWhy } from './commands/why.ts';
import { hintsAtGame } from './game/faults.ts';
import { loadedBundle } from './game/load.ts';
import { BAD_INPUT, exitWhenWritten, printJson, printNotes, warn, watchStandardStreams } from './output.ts';
import { faultOf } from './start.ts';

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
  addPrecompile,
  addTypes,
])
  add(program);

watchStandardStreams();

/** Once it has, a late fault must not add a second JSON document. */
let hasAnswered = false;

function fail(thrown: unknown): void {
  if (thrown instanceof CommanderError) {
    process.exitCode = thrown.exitCode === 0 ? 0 : BAD_INPUT;
    return;
  }
  const error = faultOf(thrown);
  if (!(error instanceof InputError)) throw error;
  process.exitCode = BAD_INPUT;
  warn(error.problems.map(formatProblem));
  if (!loadedBundle()) printNotes(hintsAtGame(error.problems));
  if (process.argv.includes('--json') && !hasAnswered) printJson({ problems: error.problems });
}

/** A game's module can fail outside any call of ours: in a timer, in a promise, or by waiting for ever. */
function watchGame(): void {
  const stop = (error: unknown): void => {
    process.removeAllListeners('uncaughtException').removeAllListeners('beforeExit');
    process.on('uncaughtException', () => undefined);
    fail(error);
    exitWhenWritten();
  };
  process.on('uncaughtException', stop);
  process.on('beforeExit', () => stop("the game's module awaits something that never comes."));
}

program.hook('preAction', (_, command) => {
  if (command.opts().game !== undefined && command.name() !== 'studio') watchGame();
});
await program.parseAsync().catch(fail);
hasAnswered = true;
process.removeAllListeners('beforeExit');
// A promise that the game's code let fail is told of first.
if (loadedBundle()) setImmediate(exitWhenWritten);
