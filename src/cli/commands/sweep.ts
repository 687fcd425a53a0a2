import { availableParallelism } from 'node:os';
import { SingleBar } from 'cli-progress';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { Piscina } from 'piscina';
import { createCast } from '../../character/cast/create-cast.ts';
import { withoutLooks } from '../../character/scenario/look.ts';
import { inputError, InputError } from '../../core/errors.ts';
import { hash } from '../../core/hash.ts';
import { type Level, levelRows } from '../../level/level.ts';
import { checkOutputs } from '../check-outputs.ts';
import { pathsRead } from '../files.ts';
import { loadedBundle } from '../game/load.ts';
import { assignment, wholeNumber } from '../options.ts';
import { jsonOption, printNotes } from '../output.ts';
import { notesOnOverridden } from '../overridden.ts';
import { openScenario, type ScenarioOptions, takeScenario } from '../start.ts';
import { checkSamePlan, journalIn, openJournal, readJournal } from '../sweep/journal.ts';
import { openingOf } from '../sweep/links.ts';
import { gridOf, type Job, type Result, SWEEP_VERSION, type SweepPlan } from '../sweep/plan.ts';
import { report, type ReportOptions, reportsIn } from '../sweep/report.ts';
import { Tally } from '../sweep/tally.ts';

interface Options extends ReportOptions, ScenarioOptions {
  runs: number;
  seed?: number;
  ticks?: number;
  workers?: number;
  vary?: Record<string, unknown[]>;
  shard?: [part: number, parts: number];
}

const MOST = { runs: 10_000_000, combinations: 10_000, workers: 256 };

function shard(text: string): Options['shard'] {
  const [part, parts] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (part >= 1 && part <= parts) return [part, parts];
  throw new InvalidArgumentError('Give I/N, where I is from 1 to N, such as 2/4.');
}

function studioOption(): Option {
  const about = "the studio's address, for the report's links (default: this folder's usual one)";
  return new Option('--studio <url>', about).argParser((text) => {
    if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).href.replace(/#.*/, '');
    throw new InvalidArgumentError('Give an address such as http://127.0.0.1:4000/.');
  });
}

export function addSweep(program: Command): void {
  takeScenario(program.command('sweep').description('playtest a scenario over many seeds and values'))
    .requiredOption('--runs <n>', 'how many seeds, for each combination of values', wholeNumber(1))
    .option('--seed <n>', 'the first seed (default: 1)', wholeNumber(-Infinity))
    .option('--ticks <n>', "stop each run at this tick (default: the scenario's own)", wholeNumber(0))
    .option(
      '--vary <path=values>',
      'values to try, such as kinds.ogre.speed=2,3,4; repeat it for a grid',
      assignment(true),
    )
    .option('--workers <n>', 'threads (default: one for each core)', wholeNumber(1))
    .option('--shard <i/n>', 'do only this part of the runs', shard)
    .option('--out <folder>', 'write the reports there, and go on from any runs that it holds')
    .addOption(studioOption())
    .addOption(jsonOption())
    .action(sweep);
  program
    .command('merge')
    .description('join the parts of a sweep')
    .argument('<folder...>', 'what "sweep --out" wrote for each part')
    .option('--out <folder>', 'write the reports there')
    .addOption(studioOption())
    .addOption(jsonOption())
    .action(merge);
}

function laidOf(level: Level): SweepPlan['laid'] {
  const { orientation, width, height, cellWidth, cellHeight, origin, tiling } = level.drawn ?? level;
  return orientation === 'orthogonal'
    ? undefined
    : { orientation, width, height, cellWidth, cellHeight, origin, tiling };
}

function contentsOf({ width, cellWidth, cellHeight, terrain, costs, objects, mesh }: Level): unknown {
  const things = objects.map(({ name, type, x, y, w, h, points, fields }) => [name, type, x, y, w, h, points, fields]);
  const heights = mesh ? [mesh, objects.map(({ z }) => z)] : [];
  return [width, cellWidth, cellHeight, terrain, costs, things, ...heights];
}

