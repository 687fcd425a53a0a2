// The village at 100 and 1,000 villagers, on copies of its level laid side by side.
import { readFileSync } from 'node:fs';
import { createSimulator, loadScenario, textLevel } from 'gumption';
import { timed } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

/** One day, in which everyone eats and sleeps. */
const TICKS = 2000;

async function secondsFor(across: number, down: number): Promise<{ villagers: number; seconds: number }> {
  const rows = readFileSync('scenarios/village/village.txt', 'utf8').trim().split('\n');
  const level = textLevel(
    rows
      .map((row) => `${row.repeat(across)}\n`)
      .join('')
      .repeat(down),
  );
  const simulator = createSimulator({
    scenario: await loadScenario('scenarios/village/life.yaml', { read: readFileSync, level }),
  });
  const [, ms] = timed(() => simulator.run(TICKS));
  if (simulator.cast.outcome !== 'running') throw new Error(`A villager reached 90 at tick ${simulator.cast.tick}.`);
  return { villagers: simulator.cast.entities().filter(({ kind }) => kind === 'villager').length, seconds: ms / 1000 };
}

export default async function (): Promise<void> {
  await secondsFor(1, 1);
  const table = [await secondsFor(1, 5), await secondsFor(5, 10)];
  printTable(table.map((row) => ({ ...row, 'µs a villager a tick': (row.seconds * 1e6) / row.villagers / TICKS })));
  verdict('ten times the villagers', table[1].seconds / table[0].seconds, '×', { most: 12 });
}
