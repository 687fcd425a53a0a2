// The same sweep on one worker and on two, start-up included.
import { execFileSync } from 'node:child_process';
import { timed } from './support/race.ts';
import { verdict } from './support/report.ts';

const RUNS = 2000;

export default function (): void {
  const [[one, slow], [two, fast]] = ['1', '2'].map((workers) =>
    timed(() =>
      String(
        execFileSync(process.execPath, [
          'dist/cli/main.js',
          'sweep',
          'dungeon/machine',
          '--runs',
          String(RUNS),
          '--workers',
          workers,
          '--json',
        ]),
      ),
    ),
  );
  if (one !== two) throw new Error('The results depend on the number of workers.');
  console.log(`One worker does ${Math.round((1000 * RUNS) / slow)} runs a second.`);
  verdict('two workers', slow / fast, '×', { least: 1.6 });
}
