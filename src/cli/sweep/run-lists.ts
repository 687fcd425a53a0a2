import { escapeXml as text } from '../../core/xml-text.ts';
import { linkTo, type Moment } from './links.ts';
import { sayValues, type SweepPlan } from './plan.ts';
import type { Group, Summary } from './tally.ts';
import { MOST_LISTED, type Trouble } from './troubles.ts';

/** The rest are folded away. */
const MOST_SHOWN = 12;

/** A path as one word of a command line. */
function quoted(path: string): string {
  if (/^[\w./\\:-]+$/.test(path)) return path;
  return /["$`!]/.test(path) ? `'${path.replaceAll("'", "'\\''")}'` : `"${path}"`;
}

function sayHowToOpen({ opening }: SweepPlan, studio: string): string {
  if (!opening)
    return '<p>To look at a run, give <code>gumption why</code> this sweep’s scenario and flags, with <code>--seed</code>, <code>--tick</code> and a <code>--set</code> for each value.</p>';
  const command = [
    'npx gumption studio',
    opening.folder && quoted(opening.folder),
    opening.game && `--game ${quoted(opening.game)}`,
    `--port ${new URL(studio).port || 80}`,
  ];
  return `<p>Each seed opens in the studio at that tick, with those values. First start it where the sweep was run: <code>${text(command.filter(Boolean).join(' '))}</code></p>`;
}

/** For each combination of values, the runs that were lost, unfinished or troubled, as HTML. */
export function runLists({ runs, groups }: Summary, plan: SweepPlan, studio: string): string {
  const byValues = new Map<string, Summary['runs']>();
  for (const run of runs) {
    const key = JSON.stringify(run.values ?? {});
    if (run.outcome !== 'won') (byValues.get(key) ?? byValues.set(key, []).get(key))?.push(run);
  }
  const section = ({ values, troubles }: Group): string => {
    const link = (moment: Moment): string => {
      const label = `seed ${moment.seed} <small>at ${moment.tick}</small>`;
      const address = linkTo(studio, plan, values, moment);
      return address ? `<a href="${text(address)}" target="gumption-studio">${label}</a>` : `<span>${label}</span>`;
    };
    const ended = (outcome: string, sort: string): Trouble => {
      const own = byValues.get(JSON.stringify(values))?.filter((run) => run.outcome === outcome) ?? [];
      return {
        sort,
        about: '',
        runs: own.length,
        moments: own.slice(0, MOST_LISTED).map(({ seed, ticks }) => ({ seed, tick: ticks, id: '*' })),
      };
    };
    const rows = [ended('lost', 'lost'), ended('running', 'unfinished'), ...troubles]
      .filter((one) => one.runs > 0)
      .map(({ sort, about, detail, runs: count, moments }) => {
        const [shown, folded] = [moments.slice(0, MOST_SHOWN), moments.slice(MOST_SHOWN)].map((some) =>
          some.map(link).join(' '),
        );
        const rest = count > moments.length ? ` The other ${count - moments.length} are in runs.csv.` : '';
        const more = folded && `<details><summary>${count - MOST_SHOWN} more</summary>${folded}${rest}</details>`;
        return `<tr><td class="what"><b>${text(sort)}</b> ${text(about)}${detail ? `<br><small>${text(detail)}</small>` : ''}</td><td class="count">${count}</td><td class="seeds">${shown}${more}</td></tr>`;
      });
    const list = rows.length > 0 ? `<table>${rows.join('\n')}</table>` : '<p>Every run was won, with no trouble.</p>';
    return `<h3>${text(sayValues(values) || 'as written')}</h3>${list}`;
  };
  return sayHowToOpen(plan, studio) + groups.map(section).join('\n');
}
