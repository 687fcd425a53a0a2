import type { Command } from 'commander';
import type { Scenario } from '../character/cast/scenario.ts';
import type { Save } from '../character/save/format.ts';
import { sayReport } from '../character/save/patch.ts';
import { inputError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { createSimulator, loadScenario, parseInputs, type Simulator } from '../sim/index.ts';
import { findScenario } from './bundled.ts';
import { checkOutputs, type Output } from './check-outputs.ts';
import { read, readJson } from './files.ts';
import { assignment, solidOption, terrainOption, type TerrainOptions, terrainRules, wholeNumber } from './options.ts';
import { printNotes } from './output.ts';

export interface ScenarioOptions extends TerrainOptions {
  level?: string;
  language?: string;
  set?: Record<string, unknown>;
}

export interface StartOptions extends ScenarioOptions {
  seed?: number;
  inputs?: string;
  load?: string;
}

export function takeScenario(command: Command): Command {
  return command
    .argument('<scenario>', "a file, or a bundled scenario's name")
    .option('--level <level>', "a level in place of the scenario's own")
    .option('--language <name>', "one of the scenario's languages")
    .option('--set <path=value>', 'a value in place of the written one, such as kinds.ogre.speed=4', assignment())
    .addOption(solidOption())
    .addOption(terrainOption());
}

/** Adds all that decides how a run goes. */
export function takeStart(command: Command): Command {
  return takeScenario(command)
    .option('--seed <n>', 'the seed (default: 1)', wholeNumber(-Infinity))
    .option('--inputs <file>', 'JSON Lines of keys that drive the player')
    .option('--load <file>', 'go on from a save');
}

export function openScenario(given: string, options: ScenarioOptions): Promise<Scenario> {
  const { file, name } = findScenario(given);
  return loadScenario(file, {
    read,
    name,
    level: options.level,
    language: options.language,
    set: options.set,
    terrain: terrainRules(options),
  });
}

/** A run at tick 0, or at the tick that was loaded. It checks the outputs, and prints the notes on what was assumed. */
export async function start(given: string, options: StartOptions, outputs: readonly Output[] = []): Promise<Simulator> {
  const scenario = await openScenario(given, options);
  if (options.inputs !== undefined && scenario.player === null)
    throw inputError(given, 'the scenario has no "player" for the inputs to drive.');
  const inputs =
    options.inputs === undefined
      ? undefined
      : parseInputs(await readText(read, options.inputs), options.inputs, scenario.keys);
  const save = options.load === undefined ? undefined : await readJson<Save>(options.load, 'save');
  checkOutputs(outputs);
  const onError = (cause: Error): never => {
    throw inputError(given, `at tick ${cast.tick}, ${cause.message}`, { cause });
  };
  const simulator = createSimulator({ scenario, seed: options.seed, inputs, onError });
  const { cast } = simulator;
  if (save !== undefined) printNotes(sayReport(cast.load(save, options.load)));
  const otherSeed =
    options.seed !== undefined && options.seed !== cast.seed
      ? [`The save goes on with its own seed, ${cast.seed}.`]
      : [];
  printNotes([...scenario.level.notes, ...(options.load === undefined ? cast.notes : otherSeed)]);
  return simulator;
}
