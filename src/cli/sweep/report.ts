import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { formatProblem } from '../../core/errors.ts';
import { write } from '../files.ts';
import { CLEAR_NO, counted, type JsonOption, print, printJson } from '../output.ts';
import { percent, sweepPage } from './page.ts';
import { sayValues, type SweepPlan } from './plan.ts';
import type { Summary, Tally } from './tally.ts';

function csvOf({ runs }: Summary, { grid: [first] }: SweepPlan): string {
  const columns = ['seed', 'outcome', 'ticks', 'unmet', 'stuck', 'dithered', 'hash', 'warnings'] as const;
  const rows = runs.map((run) => [...Object.values(run.values ?? {}), ...columns.map((name) => run[name])]);
  // A negative number is no formula.
  const cast = { number: (value: number) => ({ value: String(value), escape_formulas: false }), boolean: String };
  return stringify([[...Object.keys(first), ...columns], ...rows], { escape_formulas: true, cast });
}

function linesOf({ scenario, runs, groups, findings, warnings, neverTaken }: Summary): string[] {
  return [
    `${scenario}: ${counted(runs.length, 'run')}`,
    ...groups.flatMap(({ values, winRate, interval, lost, won, runs: count, time }) => [
      `${sayValues(values)} won ${percent(winRate)} (95%: ${interval.map(percent).join(' to ')}); ${lost} lost, ${count - won - lost} unfinished`.trim(),
      ...Object.entries(time).map(([kind, states]) => {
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
export function report(tally: Tally, plan: SweepPlan, { out, json }: JsonOption & { out?: string }): void {
  const summary = tally.summary(plan);
  if (summary.findings.some(({ sort }) => sort === 'unmet')) process.exitCode = CLEAR_NO;
  if (out !== undefined) {
    const [data, table, page] = reportsIn(out);
    write(data, `${JSON.stringify(summary)}\n`);
    write(table, csvOf(summary, plan));
    write(page, sweepPage(summary, tally, plan));
  }
  if (json) printJson(summary);
  else print([...linesOf(summary), ...(out === undefined ? [] : [`report: ${reportsIn(out)[2]}`])]);
}
