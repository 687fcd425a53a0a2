import type { Command } from 'commander';
import type { Save } from '../../character/save.ts';
import { inputError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import {
  createSimulator,
  drawPicture,
  loadScenario,
  parseInputs,
  Story,
  traceHeader,
  traceTick,
} from '../../sim/index.ts';
import { findScenario } from '../bundled.ts';
import { openJsonLines, read, write } from '../files.ts';
import {
  pictureOption,
  solidOption,
  terrainOption,
  type TerrainOptions,
  terrainRules,
  wholeNumber,
} from '../options.ts';
import { jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';

interface Options extends JsonOption, TerrainOptions {
  level?: string;
  seed?: number;
  ticks?: number;
  inputs?: string;
  trace?: string;
  picture?: string;
  save?: string;
  load?: string;
}

export function addRun(program: Command): void {
  program
    .command('run')
    .description('run a scenario and tell what happened')
    .argument('<scenario>', "a file, or a bundled scenario's name")
    .option('--level <level>', "a level in place of the scenario's own")
    .addOption(solidOption())
    .addOption(terrainOption())
    .option('--seed <n>', 'the seed (default: 1)', wholeNumber(-Infinity))
    .option('--ticks <n>', "stop at this tick (default: the scenario's own)", wholeNumber(0))
    .option('--inputs <file>', 'JSON Lines of keys that drive the player')
    .option('--trace <file>', 'write every tick as JSON Lines')
    .addOption(pictureOption())
    .option('--save <file>', 'save the last tick')
    .option('--load <file>', 'go on from a save')
    .addOption(jsonOption())
    .action(run);
}

async function readSave(file: string): Promise<Save> {
  const text = await readText(read, file);
  try {
    return JSON.parse(text) as Save;
  } catch (cause) {
    throw inputError(file, `this is not a whole save: ${(cause as Error).message}`, { cause });
  }
}

async function run(given: string, options: Options): Promise<void> {
  const { file, name } = findScenario(given);
  const scenario = await loadScenario(file, { read, name, level: options.level, terrain: terrainRules(options) });
  if (options.inputs !== undefined && scenario.player === null)
    throw inputError(file, 'the scenario has no "player" for the inputs to drive.');
  const inputs =
    options.inputs === undefined
      ? undefined
      : parseInputs(await readText(read, options.inputs), options.inputs, scenario.keys);
  const simulator = createSimulator({ scenario, seed: options.seed, inputs });
  const { cast } = simulator;
  if (options.load !== undefined) cast.load(await readSave(options.load), options.load);
  const otherSeed =
    options.seed !== undefined && options.seed !== cast.seed
      ? [`The save goes on with its own seed, ${cast.seed}.`]
      : [];
  printNotes([...scenario.level.notes, ...(options.load === undefined ? cast.notes : otherSeed)]);

  const trace = options.trace === undefined ? undefined : openJsonLines(options.trace);
  const story = options.json && options.picture === undefined ? undefined : new Story(cast);
  trace?.add(traceHeader(cast));
  trace?.add(traceTick(cast));
  simulator.run(options.ticks, () => {
    trace?.add(traceTick(cast));
    story?.watch();
  });
  trace?.close();

  const { tick, outcome } = cast;
  const ending = `${outcome === 'running' ? 'still running' : outcome} at tick ${tick} (${Math.round(tick / scenario.hz)} s)`;
  const title = `${scenario.name} on ${scenario.level.name}, seed ${cast.seed}: ${ending}`;
  if (options.save !== undefined) write(options.save, `${JSON.stringify(cast.save())}\n`);
  if (options.picture !== undefined) {
    write(
      options.picture,
      drawPicture(scenario.level, { title, shapes: [...(story?.shapes() ?? []), ...cast.shapes()] }),
    );
  }
  if (options.json) return printJson({ ticks: tick, outcome, hash: cast.hash() });
  const written = (['picture', 'trace', 'save'] as const).flatMap((key) =>
    options[key] === undefined ? [] : `${key}: ${options[key]}`,
  );
  print([title, ...(story?.tell() ?? []), `hash: ${cast.hash()}`, ...written]);
}
