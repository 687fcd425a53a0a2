// The ticks that the explorer and the wanderer take to collect every reachable treat, on the same generated levels.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createSimulator, loadScenario, textLevel } from 'gumption';
import { generateRows, LAYOUTS, reachableLetters } from '../test/support/generated-levels.ts';
import { printTable, verdict } from './support/report.ts';

const LEVELS = 1000;
const MOST_TICKS = 20_000;

/** Infinity if it has not finished by the last tick. */
async function ticksTaken(name: string, seed: number): Promise<number> {
  const rows = generateRows(seed, '@tttttt');
  const file = fileURLToPath(import.meta.resolve(`gumption/scenarios/forager/${name}.yaml`));
  const scenario = await loadScenario(file, { read: readFileSync, level: textLevel(rows) });
  const { cast, step } = createSimulator({ scenario, seed });
  let left = reachableLetters(rows).split('t').length - 1;
  while (left > 0 && cast.tick < MOST_TICKS) {
    step();
    left -= cast.events.filter(({ type }) => type === 'removed').length;
  }
  return left > 0 ? Infinity : cast.tick;
}

function summary(name: string, ticks: number[]): Record<string, string | number> {
  const median = [...ticks].sort((a, b) => a - b)[ticks.length >> 1];
  return {
    [`${name}: finished`]: String(ticks.filter(Number.isFinite).length),
    [`${name}: median ticks`]: median < Infinity ? median : `over ${MOST_TICKS}`,
  };
}

export default async function (): Promise<void> {
  const runs: { layout: string; explorer: number; wanderer: number }[] = [];
  for (let seed = 0; seed < LEVELS; seed++) {
    const [explorer, wanderer] = [await ticksTaken('explore', seed), await ticksTaken('wander', seed)];
    runs.push({ layout: LAYOUTS[seed % LAYOUTS.length], explorer, wanderer });
  }
  printTable(
    [...LAYOUTS, 'all'].map((layout) => {
      const some = runs.filter((run) => layout === 'all' || run.layout === layout);
      const of = (name: 'explorer' | 'wanderer'): object =>
        summary(
          name,
          some.map((run) => run[name]),
        );
      return { layout, levels: String(some.length), ...of('explorer'), ...of('wanderer') };
    }),
  );
  const finished = runs.filter(({ explorer }) => explorer < Infinity).length;
  verdict('the explorer collects every reachable treat on', finished, ' levels', { least: LEVELS });
}