/** Loads every combination, so that a fault shows before any run. Adds the names of their kinds to `kinds`. */
async function planOf(given: string, options: Options, kinds: Set<string>): Promise<SweepPlan> {
  const { vary = {}, runs: seeds, seed: firstSeed = 1, ticks } = options;
  const combinations = Object.values(vary).reduce((count, values) => count * values.length, 1);
  if (combinations > MOST.combinations || combinations * seeds > MOST.runs)
    throw inputError(given, `a sweep may have ${MOST.combinations} combinations of values, and ${MOST.runs} runs.`);
  const grid = gridOf(vary);
  const plan: SweepPlan = {
    gumptionSweep: SWEEP_VERSION,
    scenario: '',
    contents: '',
    firstSeed,
    seeds,
    ticks,
    grid,
    rows: [],
  };
  const notes = new Set<string>();
  for (const values of grid) {
    const scenario = await openScenario(given, { ...options, set: { ...options.set, ...values } });
    const { name, definition, level } = scenario;
    createCast({ scenario });
    plan.contents = hash([plan.contents, withoutLooks(definition, scenario.looks), contentsOf(level)]);
    plan.canBeWon ||= definition.won !== undefined;
    for (const note of notesOnOverridden(scenario, Object.keys({ ...options.set, ...values }))) notes.add(note);
    for (const kind of scenario.rules.kinds.keys()) kinds.add(kind);
    if (values === grid[0])
      Object.assign(plan, { scenario: name, rows: levelRows(level.drawn ?? level), laid: laidOf(level) });
  }
  return {
    ...plan,
    game: loadedBundle()?.fingerprint,
    notes: [...notes],
    opening: openingOf(given, options, [...pathsRead]),
  };
}

/** An older release's runs are those with no count of warnings. */
function notesOnAge(tally: Tally, plan: SweepPlan): string[] {
  const older = tally.summary(plan).runs.filter(({ warnings }) => warnings === undefined).length;
  if (older === 0) return [];
  return [
    `An older release made ${older} of the runs. Characters may have moved otherwise then, and an edit to the rules since cannot always be told. For runs that are all alike, use another folder.`,
  ];
}

async function sweep(given: string, options: Options): Promise<void> {
  const { out, ticks, shard: [part, parts] = [1, 1], workers = availableParallelism() } = options;
  const [kinds, tally] = [new Set<string>(), new Tally()];
  const plan = await planOf(given, options, kinds);
  printNotes(plan.notes ?? []);
  if (out !== undefined) checkOutputs([journalIn(out), ...reportsIn(out)].map((path) => ({ flag: '--out', path })));
  const keep = out === undefined ? undefined : await openJournal(journalIn(out), plan, kinds, (run) => tally.add(run));
  if (tally.size > 0) printNotes([`Going on from the ${tally.size} runs in ${out}.`, ...notesOnAge(tally, plan)]);
  const waiting: number[] = [];
  for (let index = part - 1; index < plan.grid.length * plan.seeds; index += parts)
    if (!tally.has(index)) waiting.push(index);

  const threads = Math.max(1, Math.min(workers, waiting.length, MOST.workers));
  const pool = new Piscina<Job, Result>({
    filename: new URL('../sweep/worker.js', import.meta.url).href,
    workerData: loadedBundle(),
    minThreads: threads,
    maxThreads: threads,
  });
  const bar = new SingleBar({
    format: '{bar} {value}/{total} runs, {eta_formatted} left',
    clearOnComplete: true,
    etaBuffer: 100,
  });
  bar.start(waiting.length, 0);
  const queue = waiting.values();
  const work = async (): Promise<void> => {
    for (const index of queue) {
      const [values, seed] = [plan.grid[Math.floor(index / plan.seeds)], plan.firstSeed + (index % plan.seeds)];
      const run = await pool.run({ given, options, index, values, seed, ticks });
      if ('problems' in run) throw new InputError(run.problems);
      keep?.(run);
      tally.add(run);
      bar.increment();
    }
  };
  try {
    // Two for each thread, so that none waits while its last run is written down.
    await Promise.all(Array.from({ length: 2 * threads }, work));
  } catch (cause) {
    if (cause instanceof InputError || loadedBundle()) throw cause;
    throw inputError(given, (cause as Error).message, { cause });
  } finally {
    bar.stop();
    await pool.destroy();
  }
  report(tally, plan, options);
}

async function merge(folders: string[], options: ReportOptions): Promise<void> {
  const journals = folders.map(journalIn);
  if (options.out !== undefined)
    checkOutputs(
      reportsIn(options.out).map((path) => ({ flag: '--out', path })),
      journals,
    );
  const tally = new Tally();
  const plans: SweepPlan[] = [];
  for (const file of journals) {
    plans.push((await readJournal(file, (run) => tally.add(run))).plan);
    for (const earlier of plans) checkSamePlan(plans[plans.length - 1], earlier, file);
  }
  const [plan] = plans;
  const missing = plan.grid.length * plan.seeds - tally.size;
  if (plans.some(({ contents }) => contents)) printNotes(notesOnAge(tally, plan));
  if (missing > 0) printNotes([`These parts lack ${missing} of the sweep's runs.`]);
  report(tally, plan, options);
}
