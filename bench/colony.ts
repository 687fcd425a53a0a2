// A day in the colony at 200 and 2,000 workers, beside 200 patrolling guards.
import { simulateTick } from 'gumption/sim';
import { besideGuards, type Entrant, tiledCast } from './support/beside-guards.ts';
import { verdict } from './support/report.ts';

/** One day, with its meal and its night. */
const TICKS = 7200;
const [WORKERS_PER_COPY, BUDGET_PER_COPY] = [20, 700];
const FILES = { scenario: 'colony/workshop.yaml', level: 'colony/valley.txt' };
/** How often each copy must do these in the day. */
const LEAST = { join: 15, eat: 15, sleep: 19, raise: 5, raze: 4 };

async function colony(across: number, down: number): Promise<Entrant> {
  const copies = across * down;
  // Each knows the things within a valley's width, as it does at home, and not those of every copy.
  const cast = await tiledCast(FILES, across, down, { budget: BUDGET_PER_COPY * copies, 'kinds.worker.familiar': 30 });
  const done: Record<string, number> = {};
  return {
    name: 'workers',
    count: WORKERS_PER_COPY * copies,
    tick: () => void simulateTick(cast),
    judge() {
      for (const event of cast.events)
        if (event.type === 'action' && event.ok) done[event.name] = (done[event.name] ?? 0) + 1;
    },
    check() {
      for (const [action, count] of Object.entries(LEAST))
        if (!(done[action] >= count * copies))
          throw new Error(`${copies} colonies did "${action}" only ${done[action]} times.`);
    },
  };
}

export default async function (): Promise<void> {
  const result = await besideGuards(colony, TICKS);
  if (!result) return;
  const { few, many, inGuards } = result;
  verdict('a worker, beside a guard', inGuards, '×', { most: 10 });
  verdict("200 workers' 99th-percentile tick, beside their median", few['99th percentile'] / few.median, '×', {
    most: 5,
  });
  verdict('2,000 workers, beside 200', many.mean / few.mean, '×', { most: 17 });
}
