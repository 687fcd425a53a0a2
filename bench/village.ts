// A day in the village at 200 and 2,000 villagers, beside 200 patrolling guards.
import { simulateTick } from 'gumption/sim';
import { besideGuards, type Entrant, tiledCast } from './support/beside-guards.ts';
import { verdict } from './support/report.ts';

/** One day, in which everyone eats and sleeps. */
const TICKS = 2000;
const [VILLAGERS_PER_COPY, BUDGET_PER_COPY] = [20, 700];
const FILES = { scenario: 'village/life.yaml', level: 'village/village.txt' };

async function village(across: number, down: number): Promise<Entrant> {
  const copies = across * down;
  const cast = await tiledCast(FILES, across, down, { budget: BUDGET_PER_COPY * copies });
  return {
    name: 'villagers',
    count: VILLAGERS_PER_COPY * copies,
    tick: () => void simulateTick(cast),
    judge() {
      if (cast.tick % 100 !== 0) return;
      for (const { id, attributes } of cast.entities())
        if (Number(attributes.hunger) >= 90 || Number(attributes.tiredness) >= 90)
          throw new Error(`${id} has reached 90.`);
    },
  };
}

export default async function (): Promise<void> {
  const result = await besideGuards(village, TICKS);
  if (!result) return;
  verdict('a villager, beside a guard', result.inGuards, '×', { most: 10 });
  verdict('ten times the villagers', result.many.mean / result.few.mean, '×', { most: 12 });
}
