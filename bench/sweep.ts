// The same sweep on one worker and on two, start-up included.
import { execFileSync } from 'node:child_process';
import { timed } from './support/race.ts';
import { verdict } from './support/report.ts';

export default function (): void {
  const [[one, slow], [two, fast]] = ['1', '2'].map((workers) =>
    timed(() =>
      String(
        execFileSync(process.execPath, [
          'dist/cli/main.js',
          'sweep',
          'dungeon/machine',
          '--runs',
          '600',
          '--workers',
          workers,
          '--json',
        ]),
      ),
    ),
  );
  if (one !== two) throw new Error('The results depend on the number of workers.');
  console.log(`One worker does ${Math.round(600_000 / slow)} runs a second.`);
  verdict('two workers', slow / fast, '×', { least: 1.6 });
}
