import { createReadStream, existsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { inputError } from '../../core/errors.ts';
import { checkFormat } from '../../core/format.ts';
import { append, reasonOf, write, writing } from '../files.ts';
import { type Run, SWEEP_VERSION, type SweepPlan } from './plan.ts';

/** The plan, and then each run as it ends, as JSON Lines. */
export function journalIn(folder: string): string {
  return join(folder, 'journal.jsonl');
}

async function* linesOf(file: string): AsyncGenerator<string> {
  try {
    yield* createInterface({ input: createReadStream(file), crlfDelay: Infinity });
  } catch (cause) {
    throw inputError(file, `cannot read this file: ${reasonOf(cause)}.`, { cause });
  }
}

/** Gives the plan, and how many bytes are whole: an interruption may have cut the last line short. */
export async function readJournal(
  file: string,
  onRun: (run: Run) => void,
): Promise<{ plan: SweepPlan; bytes: number }> {
  if (!existsSync(file)) throw inputError(file, 'there is no such file. Give the folder that "sweep --out" wrote.');
  let [plan, bytes, line, isCut] = [undefined as SweepPlan | undefined, 0, 0, false];
  for await (const text of linesOf(file)) {
    if (isCut) throw inputError({ file, line, column: 1 }, 'this line is damaged.');
    line++;
    let data: SweepPlan & Run;
    try {
      data = JSON.parse(text);
    } catch {
      isCut = true;
      continue;
    }
    if (!plan) checkFormat(data?.gumptionSweep, SWEEP_VERSION, 'sweep', file);
    else if (typeof data?.hash === 'string') onRun(data);
    else throw inputError({ file, line, column: 1 }, 'this line is not a run.');
    plan ??= data;
    plan.contents ??= data.contents;
    bytes += Buffer.byteLength(text) + 1;
  }
  if (!plan) throw inputError(file, 'this is not a Gumption sweep.');
  return { plan, bytes };
}

export function checkSamePlan(found: SweepPlan, wanted: SweepPlan, file: string): void {
  const names = {
    scenario: 'scenario',
    grid: 'values',
    game: 'game module',
    contents: 'rules or level',
    fingerprint: 'rules or level',
    rows: 'level',
    firstSeed: 'first seed',
    seeds: 'number of runs',
    ticks: 'ticks',
  };
  const isUnknown = (key: keyof SweepPlan): boolean =>
    (key === 'contents' || key === 'fingerprint') && !(found[key] && wanted[key]);
  for (const [key, name] of Object.entries(names) as [keyof SweepPlan, string][])
    if (!isUnknown(key) && JSON.stringify(found[key]) !== JSON.stringify(wanted[key]))
      throw anotherSweep(file, `it differs in its ${name}`);
}

function anotherSweep(file: string, sign: string): Error {
  return inputError(file, `this is of another sweep: ${sign}. Use another folder, or delete it.`);
}

/** Hands over the runs that an earlier try finished, and gives a function that adds one more. `kinds` are the scenario's. */
export async function openJournal(
  file: string,
  plan: SweepPlan,
  kinds: ReadonlySet<string>,
  onRun: (run: Run) => void,
): Promise<(run: Run) => void> {
  // In an older release's journal, the runs that are added say what they are of.
  let contents: string | undefined;
  if (existsSync(file)) {
    let stranger: string | undefined;
    const found = await readJournal(file, (run) => {
      stranger ??= Object.keys(run.time ?? {}).find((kind) => !kinds.has(kind));
      onRun(run);
    });
    checkSamePlan(found.plan, plan, file);
    if (stranger) throw anotherSweep(file, `it has a kind "${stranger}"`);
    if (found.plan.fingerprint) contents = plan.contents;
    writing(file, () => truncateSync(file, found.bytes - 1));
  } else write(file, JSON.stringify(plan));
  return (run) => append(file, `\n${JSON.stringify({ ...run, contents })}`);
}
