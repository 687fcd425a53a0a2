import type { Command } from 'commander';
import type { Cast } from '../../character/cast/cast.ts';
import { record } from '../../character/cast/recording.ts';
import { formatProblem } from '../../core/errors.ts';
import { Story, traceHeader, traceTick } from '../../sim/index.ts';
import { Referee } from '../../sim/referee.ts';
import { Narrator } from '../../sim/narrator.ts';
import { createSceneWatcher } from '../../stage/watcher.ts';
import { openJsonLines, write } from '../files.ts';
import { writePicture } from '../levels.ts';
import { pictureOption, wholeNumber } from '../options.ts';
import { CLEAR_NO, jsonOption, type JsonOption, print, printJson, warn } from '../output.ts';
import { start, type StartOptions, takeStart } from '../start.ts';

interface Options extends JsonOption, StartOptions {
  ticks?: number;
  trace?: string;
  picture?: string;
  save?: string;
  record?: string;
  coverage?: boolean;
  story?: boolean;
}

export function addRun(program: Command): void {
  takeStart(program.command('run').description('run a scenario and tell what happened'))
    .option('--ticks <n>', "stop at this tick (default: the scenario's own)", wholeNumber(0))
    .option('--trace <file>', 'write every tick as JSON Lines')
    .addOption(pictureOption())
    .option('--save <file>', 'save the last tick')
    .option('--record <file>', 'write a recording, for why, draw and the studio')
    .option('--story', 'tell what was said and done, in order, in place of a summary of each character')
    .option('--coverage', 'list the branches, states and transitions that were never taken')
    .addOption(jsonOption())
    .action(run);
}

/** A character whose every choice fails can say why only if it is watched. */
function watchTheIdle(cast: Cast): void {
  for (const { id, kind } of cast.entities())
    if (cast.scenario.isCharacter(kind) && cast.explain(id).path === null) cast.watch(id);
}

async function run(given: string, options: Options): Promise<void> {
  const simulator = await start(given, options, [
    { flag: '--trace', path: options.trace },
    { flag: '--save', path: options.save, updates: options.load },
    { flag: '--record', path: options.record },
    { flag: '--picture', path: options.picture },
  ]);
  const { cast } = simulator;
  const { scenario } = cast;
  if (options.coverage) cast.watch();
  const recording = options.record === undefined ? undefined : record(cast);

  const trace = options.trace === undefined ? undefined : openJsonLines(options.trace);
  const summary = options.json && options.picture === undefined ? undefined : new Story(cast);
  const narrator = options.story ? new Narrator(cast) : undefined;
  const watcher = options.picture === undefined ? undefined : createSceneWatcher(scenario);
  trace?.add(traceHeader(cast));
  trace?.add(traceTick(cast));
  const referee = new Referee(cast);
  const lastTick = options.ticks ?? scenario.ticks;
  simulator.run(lastTick, () => {
    if (summary && cast.tick === lastTick - 1) watchTheIdle(cast);
    referee.watch();
    trace?.add(traceTick(cast));
    summary?.watch();
    narrator?.watch();
    watcher?.watch(cast);
  });
  trace?.close();

  const { tick, outcome } = cast;
  const time = scenario.isByTurns ? `round ${cast.round}` : `${Math.round(tick / scenario.hz)} s`;
  const ending = `${outcome === 'running' ? 'still running' : outcome} at tick ${tick} (${time})`;
  const title = `${scenario.name} on ${scenario.level.name}, seed ${cast.seed}: ${ending}`;
  if (options.save !== undefined) write(options.save, `${JSON.stringify(cast.save())}\n`);
  if (options.record !== undefined) write(options.record, `${JSON.stringify(recording?.())}\n`);
  if (options.picture !== undefined) {
    await writePicture(options.picture, scenario.level, {
      title,
      shapes: [...(summary?.shapes() ?? []), ...cast.shapes()],
      scene: watcher?.scene(cast),
      spawned: scenario.spawns.map(({ source }) => source),
    });
  }
  const unmet = referee.finish();
  if (unmet.length > 0) process.exitCode = CLEAR_NO;
  warn(unmet.map(formatProblem));
  const neverTaken = options.coverage ? cast.neverTaken() : undefined;
  if (options.json)
    return printJson({
      ticks: tick,
      ...(scenario.isByTurns && { rounds: cast.round }),
      outcome,
      hash: cast.hash(),
      neverTaken,
      story: narrator?.tell(),
    });
  const coverage = neverTaken?.length === 0 ? ['Every branch was taken.'] : (neverTaken?.map(formatProblem) ?? []);
  const written = (['picture', 'trace', 'save', 'record'] as const).flatMap((key) =>
    options[key] === undefined ? [] : `${key}: ${options[key]}`,
  );
  const watching = options.story
    ? [`To watch it, and ask why, run "npx gumption studio" and open ${scenario.name} with seed ${cast.seed}.`]
    : [];
  print([
    title,
    ...((narrator ?? summary)?.tell() ?? []),
    ...coverage,
    `hash: ${cast.hash()}`,
    ...written,
    ...watching,
  ]);
}
