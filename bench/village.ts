// A day in the village at 200 and 2,000 villagers, on copies of its level laid side by side, beside 200 patrolling guards.
import { readFileSync } from 'node:fs';
import { createCast, loadScenario, textLevel } from 'gumption';
import { simulateTick } from 'gumption/sim';
import { createGame, MAP } from './guards/game.ts';
import { inBulk, plainCast } from './guards/ours.ts';
import { corpusMap } from './support/maps.ts';
import { mean, printTable, verdict } from './support/report.ts';

/** One day, in which everyone eats and sleeps. The entrants take turns at a block of ticks. */
const [TICKS, BLOCK] = [2000, 100];
const GUARDS = 200;

interface Entrant {
  name: string;
  count: number;
  tick(): void;
  check?(): void;
  times: number[];
}

async function village(across: number, down: number): Promise<Entrant> {
  const rows = readFileSync('scenarios/village/village.txt', 'utf8').trim().split('\n');
  const level = textLevel(Array.from({ length: down }, () => rows.map((row) => row.repeat(across))).flat());
  const cast = createCast({
    scenario: await loadScenario('scenarios/village/life.yaml', { read: readFileSync, level }),
  });
  const villagers = (): ReturnType<typeof cast.entities> => cast.entities().filter(({ kind }) => kind === 'villager');
  return {
    name: 'villagers',
    count: villagers().length,
    times: [],
    tick: () => void simulateTick(cast),
    check() {
      const neglected = villagers().find(
        ({ attributes }) => Math.max(Number(attributes.hunger), Number(attributes.tiredness)) >= 90,
      );
      if (neglected) throw new Error(`${neglected.id} has reached 90.`);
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
  for (let played = 0; played < TICKS; played += BLOCK) {
    for (const entrant of entrants) {
      for (let tick = 0; tick < BLOCK; tick++) {
        const start = performance.now();
        entrant.tick();
        entrant.times.push(performance.now() - start);
      }
      entrant.check?.();
    }
  }
  return entrants;
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  // The first round warms them, and is kept so that the engine keeps its code.
  const rounds = [play([await guards(map), await village(2, 5)])];
  rounds.push(play([await guards(map), await village(2, 5), await village(10, 10)]));
  const [patrol, few, many] = rounds[1];
  const each = ({ times, count }: Entrant): number => (1000 * mean(times)) / count;
  printTable(
    rounds[1].map((entrant) => ({
      entrant: `${entrant.count} ${entrant.name}`,
      'mean ms': mean(entrant.times),
      'worst after the first': Math.max(...entrant.times.slice(1)),
      'µs each a tick': each(entrant),
    })),
  );
  verdict('a villager, beside a guard', each(few) / each(patrol), '×', { most: 10 });
  verdict('ten times the villagers', mean(many.times) / mean(few.times), '×', { most: 12 });
}
