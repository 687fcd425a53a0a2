import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { formatProblem } from '../../core/errors.ts';
import { counted } from '../../core/plural.ts';
import { write } from '../files.ts';
import { CLEAR_NO, type JsonOption, print, printJson, printNotes } from '../output.ts';
import { usualStudio } from './links.ts';
import { sayPart } from './notes.ts';
import { percent, sweepPage } from './page.ts';
import { sayValues, type SweepPlan } from './plan.ts';
import type { Group, Summary, Tally } from './tally.ts';

export interface ReportOptions extends JsonOption {
  out?: string;
  /** The address to which the page's links lead. */
  studio?: string;
}

function csvOf({ runs }: Summary, { grid: [first] }: SweepPlan): string {
  const columns = ['seed', 'outcome', 'ticks', 'unmet', 'stuck', 'dithered', 'hash', 'warnings'] as const;
  const rows = runs.map((run) => [...Object.values(run.values ?? {}), ...columns.map((name) => run[name])]);
  // A negative number is no formula.
  const cast = { number: (value: number) => ({ value: String(value), escape_formulas: false }), boolean: String };
  return stringify([[...Object.keys(first), ...columns], ...rows], { escape_formulas: true, cast });
}

const MOST_SEEDS = 8;

function saySeeds(seeds: number[], count = seeds.length): string {
  return `${count === 1 ? 'seed' : 'seeds'} ${seeds.slice(0, MOST_SEEDS).join(', ')}${count > MOST_SEEDS ? ', …' : ''}`;
}

function sayOutcomes({ values, winRate, interval, lost, unfinished }: Group, { canBeWon }: Summary): string {
  const rate = canBeWon === false ? '' : `won ${percent(winRate)} (95%: ${interval.map(percent).join(' to ')});`;
  return [sayValues(values), rate, `${lost} lost, ${unfinished} unfinished`].filter(Boolean).join(' ');
}

/** The first few seeds of each way in which a combination's runs went wrong. */
function sayRunsOf({ values, troubles }: Group, { runs, canBeWon }: Summary): string[] {
  const own = runs.filter((run) => JSON.stringify(run.values ?? {}) === JSON.stringify(values));
  const ended = (outcome: string, label: string): string[] => {
    const seeds = own.flatMap((run) => (run.outcome === outcome ? run.seed : []));
    return seeds.length > 0 ? [`  ${label}: ${saySeeds(seeds)}`] : [];
  };
  return [
    ...ended('lost', 'lost'),
    ...(canBeWon === false ? [] : ended('running', 'unfinished')),
    ...troubles.map(
      ({ sort, about, runs: count, moments }) =>
        `  ${sort} (${about}): ${saySeeds(
          moments.map(({ seed }) => seed),
          count,
        )}`,
    ),
  ];
}

function linesOf(summary: Summary): string[] {
  const { scenario, runs, groups, findings, warnings, neverTaken } = summary;
  return [
    `${scenario}: ${counted(runs.length, 'run')}`,
    ...sayPart(summary),
    ...groups.flatMap((group) => [
      sayOutcomes(group, summary),
      ...sayRunsOf(group, summary),
      ...Object.entries(group.time).map(([kind, states]) => {
        const whole = Object.values(states).reduce((sum, ticks) => sum + ticks);
        return `  ${kind}: ${Object.entries(states)
          .map(([name, ticks]) => `${name} ${percent(ticks / whole)}`)
          .join(', ')}`;
      }),
    ]),
    ...findings.map(
      ({ sort, about, runs: count, seed, tick, id, values }) =>
        `${sort} in ${counted(count, 'run')}: ${about}. First ${[`seed ${seed}`, `tick ${tick}`, id, sayValues(values)].filter(Boolean).join(', ')}`,
    ),
    ...warnings.map(
      ({ sort, runs: count, seed, tick, values, message }) =>
        `warning: ${sort} in ${counted(count, 'run')}: ${message} First ${[`seed ${seed}`, `tick ${tick}`, sayValues(values)].filter(Boolean).join(', ')}`,
    ),
    ...neverTaken.map(formatProblem),
  ];
}

export function reportsIn(folder: string): [json: string, csv: string, page: string] {
  return [join(folder, 'report.json'), join(folder, 'runs.csv'), join(folder, 'report.html')];
}

/** Prints the results, and writes them to `out`. An expectation that was not met is a clear no. */
export function report(tally: Tally, plan: SweepPlan, { out, json, studio }: ReportOptions): void {
  const summary = tally.summary(plan);
  if (summary.findings.some(({ sort }) => sort === 'unmet')) process.exitCode = CLEAR_NO;
  if (out !== undefined) {
    const [data, table, page] = reportsIn(out);
    write(data, `${JSON.stringify(summary)}\n`);
    write(table, csvOf(summary, plan));
    write(page, sweepPage(summary, tally, plan, studio ?? usualStudio(plan)));
  }
  printNotes(summary.notes.filter((note) => !plan.notes?.includes(note)));
  if (json) printJson(summary);
  else print([...linesOf(summary), ...(out === undefined ? [] : [`report: ${reportsIn(out)[2]}`])]);
}
