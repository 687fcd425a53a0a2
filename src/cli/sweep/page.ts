import { formatProblem } from '../../core/errors.ts';
import { escapeXml as text } from '../../core/xml-text.ts';
import { LevelLayout } from '../../level/layout.ts';
import { heatSquare } from '../../sim/playtest.ts';
import { sayPart } from './notes.ts';
import { sayValues, type SweepPlan } from './plan.ts';
import { runLists } from './run-lists.ts';
import type { Group, Summary, Tally } from './tally.ts';

const SHADES = ['#cfe3f7', '#fbdcc6', '#d3ecd9', '#ecd9ee', '#fdf0c2', '#d5ecec', '#e0dcf8', '#e4e7ee'];
const STYLE = `body{font:14px/1.45 system-ui,sans-serif;color:#1c2029;max-width:1000px;margin:32px auto;padding:0 16px}
table{border-collapse:collapse;width:100%}td,th{text-align:left;padding:4px 10px 4px 0;border-top:1px solid #ddd;vertical-align:top}
h2{margin:28px 0 8px}h3{margin:12px 0 4px}.wide{width:60%}.bar{position:relative;height:20px;background:#eee;display:flex}
.bar span{overflow:hidden;white-space:nowrap;font-size:12px;line-height:20px;text-indent:3px;box-shadow:inset -1px 0 #fff}
.bar i{position:absolute;top:5px;height:10px;box-sizing:border-box;border:solid #1c2029;border-width:0 2px;background:linear-gradient(#1c2029 0 0) center/100% 2px no-repeat}
figure{display:inline-block;width:48%;margin:0 1% 12px 0}figcaption{font-weight:600}small{color:#5d6573}
.what{width:34%}.count{width:3em}.seeds>*:not(details),.seeds details>a,.seeds details>span{display:inline-block;min-width:8.2em}summary{cursor:pointer}
.note{background:#fdf0c2;padding:6px 10px}`;

export function percent(share: number): string {
  return `${Math.round(share * 1000) / 10}%`;
}

function labelOf({ values }: Pick<Group, 'values'>): string {
  return text(sayValues(values) || 'as written');
}

function table(headings: string[], rows: string[][]): string {
  const cells = (row: string[]): string =>
    row.map((cell) => `<td${cell.startsWith('<div') ? ' class="wide"' : ''}>${cell}</td>`).join('');
  return `<table><tr>${headings.map((one) => `<th>${one}</th>`).join('')}</tr>${rows.map((row) => `<tr>${cells(row)}</tr>`).join('\n')}</table>`;
}

function winRow(group: Group): string[] {
  const {
    winRate,
    interval: [low, high],
    won,
    lost,
    runs,
  } = group;
  const bar = `<div class="bar"><span style="width:${percent(winRate)};background:#8fc7a4"></span><i style="left:${percent(low)};width:${percent(high - low)}"></i></div>`;
  return [
    labelOf(group),
    `<b>${percent(winRate)}</b> (${percent(low)} to ${percent(high)})<br><small>${won} won, ${lost} lost, ${runs - won - lost} unfinished</small>`,
    bar,
  ];
}

function outcomesSection({ groups, canBeWon }: Summary): string {
  if (canBeWon !== false)
    return `<h2>Wins</h2>${table(['Values', 'Rate, with its 95% interval', ''], groups.map(winRow))}`;
  const rows = groups.map((group) => [labelOf(group), String(group.lost), String(group.unfinished)]);
  return `<h2>Outcomes</h2><p>The scenario has no <code>won</code>, so there is no win rate.</p>${table(['Values', 'Lost', 'Unfinished'], rows)}`;
}

function timeChart(kind: string, groups: Group[]): string {
  const names = [...new Set(groups.flatMap(({ time }) => Object.keys(time[kind] ?? {})))];
  const rows = groups.map((group) => {
    const states = Object.entries(group.time[kind] ?? {});
    const whole = states.reduce((sum, [, ticks]) => sum + ticks, 0);
    const labels = states.map(([name, ticks]) => `${text(name)} ${percent(ticks / whole)}`);
    const spans = states.map(
      ([name, ticks], index) =>
        `<span title="${labels[index]}" style="width:${percent(ticks / whole)};background:${SHADES[names.indexOf(name) % SHADES.length]}">${text(name)}</span>`,
    );
    return [labelOf(group), `<div class="bar">${spans.join('')}</div><small>${labels.join(', ')}</small>`];
  });
  return table([text(kind), ''], rows);
}

