import { collectGarbage } from '../support/memory.ts';
import { type Entrant, type Game, HZ } from './game.ts';
import { Judge } from './judge.ts';

const TICKS = 20 * HZ;
const WARM_TICKS = 10 * HZ;
const BLOCK = 100;

export interface Entry {
  game: Game;
  start(game: Game): Entrant | Promise<Entrant>;
}

export interface Result {
  guards: number;
  /** The milliseconds of each tick. */
  times: number[];
  judge: Judge;
}

/** Starts one entrant's game, with what watches it. */
type Start<Watcher> = () => Promise<{ entrant: Pick<Entrant, 'tick'>; judge: Watcher }>;

async function takeTurns<Watcher extends { watch(): void }>(
  starts: Start<Watcher>[],
  ticks: number,
): Promise<{ times: number[]; judge: Watcher }[]> {
  const players = [];
  for (const start of starts) players.push({ ...(await start()), times: [] as number[] });
  // Nobody's tick should pay for the garbage of setting up.
  collectGarbage();
  for (let played = 0; played < ticks; played += BLOCK) {
    for (const { entrant, times, judge } of players) {
      for (let tick = 0; tick < BLOCK; tick++) {
        const start = performance.now();
        entrant.tick();
        times.push(performance.now() - start);
        judge.watch();
      }
    }
  }
  return players;
}

/**
 * Each entrant plays a game to warm up, and then a new one that counts from its first tick. They take turns in blocks,
 * so that other load on the machine falls on all alike.
 */
export async function takeRounds<Watcher extends { watch(): void }>(
  starts: Start<Watcher>[],
): ReturnType<typeof takeTurns<Watcher>> {
  // The first games are kept to the end: an engine drops compiled code along with the objects that it was made for.
  const rounds = [await takeTurns(starts, WARM_TICKS), await takeTurns(starts, TICKS)];
  return rounds[1];
}

export async function playMatch(entries: Entry[]): Promise<Result[]> {
  const played = await takeRounds(
    entries.map(({ game, start }) => async () => {
      const entrant = await start(game);
      return { entrant, judge: new Judge(game, entrant) };
    }),
  );
  return played.map(({ times, judge }, index) => ({ guards: entries[index].game.rounds.length, times, judge }));
}
