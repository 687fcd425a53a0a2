import type { Command } from 'commander';
import type { Cast } from '../character/cast/cast.ts';
import type { Scenario } from '../character/cast/compile/scenario.ts';
import type { Save, SavedGame } from '../character/save/format.ts';
import { sayReport } from '../character/save/patch.ts';
import { inputError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { BrainError } from '../decide/errors.ts';
import type { Level } from '../level/level.ts';
import { RULES_NOTES } from '../sim/game-rules.ts';
import {
  createSimulator,
  type GameModule,
  loadScenario,
  parseInputs,
  type ScenarioOptions as LoadingOptions,
  type Simulator,
} from '../sim/index.ts';
import { findScenario } from './bundled.ts';
import { checkOutputs, type Output } from './check-outputs.ts';
import { read, readJson } from './files.ts';
import { blameGame } from './game/faults.ts';
import { loadedBundle, loadGame } from './game/load.ts';
import { bakeOption, load3d, type MeshFlags, meshFlags, takeMeshFlags } from './mesh-flags.ts';
import {
  assignment,
  gameOption,
  solidOption,
  terrainOption,
  type TerrainOptions,
  terrainRules,
  wholeNumber,
} from './options.ts';
import { printNotes } from './output.ts';
import { notesOnOverridden } from './overridden.ts';
import { refuseRecording } from './recording.ts';

export interface ScenarioOptions extends TerrainOptions, MeshFlags {
  game?: string;
  level?: string;
  language?: string;
  set?: Record<string, unknown>;
}

export interface StartOptions extends ScenarioOptions {
  seed?: number;
  inputs?: string;
  load?: string;
}

export const SCENARIO_OR_RECORDING = "a file, a bundled scenario's name, or a recording";

export function takeScenario(command: Command, about = "a file, or a bundled scenario's name"): Command {
  return takeScenarioFlags(command.argument('<scenario>', about));
}

export function takeScenarioFlags(command: Command): Command {
  return takeMeshFlags(command)
    .addOption(bakeOption())
    .addOption(gameOption())
    .option('--level <level>', "a level in place of the scenario's own")
    .option('--language <name>', "one of the scenario's languages")
    .option('--set <path=value>', 'a value in place of the written one, such as kinds.ogre.speed=4', assignment())
    .addOption(solidOption())
    .addOption(terrainOption());
}

/** Adds all that decides how a run goes. */
export function takeStart(command: Command, about?: string): Command {
  return takeScenario(command, about)
    .option('--seed <n>', 'the seed (default: 1)', wholeNumber(-Infinity))
    .option('--inputs <file>', 'JSON Lines of keys that drive the player')
    .option('--load <file>', 'go on from a save');
}

/** What the flags say of how to load a scenario. */
export function loadingOptions(options: ScenarioOptions, { words, plugins, brains }: GameModule): LoadingOptions {
  const { level, language, set } = options;
  return {
    read,
    level,
    language,
    set,
    terrain: terrainRules(options),
    words,
    plugins,
    brains,
    load3d,
    mesh: meshFlags(options),
  };
}

/** Not `.json`, which a scenario may be too. */
const LEVEL_FILE = /\.(tmx|tmj|ldtk|map|txt|hex|world|glb|gltf|obj)$/i;

/** A scenario with the game's module, which is run afresh. */
export async function openGame(
  given: string,
  options: ScenarioOptions,
  level: Level | string | undefined = options.level,
): Promise<{ scenario: Scenario } & GameModule> {
  const { file, name } = findScenario(given);
  const game = await loadGame(options.game);
  try {
    return { ...game, scenario: await loadScenario(file, { ...loadingOptions(options, game), name, level }) };
  } catch (error) {
    await refuseRecording(file);
    if (LEVEL_FILE.test(file))
      throw inputError(file, 'this is a level, not a scenario. Name it under "level" in one, or give it to --level.');
    throw error;
  }
}

export async function openScenario(given: string, options: ScenarioOptions): Promise<Scenario> {
  return (await openGame(given, options)).scenario;
}

/** A run at tick 0, or at the tick that was loaded. It checks the outputs, and prints the notes on what was assumed. */
export async function start(given: string, options: StartOptions, outputs: readonly Output[] = []): Promise<Simulator> {
  const { scenario, rules } = await openGame(given, options);
  if (options.inputs !== undefined && scenario.player === null)
    throw inputError(given, 'the scenario has no "player" for the inputs to drive.');
  const inputs =
    options.inputs === undefined
      ? undefined
      : parseInputs(await readText(read, options.inputs), options.inputs, scenario.keys);
  const save = options.load === undefined ? undefined : await readJson<Save>(options.load, 'save');
  checkOutputs(outputs);
  const onError = (error: Error): never => {
    throw error;
  };
  const simulator = createSimulator({ scenario, seed: options.seed, inputs, rules, onError });
  const { cast } = simulator;
  running = { given, cast };
  if (save !== undefined) {
    printNotes(sayReport(cast.load(save, options.load)));
    if (!rules && (save.state as Partial<SavedGame>).plugins?.[RULES_NOTES])
      printNotes(["The save was made with a game's own rules. To go on by them, give its module with --game."]);
  }
  const otherSeed =
    options.seed !== undefined && options.seed !== cast.seed
      ? [`The save goes on with its own seed, ${cast.seed}.`]
      : [];
  printNotes(notesOnOverridden(scenario, Object.keys(options.set ?? {})));
  printNotes([...scenario.level.notes, ...(options.load === undefined ? cast.notes : otherSeed)]);
  return simulator;
}

let running: { given: string; cast: Cast } | undefined;

/** What a command threw, as bad input if a brain or the game's code is at fault. Any other error is left as it is. */
export function faultOf(error: unknown): unknown {
  const [bundle, when] = [loadedBundle(), running ? `at tick ${running.cast.tick}, ` : ''];
  if (bundle) return blameGame(bundle, error, when);
  if (!running || !(error instanceof BrainError)) return error;
  return inputError(running.given, when + error.message, { cause: error });
}