function heatMap(kind: string, counts: ReadonlyMap<number, number>, { rows, laid }: SweepPlan): string {
  const [width, height] = [rows[0].length, rows.length];
  const side = heatSquare({ width, height });
  const across = Math.ceil(width / side);
  const most = [...counts.values()].reduce((a, b) => Math.max(a, b), 1);
  const shade = (count: number): string => (Math.log1p(count) / Math.log1p(most)).toFixed(2);
  const figure = (box: number[], drawn: string): string =>
    `<figure><figcaption>${text(kind)}</figcaption><svg role="img" aria-label="Where ${text(kind)} went" viewBox="${box.join(' ')}" shape-rendering="crispEdges" style="background:#f6f3ea">${drawn}</svg></figure>`;
  if (laid) {
    const layout = new LevelLayout(laid);
    const fills = new Map<string, string[]>();
    for (let cell = 0; cell < width * height; cell++) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      const count = counts.get(Math.floor(y / side) * across + Math.floor(x / side));
      const fill = rows[y][x] === '#' ? 'fill="#39404e"' : count && `fill="#c2410c" opacity="${shade(count)}"`;
      if (!fill) continue;
      const corners = layout.cornersOf({ x, y }).map((corner) => layout.toPixels(corner));
      if (!fills.has(fill)) fills.set(fill, []);
      fills.get(fill)?.push(`M${corners.map((at) => `${+at.x.toFixed(2)} ${+at.y.toFixed(2)}`).join('L')}z`);
    }
    const paths = [...fills].map(([fill, outlines]) => `<path ${fill} d="${outlines.join('')}"/>`);
    return figure(Object.values(layout.bounds), paths.join(''));
  }
  const squares = [...counts]
    .sort(([a], [b]) => a - b)
    .map(
      ([square, count]) =>
        `<rect x="${(square % across) * side}" y="${Math.floor(square / across) * side}" width="${side}" height="${side}" opacity="${shade(count)}"/>`,
    );
  const walls = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return figure(
    [0, 0, width, height],
    `<g fill="#c2410c">${squares.join('')}</g><path fill="#39404e" d="${walls.join('')}"/>`,
  );
}

function movementSection(warnings: Summary['warnings'], runs: Summary['runs']): string {
  const rows = warnings.map((one) => [
    one.sort,
    `${text(one.kind)}<br><small>${text(one.message)}</small>`,
    String(one.runs),
    `seed ${one.seed}, tick ${one.tick} ${text(one.id)}<br><small>${text(sayValues(one.values))}</small>`,
  ]);
  const unjudged = runs.filter((run) => run.warnings === undefined).length;
  const note = unjudged > 0 ? `<p>The journal has no record of movement for ${unjudged} of the runs.</p>` : '';
  if (rows.length > 0) return table(['', 'Who', 'Runs', 'First seen'], rows) + note;
  return note || '<p>Nobody vibrated, circled, overlapped, stood in a wall or stalled in a chase.</p>';
}

/** One page that needs nothing else. Its links lead to the studio at an address. */
export function sweepPage(summary: Summary, { heat }: Tally, plan: SweepPlan, studio: string): string {
  const { scenario, notes, runs, groups, findings, warnings, neverTaken } = summary;
  const kinds = [...new Set(groups.flatMap(({ time }) => Object.keys(time)))];
  const troubles = findings.map((one) => [
    one.sort,
    `${text(one.about)}${one.sort === 'stuck' ? `<br><small>${text(one.why ?? '')}</small>` : ''}`,
    String(one.runs),
    `seed ${one.seed}, tick ${one.tick} ${text(one.id ?? '')}<br><small>${text(sayValues(one.values))}</small>`,
  ]);
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Playtest of ${text(scenario)}</title><style>${STYLE}</style>
<h1>${text(scenario)}: ${runs.length} run${runs.length === 1 ? '' : 's'}</h1>
${[...sayPart(summary), ...notes].map((note) => `<p class="note">${text(note)}</p>`).join('')}
${outcomesSection(summary)}
<h2>Runs to look at</h2>${runLists(summary, plan, studio)}
<h2>Trouble, over all values</h2>${troubles.length > 0 ? table(['', 'What', 'Runs', 'First seen'], troubles) : '<p>Every expectation was met, and nobody got stuck or dithered.</p>'}
<h2>Movement warnings, over all values</h2>${movementSection(warnings, runs)}
<h2>Time in each state</h2>${kinds.map((kind) => timeChart(kind, groups)).join('\n')}
<h2>Never taken</h2>${neverTaken.length > 0 ? `<ul>${neverTaken.map((one) => `<li>${text(formatProblem(one))}</li>`).join('')}</ul>` : '<p>Every branch was taken.</p>'}
<h2>Where they went</h2><p>Darker is more often, on a logarithmic scale.</p>${kinds.map((kind) => heatMap(kind, heat.get(kind) ?? new Map(), plan)).join('\n')}
</html>
`;
}
