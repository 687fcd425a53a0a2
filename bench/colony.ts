// A day in the colony at 200 and 2,000 workers, on copies of its level laid side by side, beside 200 patrolling guards.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Cast, createCast, loadScenario, textLevel } from 'gumption';
import { simulateTick } from 'gumption/sim';
import { createGame, MAP } from './guards/game.ts';
import { inBulk, plainCast } from './guards/ours.ts';
import { corpusMap } from './support/maps.ts';
import { collectGarbage } from './support/memory.ts';
import { mean, printTable, verdict } from './support/report.ts';

/** One day, with its meal and its night. */
const [TICKS, BLOCK] = [2400, 100];
const [GUARDS, WORKERS_PER_COPY, BUDGET_PER_COPY] = [200, 20, 700];
const pathOf = (name: string): string => fileURLToPath(new URL(`../scenarios/colony/${name}`, import.meta.url));

interface Entrant {
  name: string;
  count: number;
  tick(): void;
  /** Looks the tick over, off the clock. */
  judge?(): void;
  check?(): void;
  times: number[];
}

async function colony(across: number, down: number): Promise<Entrant> {
  const rows = readFileSync(pathOf('valley.txt'), 'utf8').trim().split('\n');
  const level = textLevel(Array.from({ length: down }, () => rows.map((row) => row.repeat(across))).flat());
  const copies = across * down;
  // Each knows the things within a valley's width, as it does at home, and not those of every copy.
  const set = { budget: BUDGET_PER_COPY * copies, 'kinds.worker.familiar': 30 };
  const cast: Cast = createCast({
    scenario: await loadScenario(pathOf('workshop.yaml'), { read: readFileSync, level, set }),
  });
  const done: Record<string, number> = {};
  const least = { join: 15, eat: 15, sleep: 19, raise: 5, raze: 4 };
  return {
    name: 'workers',
    count: WORKERS_PER_COPY * copies,
    times: [],
    tick: () => void simulateTick(cast),
    judge() {
      for (const event of cast.events)
        if (event.type === 'action' && event.ok) done[event.name] = (done[event.name] ?? 0) + 1;
    },
    check() {
      for (const [action, count] of Object.entries(least))
        if (!(done[action] >= count * copies))
          throw new Error(`${copies} colonies did "${action}" only ${done[action]} times.`);
    },
  };
}

async function guards(map: string[]): Promise<Entrant> {
  return {
    name: 'patrolling guards',
    count: GUARDS,
    tick: inBulk(await plainCast(createGame(map, GUARDS))).tick,
    times: [],
  };
}

function play(entrants: Entrant[]): Entrant[] {
  collectGarbage();
  for (let played = 0; played < TICKS; played += BLOCK) {
    for (const entrant of entrants) {
      for (let tick = 0; tick < BLOCK; tick++) {
        const start = performance.now();
        entrant.tick();
        entrant.times.push(performance.now() - start);
        entrant.judge?.();
      }
    }
  }
  for (const entrant of entrants) entrant.check?.();
  return entrants;
}

function percentile({ times }: Entrant, share: number): number {
  return [...times].sort((a, b) => a - b)[Math.floor(share * times.length)];
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  // The first round warms them, and is kept so that the engine keeps its code.
  const rounds = [play([await guards(map), await colony(2, 5)])];
  rounds.push(play([await guards(map), await colony(2, 5), await colony(10, 10)]));
  const [patrol, few, many] = rounds[1];
  printTable(
    rounds[1].map((entrant) => ({
      entrant: `${entrant.count} ${entrant.name}`,
      'mean ms': mean(entrant.times),
      median: percentile(entrant, 0.5),
      '99th percentile': percentile(entrant, 0.99),
      'worst after the first': Math.max(...entrant.times.slice(1)),
      first: entrant.times[0],
    })),
  );
  verdict('a worker, beside a guard', mean(few.times) / few.count / (mean(patrol.times) / patrol.count), '×', {
    most: 10,
  });
  verdict("200 workers' 99th-percentile tick, beside their median", percentile(few, 0.99) / percentile(few, 0.5), '×', {
    most: 5,
  });
  verdict('2,000 workers, beside 200', mean(many.times) / mean(few.times), '×', { most: 17 });
}
