// Times a day of a bundled scenario, on copies of its level laid side by side, in turns with patrolling guards.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Cast, createCast, loadScenario, textLevel } from 'gumption';
import { createGame, MAP } from '../guards/game.ts';
import { inBulk, plainCast } from '../guards/ours.ts';
import { corpusMap } from './maps.ts';
import { collectGarbage } from './memory.ts';
import { mean, printTable } from './report.ts';

const [GUARDS, BLOCK] = [200, 100];

export interface Entrant {
  name: string;
  count: number;
  tick(): void;
  /** These look over each tick, and the whole day, off the clock. */
  judge?(): void;
  check?(): void;
}

/** In milliseconds a tick. */
export interface Timing {
  mean: number;
  median: number;
  '99th percentile': number;
  'worst after the first': number;
  first: number;
}

export async function tiledCast(
  files: { scenario: string; level: string },
  across: number,
  down: number,
  set: Record<string, number>,
): Promise<Cast> {
  const pathOf = (name: string): string => fileURLToPath(new URL(`../../scenarios/${name}`, import.meta.url));
  const rows = readFileSync(pathOf(files.level), 'utf8').trim().split('\n');
  const level = textLevel(Array.from({ length: down }, () => rows.map((row) => row.repeat(across))).flat());
  return createCast({ scenario: await loadScenario(pathOf(files.scenario), { read: readFileSync, level, set }) });
}

/** The lesser of the time that passed and the processor's time, so that waiting for a busy core does not count. */
function timeOf(entrant: Entrant): number {
  const [used, start] = [process.cpuUsage(), performance.now()];
  entrant.tick();
  const passed = performance.now() - start;
  const { user, system } = process.cpuUsage(used);
  return Math.min(passed, (user + system) / 1000);
}

function play(entrants: Entrant[], ticks: number): Timing[] {
  const times = entrants.map((): number[] => []);
  collectGarbage();
  for (let played = 0; played < ticks; played += BLOCK) {
    entrants.forEach((entrant, index) => {
      for (let tick = 0; tick < BLOCK; tick++) {
        times[index].push(timeOf(entrant));
        entrant.judge?.();
      }
    });
  }
  for (const entrant of entrants) entrant.check?.();
  return times.map((own) => {
    const sorted = [...own].sort((a, b) => a - b);
    return {
      mean: mean(own),
      median: sorted[Math.floor(0.5 * ticks)],
      '99th percentile': sorted[Math.floor(0.99 * ticks)],
      'worst after the first': Math.max(...own.slice(1)),
      first: own[0],
    };
  });
}

/** Plays the guards, 10 copies and 100, and prints their times. It gives nothing without the corpus. */
export async function besideGuards(
  enter: (across: number, down: number) => Promise<Entrant>,
  ticks: number,
): Promise<{ few: Timing; many: Timing; inGuards: number } | undefined> {
  const map = corpusMap(MAP);
  if (!map) return undefined;
  const guards = async (): Promise<Entrant> => ({
    name: 'patrolling guards',
    count: GUARDS,
    tick: inBulk(await plainCast(createGame(map, GUARDS))).tick,
  });
  // The first round warms them, and is kept so that the engine keeps its code.
  const rounds = [[await guards(), await enter(2, 5)]];
  play(rounds[0], ticks);
  rounds.push([await guards(), await enter(2, 5), await enter(10, 10)]);
  const timings = play(rounds[1], ticks);
  printTable(rounds[1].map(({ count, name }, index) => ({ entrant: `${count} ${name}`, ...timings[index] })));
  const [patrol, few, many] = timings;
  return { few, many, inGuards: few.mean / rounds[1][1].count / (patrol.mean / GUARDS) };
}
