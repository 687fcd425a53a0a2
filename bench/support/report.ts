const verdicts: string[] = [];

/** Three significant figures, or a whole number when that is longer. */
export function figure(value: number): string {
  return Math.abs(value) >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Prints rows, whose keys are the headings, as a Markdown table. */
export function printTable(rows: Record<string, string | number>[]): void {
  const headings = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const text = (value: string | number = ''): string => (typeof value === 'number' ? figure(value) : value);
  const lines = [headings, ...rows.map((row) => headings.map((heading) => text(row[heading])))];
  const widths = headings.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  for (const line of [lines[0], rule, ...lines.slice(1)]) {
    const cells = line.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0])));
    console.log(`| ${cells.join(' | ')} |`);
  }
  console.log();
}

/** Says whether a target is met, now and again at the end of the run. */
export function verdict(what: string, value: number, unit: string, goal: { least: number } | { most: number }): void {
  const met = 'least' in goal ? value >= goal.least : value <= goal.most;
  const target = 'least' in goal ? `at least ${goal.least}` : `at most ${goal.most}`;
  const line = `${met ? 'met ' : 'MISS'}  ${what}: ${figure(value)}${unit} (${target}${unit})`;
  verdicts.push(line);
  console.log(line);
}

export function printVerdicts(): void {
  if (verdicts.length > 0) console.log(`\n## Targets\n\n${verdicts.join('\n')}`);
}
